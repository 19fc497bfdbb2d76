import fc from "fast-check";
import { expect, test } from "vitest";
import { terrainWith } from "../testing/sketch.ts";
import { findPath, noTravel, stepsOn, travelAlong } from "./paths.ts";
import { areAdjacent, squaresOf } from "./square.ts";

const diagonal = [1, 2, 3].map((step) => [step, step]);

test.each([
  { rule: "alternating", before: 0, costs: 4 },
  { rule: "alternating", before: 1, costs: 5 },
  { rule: "equal", before: 1, costs: 3 },
])("three $rule diagonals after $before cost $costs", ({ rule, before, costs }) => {
  expect(travelAlong({ squares: 0, diagonals: before }, [0, 0], diagonal, rule).squares).toBe(costs);
});

test.each([
  { doorway: 1, size: 1, passes: true },
  { doorway: 1, size: 2, passes: false },
  { doorway: 2, size: 2, passes: true },
])("size $size passes a doorway $doorway wide: $passes", ({ doorway, size, passes }) => {
  const terrain = terrainWith([
    [5, 0, 5, 8],
    [5, 8 + doorway, 5, 20],
  ]);
  expect(findPath(terrain, { at: [0, 0], size }, [10, 0]) !== undefined).toBe(passes);
});

test("a large creature cannot step astride a wall, but can walk off one", () => {
  const canStep = stepsOn(terrainWith([[2, 1, 9, 1]]), 2);
  expect([canStep([0, 0], [1, 0]), canStep([5, 0], [4, 0]), canStep([1, 0], [0, 0])]).toEqual([false, true, true]);
});

test("a shut room on a large map is given up after a few steps", () => {
  const room = [
    [9, 9, 11, 9],
    [11, 9, 11, 11],
    [11, 11, 9, 11],
    [9, 11, 9, 9],
  ];
  const { toMovement } = terrainWith(room);
  let tries = 0;
  const counted = { block: (from, to) => ++tries > 0 && toMovement.block(from, to) };
  const terrain = terrainWith([], { width: 300, height: 300, toMovement: counted });
  expect(findPath(terrain, { at: [200, 200], size: 1 }, [10, 10])).toBeUndefined();
  expect(tries).toBeLessThan(200);
});

/** The least cost of reaching each square, found by trying every step until nothing improves. */
function leastCosts(terrain, { at, size }) {
  const canStep = stepsOn(terrain, size);
  const squares = squaresOf({ at: [0, 0], size: terrain.width });
  const best = new Map([[`${at} 0`, 0]]);
  for (const trails = [[at, noTravel]]; trails.length > 0; ) {
    const [from, travel] = trails.shift();
    for (const to of squares.filter((square) => areAdjacent(from, square) && canStep(from, square))) {
      const next = travelAlong(travel, from, [to], terrain.diagonals);
      const key = `${to} ${next.diagonals % 2}`;
      if (next.squares >= (best.get(key) ?? Infinity)) continue;
      best.set(key, next.squares);
      trails.push([to, next]);
    }
  }
  return (goal) => Math.min(best.get(`${goal} 0`) ?? Infinity, best.get(`${goal} 1`) ?? Infinity);
}

test("a path is found whenever there is one, and none is shorter", () => {
  const walls = fc.array(fc.tuple(fc.nat(7), fc.nat(7), fc.nat(7), fc.nat(7)), { maxLength: 3 });
  const square = fc.tuple(fc.nat(5), fc.nat(5));
  const rule = fc.constantFrom("alternating", "equal");
  fc.assert(
    fc.property(walls, square, square, fc.constantFrom(1, 2), rule, (segments, at, goal, size, diagonals) => {
      const terrain = terrainWith(segments, { width: 7, height: 7, diagonals });
      const path = findPath(terrain, { at, size }, goal);
      const cost = path ? travelAlong(noTravel, at, path, diagonals).squares : Infinity;
      expect(cost).toBe(leastCosts(terrain, { at, size })(goal));
    }),
    { seed: 1, numRuns: 300 },
  );
});
