import TinyQueue from "tinyqueue";
import { contains } from "./region.ts";
import {
  areAdjacent,
  type Diagonals,
  directions,
  type Footprint,
  isOnBoard,
  type Square,
  squaresOf,
} from "./square.ts";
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

/** The squares of movement that difficult ground and low walls add to a step, or to a whole path. */
export interface Hindrance {
  ground: number;
  walls: number;
}

/** House ruling: a large mover is slowed once if any square that it newly covers is difficult. */
function hindranceOf({ difficult, lowWalls, workBudget }: Terrain, size: number, from: Square, to: Square): Hindrance {
  if (difficult.length === 0 && lowWalls.isEmpty) return unhindered;
  workBudget?.spend("squareVisited", size * size);
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const squares = squaresOf({ at: to, size });
  const isNew = ([x, y]: Square): boolean => x < from[0] || y < from[1] || x >= from[0] + size || y >= from[1] + size;
  const entered = squares.filter(isNew);
  return {
    ground: Number(entered.some((square) => contains(difficult, square))),
    walls: Number(entered.some(([x, y]) => lowWalls.block([x - dx, y - dy], [x, y], workBudget))),
  };
}

const unhindered: Hindrance = { ground: 0, walls: 0 };

export function hindranceAlong(terrain: Terrain, { at, size }: Footprint, path: readonly Square[]): Hindrance {
  const total = { ...unhindered };
  for (const [index, to] of path.entries()) {
    const { ground, walls } = hindranceOf(terrain, size, path[index - 1] ?? at, to);
    total.ground += ground;
    total.walls += walls;
  }
  return total;
}

/** How far a mover has gone after a path, with all that the terrain adds. */
export function travelOver(terrain: Terrain, mover: Footprint, travel: Travel, path: readonly Square[]): Travel {
  const { squares, diagonals } = travelAlong(travel, mover.at, path, terrain.diagonals);
  const { ground, walls } = hindranceAlong(terrain, mover, path);
  return { squares: squares + ground + walls, diagonals };
}

/**
 * A test for whether a mover of this size can take one step without meeting a wall or the edge.
 * House ruling: a large one cannot step astride a wall, though one placed there can walk off it.
 */
export function stepsOn(terrain: Terrain, size: number): (from: Square, to: Square) => boolean {
  const { toMovement, width, height, workBudget } = terrain;
  if (size === 1) return (from, to) => isOnBoard({ at: to, size }, terrain) && !toMovement.block(from, to, workBudget);

  // Neighbouring places of a large mover share most of their squares, so each answer is kept: 1 is no and 2 is yes.
  const answers = new Uint8Array(width * height * 9);
  const isBlocked = (x: number, y: number, dx: number, dy: number): boolean => {
    const key = (y * width + x) * 9 + (dy + 1) * 3 + dx + 1;
    answers[key] ||= toMovement.block([x, y], [x + dx, y + dy], workBudget) ? 2 : 1;
    return answers[key] === 2;
  };
  const isAnyBlocked = ([left, top]: Square, across: number, down: number, dx: number, dy: number): boolean => {
    for (let y = top; y < top + down; y++) {
      for (let x = left; x < left + across; x++) if (isBlocked(x, y, dx, dy)) return true;
    }
    return false;
  };
  const isAstride = (at: Square): boolean =>
    isAnyBlocked(at, size - 1, size, 1, 0) || isAnyBlocked(at, size, size - 1, 0, 1);
  return (from, to) =>
    isOnBoard({ at: to, size }, terrain) &&
    !isAnyBlocked(from, size, size, to[0] - from[0], to[1] - from[1]) &&
    (!isAstride(to) || isAstride(from));
}

interface Trail {
  at: Square;
  cost: number;
  estimate: number;
  previous?: Trail;
}

/** A cheapest path, not counting the start, by A*. It gives up past `farthest` squares of movement. */
export function findPath(terrain: Terrain, mover: Footprint, goal: Square, farthest = Infinity): Square[] | undefined {
  if (!isOnBoard({ at: goal, size: mover.size }, terrain)) return undefined;
  const canStep = stepsOn(terrain, mover.size);
  // No way to the next square is cheaper than a plain step.
  if (farthest >= 1 && areAdjacent(mover.at, goal) && canStep(mover.at, goal)) {
    const { ground, walls } = hindranceOf(terrain, mover.size, mover.at, goal);
    if (ground + walls === 0) return [goal];
  }

  // Alternating diagonals average a square and a half. Equal ones cost a hair over one, to keep paths straight.
  const diagonalCost = terrain.diagonals === "alternating" ? 1.5 : 1 + 2 ** -20;
  const remaining = ([x, y]: Square): number => {
    const [dx, dy] = [Math.abs(x - goal[0]), Math.abs(y - goal[1])];
    return Math.abs(dx - dy) + Math.min(dx, dy) * diagonalCost;
  };
  const keyOf = ([x, y]: Square): number => y * terrain.width + x;
  const cheapest = new Map([[keyOf(mover.at), 0]]);

  // Spreading out from the goal as well shows quickly that a closed room cannot be reached from a large map.
  const leadToGoal = new Set([keyOf(goal)]);
  const frontier = [goal];
  const isGoalShutOff = (): boolean => {
    if (leadToGoal.has(keyOf(mover.at))) return false;
    const to = frontier.pop();
    if (!to) return true;
    for (const [dx, dy] of directions) {
      const at: Square = [to[0] + dx, to[1] + dy];
      if (!isOnBoard({ at, size: mover.size }, terrain) || leadToGoal.has(keyOf(at)) || !canStep(at, to)) continue;
      leadToGoal.add(keyOf(at));
      frontier.push(at);
    }
    return false;
  };

  const open = new TinyQueue<Trail>(
    [{ at: mover.at, cost: 0, estimate: remaining(mover.at) }],
    (a, b) => a.estimate - b.estimate || b.cost - a.cost,
  );
  for (let trail = open.pop(); trail && Math.floor(trail.estimate) <= farthest; trail = open.pop()) {
    if (remaining(trail.at) === 0) return squaresOfTrail(trail);
    if (trail.cost > (cheapest.get(keyOf(trail.at)) ?? Infinity)) continue;
    terrain.workBudget?.spend("squareVisited", directions.length * mover.size);
    if (terrain.workBudget?.isExhausted || isGoalShutOff()) return undefined;
    for (const [dx, dy] of directions) {
      const at: Square = [trail.at[0] + dx, trail.at[1] + dy];
      const least = trail.cost + (dx !== 0 && dy !== 0 ? diagonalCost : 1);
      const best = cheapest.get(keyOf(at)) ?? Infinity;
      if (least >= best || !canStep(trail.at, at)) continue;
      const { ground, walls } = hindranceOf(terrain, mover.size, trail.at, at);
      const cost = least + ground + walls;
      if (cost >= best) continue;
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
