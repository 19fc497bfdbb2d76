import fc from "fast-check";
import { expect, test } from "vitest";
import { seededDice } from "../dice/seeded-dice.ts";
import { randomWalls } from "../testing/random-walls.ts";
import { sketch, terrainWith } from "../testing/sketch.ts";
import { WorkBudget } from "../work-budget.ts";
import { fieldOfView } from "./field-of-view.ts";
import { regionWhere } from "./region.ts";
import { hasLineOfEffect, hasLineOfSight } from "./sight.ts";
import { throughSmoke } from "./smoke.ts";
import { distance } from "./square.ts";
import { barriersOf } from "./terrain.ts";

const side = 20;
const board = { left: 0, top: 0, right: side - 1, bottom: side - 1 };

test("a doorway lets a wedge of the next room be seen", () => {
  const terrain = terrainWith([
    [3, 0, 3, 2],
    [3, 3, 3, 20],
  ]);
  expect(sketch(fieldOfView(terrain, [1, 2], 6), 9, 5)).toEqual([
    "###......",
    "###..###.",
    "########.",
    "###..###.",
    "###......",
  ]);
});

test("it holds exactly the squares that an attack can reach, whatever the walls and the smoke", () => {
  const counts = { seen: 0, unseen: 0 };
  const check = (seed) => {
    const dice = seededDice(seed);
    const square = () => [dice.roll(side) - 1, dice.roll(side) - 1];
    const diagonals = dice.roll(2) === 1 ? "equal" : "alternating";
    const terrain = terrainWith([], { diagonals, ...barriersOf(randomWalls(dice, side)) });
    const puff = square();
    const smoke = regionWhere(board, (at) => distance(puff, at, diagonals) <= 2);
    for (let count = 0; count < 4; count++) {
      const [eye, range] = [square(), dice.roll(2 * side)];
      const isInRange = (at) => distance(eye, at, diagonals) <= range;
      const field = fieldOfView(terrain, eye, range);
      const reached = regionWhere(board, (at) => isInRange(at) && hasLineOfEffect(terrain, eye, at));
      expect(String(field)).toBe(String(reached));
      if (count > 0) continue;
      const seen = regionWhere(board, (at) => isInRange(at) && hasLineOfSight(terrain, [smoke], eye, at));
      expect(throughSmoke(field, eye, smoke, new WorkBudget()).clear).toEqual(seen);
      regionWhere(board, (at) => isInRange(at) && counts[hasLineOfEffect(terrain, eye, at) ? "seen" : "unseen"]++);
    }
  };
  fc.assert(fc.property(fc.noBias(fc.nat()), check), {
    seed: 1,
    numRuns: 200,
    endOnFailure: true,
  });
  expect(Math.min(counts.seen, counts.unseen)).toBeGreaterThan(10_000);
});
