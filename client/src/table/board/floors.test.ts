import { expect, test } from "vitest";
import { floorsOf } from "./floors.ts";

const through = (...points) => points.slice(1).map((to, index) => ({ from: points[index], to }));
const rows = (top, bottom, left, right) => Array.from({ length: bottom - top + 1 }, (_, y) => [top + y, left, right]);

test.each([
  { what: "a closed room", walls: through([1, 1], [4, 1], [4, 3], [1, 3], [1, 1]), floors: rows(1, 2, 1, 3) },
  {
    what: "a room with a doorway",
    walls: through([1, 2], [1, 0], [3, 0], [3, 6], [1, 6], [1, 4]),
    floors: rows(0, 5, 1, 2),
  },
  { what: "a corner", walls: through([1, 1], [4, 1], [4, 3]), floors: [] },
  { what: "walls that run off the board", walls: through([-9, 1], [99, 1], [99, 3], [-9, 3], [-9, 1]), floors: [] },
])("$what", ({ walls, floors }) => {
  expect(floorsOf(walls, { width: 8, height: 8 })).toEqual(floors);
});
