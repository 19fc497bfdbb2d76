import fc from "fast-check";
import { expect, test } from "vitest";
import { terrainWith } from "../testing/sketch.ts";
import { centreOf, segmentsMeet } from "./walls.ts";

test.each([
  { name: "a wall across it", wall: [2, 0, 2, 5], blocked: true },
  { name: "a wall whose end touches it", wall: [2, 2, 2, 0], blocked: true },
  { name: "a wall along it", wall: [1, 1, 2, 2], blocked: true },
  { name: "a fractional end that touches it", wall: [1 + 0.1 + 0.2, 1.3, 3, 0], blocked: true },
  { name: "a wall that stops short", wall: [2, 1.99, 2, 0], blocked: false },
  { name: "a wall in line with it but beyond", wall: [4, 4, 6, 6], blocked: false },
])("the line from (0, 0) to (3, 3), with $name: blocked is $blocked", ({ wall, blocked }) => {
  expect(terrainWith([wall]).toEffect.block([0, 0], [3, 3])).toBe(blocked);
});

test.each([
  { kind: { door: true }, effect: true, movement: true },
  { kind: { door: true, open: true }, effect: false, movement: false },
  { kind: { window: true }, effect: false, movement: true },
])("$kind stops effect: $effect, and movement: $movement", ({ kind, effect, movement }) => {
  const { toEffect, toMovement } = terrainWith([[1, 0, 1, 1, kind]]);
  expect([toEffect.block([0, 0], [1, 0]), toMovement.block([0, 0], [1, 0])]).toEqual([effect, movement]);
});

test("the index agrees with trying every wall, from either end", () => {
  const half = fc.nat(60).map((halves) => halves / 2);
  const square = fc.tuple(fc.nat(29), fc.nat(29));
  fc.assert(
    fc.property(fc.array(fc.tuple(half, half, half, half), { maxLength: 4 }), square, square, (walls, a, b) => {
      fc.pre(String(a) !== String(b));
      const line = { from: centreOf(a), to: centreOf(b) };
      const meets = walls.some(([x1, y1, x2, y2]) => segmentsMeet(line, { from: [x1, y1], to: [x2, y2] }));
      const { toEffect } = terrainWith(walls);
      expect([toEffect.block(a, b), toEffect.block(b, a)]).toEqual([meets, meets]);
    }),
    { seed: 1, numRuns: 1_000 },
  );
});
