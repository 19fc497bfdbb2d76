import fc from "fast-check";
import { expect, test } from "vitest";
import { sketch, terrainWith } from "../testing/sketch.ts";
import { isInReach, remainderOf } from "./doors.ts";
import { findPath } from "./paths.ts";
import { regionWhere } from "./region.ts";

test.each([
  { name: "on a grid line", from: [2, 2], to: [2, 3], reach: [".....", ".##..", ".##..", ".##..", "....."] },
  {
    name: "inside a square",
    from: [2.25, 2.75],
    to: [2.75, 2.25],
    reach: [".....", ".###.", ".###.", ".###.", "....."],
  },
  {
    name: "across two squares",
    from: [2.2, 1.5],
    to: [2.2, 2.5],
    reach: [".###.", ".###.", ".###.", ".###.", "....."],
  },
])("a door $name is in reach from the squares around it", ({ from, to, reach }) => {
  const squares = regionWhere({ left: 0, top: 0, right: 4, bottom: 4 }, (at) =>
    isInReach([{ from, to }], { at, size: 1 }),
  );
  expect(sketch(squares, 5, 5)).toEqual(reach);
});

test("any door in any wall is a way through just while it is open, whether or not the wall has a gap for it", () => {
  const place = fc.nat(20).map((twentieths) => 6 + twentieths / 20);
  const degrees = fc.oneof(fc.constantFrom(0, 45, 90, 135), fc.nat(179));
  const under = fc.constantFrom("gap", "wall", "window");
  const property = fc.property(
    place,
    place,
    degrees,
    fc.constantFrom(0.3, 0.7, 1, 2),
    under,
    (x, y, angle, width, kind) => {
      const [dx, dy] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
      const along = (start, end) => [x + dx * start, y + dy * start, x + dx * end, y + dy * end];
      const walls =
        kind === "gap"
          ? [along(-20, -width / 2), along(width / 2, 20)]
          : [[...along(-20, 20), { window: kind === "window" }]];
      const [at, goal] = [4, -4].map((away) => [Math.floor(x - dy * away), Math.floor(y + dx * away)]);
      const passes = (open) => {
        const terrain = terrainWith([...walls, [...along(-width / 2, width / 2), { door: true, open }]], {
          width: 13,
          height: 13,
        });
        return findPath(terrain, { at, size: 1 }, goal) !== undefined;
      };
      expect([passes(true), passes(false)]).toEqual([true, false]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test.each([
  { name: "the wall beside it", other: [5, 0, 5, 9], a: [4, 2], b: [5, 2] },
  { name: "its own posts", other: [5, 0, 5, 9], a: [4, 4], b: [5, 5] },
  { name: "a wall that runs up to it", other: [5, 4.3, 9, 4.3], a: [5, 3], b: [4, 5] },
  { name: "a closed door in the same place", other: [5, 4, 5, 5, { door: true }], a: [4, 4], b: [5, 4] },
])("an open door makes no way through $name", ({ other, a, b }) => {
  expect(terrainWith([other, [5, 4, 5, 5, { door: true, open: true }]]).toEffect.block(a, b)).toBe(true);
});

test.each([
  {
    name: "in its middle",
    door: [
      [2, 1],
      [4, 2],
    ],
    left: ["0,0 2,1", "4,2 6,3"],
  },
  {
    name: "past its end",
    door: [
      [8, 4],
      [4, 2],
    ],
    left: ["0,0 4,2"],
  },
  {
    name: "over all of it",
    door: [
      [0, 0],
      [6, 3],
    ],
    left: [],
  },
  {
    name: "across it",
    door: [
      [2, 0],
      [2, 2],
    ],
    left: undefined,
  },
  {
    name: "end to end with it",
    door: [
      [6, 3],
      [8, 4],
    ],
    left: undefined,
  },
])("a door $name leaves $left of a slanted wall", ({ door: [from, to], left }) => {
  expect(remainderOf({ from: [0, 0], to: [6, 3] }, { from, to })?.map((piece) => `${piece.from} ${piece.to}`)).toEqual(
    left,
  );
});

test("a door a little to one side of its wall is joined to it", () => {
  const pieces = remainderOf({ from: [0, 0], to: [6, 0] }, { from: [2, 0.15], to: [3, 0.15] });
  expect(pieces.map(({ from, to }) => `${from} ${to}`)).toEqual(["0,0 2,0", "3,0 6,0", "2,0 2,0.15", "3,0 3,0.15"]);
});
