import TinyQueue from "tinyqueue";
import { type Diagonals, type Footprint, isOnBoard, type Square, squaresOf } from "./square.ts";
import type { Terrain } from "./terrain.ts";

/** How far something has moved. Diagonals are counted because they alternate over a whole turn. */
export interface Travel {
  squares: number;
  diagonals: number;
}

export const noTravel: Travel = { squares: 0, diagonals: 0 };

export function travelAlong(travel: Travel, start: Square, path: readonly Square[], rule: Diagonals): Travel {
  let { squares, diagonals } = travel;
  let from = start;
  for (const to of path) {
    const isDiagonal = from[0] !== to[0] && from[1] !== to[1];
    squares += isDiagonal && rule === "alternating" && diagonals % 2 === 1 ? 2 : 1;
    diagonals += isDiagonal ? 1 : 0;
    from = to;
  }
  return { squares, diagonals };
}

/** Whether each square of the mover can make the step without meeting a wall or the edge. */
export function canStep(terrain: Terrain, mover: Footprint, to: Square): boolean {
  const [dx, dy] = [to[0] - mover.at[0], to[1] - mover.at[1]];
  return (
    isOnBoard({ at: to, size: mover.size }, terrain) &&
    squaresOf(mover).every(([x, y]) => !terrain.toMovement.block([x, y], [x + dx, y + dy]))
  );
}

const directions: readonly Square[] = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
];

interface Trail {
  at: Square;
  cost: number;
  estimate: number;
  previous?: Trail;
}

/** A shortest path, not counting the start, by A*. It gives up past `farthest` squares of movement. */
export function findPath(terrain: Terrain, mover: Footprint, goal: Square, farthest = Infinity): Square[] | undefined {
  if (!isOnBoard({ at: goal, size: mover.size }, terrain)) return undefined;
  // Alternating diagonals average a square and a half. Equal ones cost a hair over one, to keep paths straight.
  const diagonalCost = terrain.diagonals === "alternating" ? 1.5 : 1 + 2 ** -20;
  const remaining = ([x, y]: Square): number => {
    const [dx, dy] = [Math.abs(x - goal[0]), Math.abs(y - goal[1])];
    return Math.abs(dx - dy) + Math.min(dx, dy) * diagonalCost;
  };
  const keyOf = ([x, y]: Square): number => y * terrain.width + x;
  const cheapest = new Map([[keyOf(mover.at), 0]]);
  const open = new TinyQueue<Trail>(
    [{ at: mover.at, cost: 0, estimate: remaining(mover.at) }],
    (a, b) => a.estimate - b.estimate || b.cost - a.cost,
  );
  for (let trail = open.pop(); trail && Math.floor(trail.estimate) <= farthest; trail = open.pop()) {
    if (remaining(trail.at) === 0) return squaresOfTrail(trail);
    if (trail.cost > (cheapest.get(keyOf(trail.at)) ?? Infinity)) continue;
    for (const [dx, dy] of directions) {
      const at: Square = [trail.at[0] + dx, trail.at[1] + dy];
      const cost = trail.cost + (dx !== 0 && dy !== 0 ? diagonalCost : 1);
      if (cost >= (cheapest.get(keyOf(at)) ?? Infinity)) continue;
      if (!canStep(terrain, { at: trail.at, size: mover.size }, at)) continue;
      cheapest.set(keyOf(at), cost);
      open.push({ at, cost, estimate: cost + remaining(at), previous: trail });
    }
  }
  return undefined;
}

function squaresOfTrail(end: Trail): Square[] {
  const squares: Square[] = [];
  for (let trail = end; trail.previous; trail = trail.previous) squares.push(trail.at);
  return squares.reverse();
}
