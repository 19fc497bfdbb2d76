import { contains, type Region } from "./region.ts";
import { distance, type Footprint, type Square, squaresCrossed, squaresOf } from "./square.ts";
import type { Terrain } from "./terrain.ts";

export function hasLineOfEffect(terrain: Terrain, a: Square, b: Square): boolean {
  return !terrain.toEffect.block(a, b, terrain.effort);
}

export function hasLineOfSight(terrain: Terrain, smoke: readonly Region[], a: Square, b: Square): boolean {
  if (!hasLineOfEffect(terrain, a, b)) return false;
  if (smoke.length === 0 || distance(a, b, "equal") <= 1) return true;
  const crossed = squaresCrossed(a, b);
  terrain.effort?.spend("squareVisited", crossed.length * smoke.length);
  return !crossed.some((square) => smoke.some((region) => contains(region, square)));
}

export interface Line {
  from: Square;
  to: Square;
  length: number;
}

/** The shortest line between a square of one footprint and a square of the other that is clear. */
export function shortestClearLine(
  terrain: Terrain,
  a: Footprint,
  b: Footprint,
  isClear: (from: Square, to: Square) => boolean = (from, to) => hasLineOfEffect(terrain, from, to),
): Line | undefined {
  const lines: Line[] = [];
  for (const from of squaresOf(a)) {
    for (const to of squaresOf(b)) lines.push({ from, to, length: distance(from, to, terrain.diagonals) });
  }
  return lines.sort((first, second) => first.length - second.length).find(({ from, to }) => isClear(from, to));
}
