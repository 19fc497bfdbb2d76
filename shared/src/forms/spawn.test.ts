import { expect, test } from "vitest";
import { Barriers } from "../board/walls.ts";
import { spawnCommands } from "./spawn.ts";

const down = (x) => ({ from: [x, 0], to: [x, 6] });
const across = (y) => ({ from: [0, y], to: [6, y] });

function placed(size, walls, standing = []) {
  const ogre = { name: "Ogre", size, sheet: {}, weapons: [], items: [], abilities: [], resources: [] };
  const adds = spawnCommands([ogre], { width: 6, height: 6, toMovement: new Barriers(walls) }, standing, [2, 2]);
  return adds.error?.message ?? adds[0].at;
}

test.each([
  { where: "beside walls", size: 2, walls: [down(2), down(4), across(4)], at: [2, 2] },
  { where: "in a corner", size: 1, walls: [down(3), across(3)], at: [2, 2] },
  { where: "in a corridor of its own width", size: 2, walls: [down(1), down(3), down(4), down(5)], at: [1, 1] },
  { where: "in the only room that it fits", size: 3, walls: [down(1), down(3), across(2), across(3)], at: [3, 3] },
])("a creature of size $size, sent to (2, 2), stands $where", ({ size, walls, at }) => {
  expect(placed(size, walls)).toEqual(at);
});

test("a large creature is not moved off a wall onto someone, and is refused where it fits nowhere", () => {
  expect(
    placed(
      3,
      [down(3), across(3)],
      [
        { at: [0, 0], size: 1 },
        { at: [5, 0], size: 1 },
        { at: [5, 5], size: 1 },
      ],
    ),
  ).toEqual([0, 3]);
  expect(placed(4, [down(3)])).toBe("The 6 x 6 board has no room for Ogre.");
});

test("a creature stays on its side's side of a wall, though a square behind it is as near", () => {
  expect(placed(1, [down(2), across(2)], [{ at: [2, 2], size: 1 }])).toEqual([3, 2]);
});
