import fc from "fast-check";
import { expect, test } from "vitest";
import { terrainWith } from "../testing/sketch.ts";
import { findPath } from "./paths.ts";
import { directions } from "./square.ts";
import { centreOf, crossingOf, segmentsMeet } from "./walls.ts";

test.each([
  { name: "a wall across it", wall: [2, 0, 2, 5], blocked: true },
  { name: "a wall whose end touches it", wall: [2, 2, 2, 0], blocked: true },
  { name: "a wall through the centres along it", wall: [1, 1, 2, 2], blocked: false },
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
      const meets = walls.some(([x1, y1, x2, y2]) => crossingOf(line, { from: [x1, y1], to: [x2, y2] }));
      const { toEffect } = terrainWith(walls);
      expect([toEffect.block(a, b), toEffect.block(b, a)]).toEqual([meets, meets]);
    }),
    { seed: 1, numRuns: 1_000 },
  );
});

test("a wall on the grid's lines blocks just the lines that cross or touch it", () => {
  const square = fc.tuple(fc.nat(9), fc.nat(9));
  const property = fc.property(square, fc.nat(5), fc.boolean(), square, square, (from, more, isUpright, a, b) => {
    const to = isUpright ? [from[0], from[1] + more + 1] : [from[0] + more + 1, from[1]];
    const meets = segmentsMeet({ from: centreOf(a), to: centreOf(b) }, { from, to });
    expect(terrainWith([[...from, ...to]]).toEffect.block(a, b)).toBe(meets);
  });
  fc.assert(property, { seed: 2, numRuns: 1_000 });
});

test.each([
  {
    name: "0.002 between two ends",
    walls: [
      [5, 0, 5, 4.499],
      [5, 4.501, 5, 9],
    ],
    blocked: true,
  },
  {
    name: "0.08 between two ends",
    walls: [
      [5, 0, 5, 4.46],
      [5, 4.54, 5, 9],
    ],
    blocked: true,
  },
  {
    name: "0.02 between an end and a wall's side",
    walls: [
      [5, 0, 5, 4.49],
      [0, 4.51, 9, 4.51],
    ],
    blocked: true,
  },
  {
    name: "0.2, an arrow slit",
    walls: [
      [5, 0, 5, 4.4],
      [5, 4.6, 5, 9],
    ],
    blocked: false,
  },
  { name: "0.002 past a free end", walls: [[5, 0, 5, 4.498]], blocked: false },
])("a gap of $name is closed: $blocked", ({ walls, blocked }) => {
  const { toMovement } = terrainWith(walls);
  expect([toMovement.block([4, 4], [5, 4]), toMovement.block([19, 4], [0, 4])]).toEqual([blocked, blocked]);
});

test("nothing gets out of a room, wherever its corners lie and however sloppy its joints", () => {
  const quarter = (least) => fc.nat(12).map((quarters) => least + quarters / 4);
  const corners = fc.tuple(
    ...[
      [1, 1],
      [8, 1],
      [8, 8],
      [1, 8],
    ].map(([x, y]) => fc.tuple(quarter(x), quarter(y))),
  );
  const slip = fc.constantFrom(0, 0, 0.002, -0.002, 0.03);
  const property = fc.property(corners, slip, slip, (points, dx, dy) => {
    const walls = points.map(([x, y], index) => [x + dx, y + dy, ...points[(index + 1) % 4]]);
    const terrain = terrainWith(walls, { width: 13, height: 13 });
    expect(findPath(terrain, { at: [6, 6], size: 1 }, [0, 0])).toBeUndefined();
  });
  fc.assert(property, { seed: 3, numRuns: 200 });
});

test("no square is shut in by a wall through its centre", () => {
  const property = fc.property(
    fc.integer({ min: -4, max: 4 }),
    fc.integer({ min: 1, max: 4 }),
    fc.boolean(),
    (a, b, flip) => {
      const [dx, dy] = flip ? [a, b] : [b, a];
      const { toEffect } = terrainWith([[5.5 - dx, 5.5 - dy, 5.5 + dx, 5.5 + dy]]);
      const open = directions.filter(([x, y]) => !toEffect.block([5, 5], [5 + x, 5 + y]));
      expect(open.length).toBeOneOf([4, 5]);
    },
  );
  fc.assert(property, { seed: 4 });
});
