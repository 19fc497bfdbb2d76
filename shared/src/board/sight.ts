import { contains, type Region } from "./region.ts";
import { type Diagonals, distance, type Footprint, type Square, squaresCrossed, squaresOf } from "./square.ts";
import type { Terrain } from "./terrain.ts";

export function hasLineOfEffect(terrain: Terrain, a: Square, b: Square): boolean {
  return !terrain.toEffect.block(a, b, terrain.workBudget);
}

export function hasLineOfSight(terrain: Terrain, smoke: readonly Region[], a: Square, b: Square): boolean {
  if (!hasLineOfEffect(terrain, a, b)) return false;
  if (smoke.length === 0 || distance(a, b, "equal") <= 1) return true;
  const crossed = squaresCrossed(a, b);
  terrain.workBudget?.spend("squareVisited", crossed.length * smoke.length);
  return !crossed.some((square) => smoke.some((region) => contains(region, square)));
}

export interface Line {
  from: Square;
  to: Square;
  length: number;
}

/** Every line from a square of one footprint to a square of the other: shortest, then straightest, then midmost. */
export function linesBetween(a: Footprint, b: Footprint, diagonals: Diagonals): Line[] {
  if (a.size === 1 && b.size === 1) return [{ from: a.at, to: b.at, length: distance(a.at, b.at, diagonals) }];
  const fromMiddle = ({ at, size }: Footprint, [x, y]: Square): number =>
    (x - at[0] - (size - 1) / 2) ** 2 + (y - at[1] - (size - 1) / 2) ** 2;
  const ends = squaresOf(b);
  return squaresOf(a)
    .flatMap((from) =>
      ends.map((to) => ({
        line: { from, to, length: distance(from, to, diagonals) },
        span: (from[0] - to[0]) ** 2 + (from[1] - to[1]) ** 2,
        offCentre: fromMiddle(a, from) + fromMiddle(b, to),
      })),
    )
    .sort(
      (one, other) => one.line.length - other.line.length || one.span - other.span || one.offCentre - other.offCentre,
    )
    .map(({ line }) => line);
}

/** The first of `linesBetween` that no wall blocks, or else the first. */
export function bestLine(terrain: Terrain, a: Footprint, b: Footprint, throughWalls = false): Line {
  const lines = linesBetween(a, b, terrain.diagonals);
  const best = lines.find(({ from, to }) => throughWalls || hasLineOfEffect(terrain, from, to)) ?? lines[0];
  if (!best) throw new Error("A footprint has no squares.");
  return best;
}

/** The last square that something thrown along a line comes to before a wall. */
export function lastSquareReached(terrain: Terrain, { from, to }: Line): Square {
  const squares = squaresCrossed(from, to);
  const beyond = squares.findIndex((square) => !hasLineOfEffect(terrain, from, square));
  return beyond === -1 ? to : (squares[beyond - 1] ?? from);
}
