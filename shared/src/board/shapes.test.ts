import { expect, test } from "vitest";
import { sketch, terrainWith } from "../testing/sketch.ts";
import { layShape, regionOf } from "./shapes.ts";

const burst = { kind: "burst", radius: 2 };
const fence = [[3, 0, 3, 9]];

test.each([
  { name: "a burst", shape: burst, rows: ".###. ##### ##### ##### .###." },
  { name: "a burst with equal diagonals", shape: burst, diagonals: "equal", rows: "##### ##### ##### ##### #####" },
  { name: "a burst at a wall", shape: burst, walls: fence, rows: ".##.. ###.. ###.. ###.. .##.." },
  {
    name: "a burst that passes walls",
    shape: { ...burst, throughWalls: true },
    walls: fence,
    rows: ".###. ##### ##### ##### .###.",
  },
  { name: "a cone", shape: { kind: "cone", radius: 3 }, from: [0, 2], rows: "..#.. .###. .###. .###. ..#.." },
  { name: "a diagonal cone", shape: { kind: "cone", radius: 3 }, from: [0, 0], rows: ".###. ####. ###.. ##... ....." },
  {
    name: "a line, past its aim",
    shape: { kind: "line", radius: 4 },
    from: [0, 0],
    rows: "..... .#... ..#.. ...#. .....",
  },
])("$name aimed at (2, 2)", ({ shape, from, walls, diagonals = "alternating", rows }) => {
  const region = regionOf(terrainWith(walls, { diagonals }), layShape(shape, from, [2, 2]));
  expect(sketch(region, 5, 5).join(" ")).toBe(rows);
});

test("an area stops at the board's edge", () => {
  expect(regionOf(terrainWith(), { kind: "burst", radius: 1, at: [19, 0] })).toEqual([
    [0, 18, 19],
    [1, 18, 19],
  ]);
});
