import { expect, test } from "vitest";
import { terrainWith } from "../testing/sketch.ts";
import { bestLine, hasLineOfEffect, hasLineOfSight } from "./sight.ts";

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
  const line = bestLine(terrainWith([[3, 0, 3, 1]]), { at: [0, 0], size: 1 }, { at: [3, 0], size: 2 });
  expect(line).toEqual({ from: [0, 0], to: [3, 1], length: 3 });
});

test.each([
  { a: [10, 10, 3], b: [18, 11, 1], line: "12,11 18,11" },
  { a: [10, 10, 3], b: [12, 2, 1], line: "12,10 12,2" },
  { a: [10, 10, 3], b: [14, 19, 1], line: "12,12 14,19" },
  { a: [2, 12, 1], b: [10, 10, 3], line: "2,12 10,12" },
  { a: [2, 10, 3], b: [10, 10, 3], line: "4,11 10,11" },
  { a: [2, 8, 3], b: [10, 10, 4], line: "4,10 10,10" },
])("the line from $a to $b is $line", ({ a, b, line }) => {
  for (const diagonals of ["alternating", "equal"]) {
    const [first, second] = [a, b].map(([x, y, size]) => ({ at: [x, y], size }));
    const { from, to } = bestLine(terrainWith([], { diagonals }), first, second);
    expect(`${from} ${to}`).toBe(line);
  }
});
