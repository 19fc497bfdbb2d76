import { expect, test } from "vitest";
import { terrainWith } from "../testing/sketch.ts";
import { hasLineOfEffect, hasLineOfSight, shortestClearLine } from "./sight.ts";

const smoke = [[[5, 5, 5]]];

test.each([
  { name: "through it", a: [3, 5], b: [7, 5], sees: false },
  { name: "into it", a: [3, 5], b: [5, 5], sees: false },
  { name: "into it from next to it", a: [4, 4], b: [5, 5], sees: true },
  { name: "past its corner", a: [3, 6], b: [6, 3], sees: true },
  { name: "across a sliver of it", a: [3, 4], b: [7, 5], sees: false },
  { name: "beside it", a: [3, 4], b: [7, 4], sees: true },
])("with smoke on (5, 5), sight $name is $sees both ways, and effect is clear", ({ a, b, sees }) => {
  const terrain = terrainWith();
  expect([hasLineOfSight(terrain, smoke, a, b), hasLineOfSight(terrain, smoke, b, a)]).toEqual([sees, sees]);
  expect(hasLineOfEffect(terrain, a, b)).toBe(true);
});

test("nothing slips through the corner where two walls meet, even between neighbours", () => {
  const terrain = terrainWith([
    [3, 3, 3, 0],
    [3, 3, 0, 3],
  ]);
  expect(hasLineOfSight(terrain, [], [2, 2], [3, 3])).toBe(false);
});

test("a large creature is reached by the nearest of its squares that no wall hides", () => {
  const line = shortestClearLine(terrainWith([[3, 0, 3, 1]]), { at: [0, 0], size: 1 }, { at: [3, 0], size: 2 });
  expect(line).toEqual({ from: [0, 0], to: [3, 1], length: 3 });
});
