import { type BoardSize, type Footprint, isOnBoard, type Square, squaresOf } from "./square.ts";
import type { Terrain } from "./terrain.ts";

/** A board, and its walls if it has any. */
export type Ground = BoardSize & Partial<Pick<Terrain, "toMovement" | "workBudget">>;

/** Within this many squares, a place on the same side of the walls is taken before a nearer one behind them. */
const neighbourhood = 6;

/** The place nearest to a square that is free, is allowed, and has no wall through it. */
export function nearestFree(
  ground: Ground,
  taken: readonly Footprint[],
  { at, size }: Footprint,
  isAllowed: (place: Footprint) => boolean = () => true,
): Square | undefined {
  const { width, height, toMovement, workBudget } = ground;
  const used = new Set(taken.flatMap(squaresOf).map(String));
  const centre: Square = [Math.max(0, Math.min(width - 1, at[0])), Math.max(0, Math.min(height - 1, at[1]))];
  const isWalled = (a: Square, b: Square): boolean => toMovement?.block(a, b, workBudget) ?? false;
  const fits = ([left, top]: Square): boolean => {
    const place: Footprint = { at: [left, top], size };
    if (!isOnBoard(place, ground) || !isAllowed(place)) return false;
    const squares = squaresOf(place);
    const isSplit = ([x, y]: Square): boolean =>
      (x > left && isWalled([x - 1, y], [x, y])) || (y > top && isWalled([x, y - 1], [x, y]));
    return !squares.some((square) => used.has(String(square))) && !squares.some(isSplit);
  };
  return (
    firstAround(centre, neighbourhood, (square) => fits(square) && !isWalled(centre, square)) ??
    firstAround(centre, Math.max(width, height), (square) => workBudget?.isExhausted !== true && fits(square))
  );
}

/** Searches outwards, ring by ring. */
function firstAround([x, y]: Square, farthest: number, isWanted: (square: Square) => boolean): Square | undefined {
  for (let ring = 0; ring <= farthest; ring++) {
    for (let dy = -ring; dy <= ring; dy++) {
      for (let dx = -ring; dx <= ring; dx += Math.abs(dy) === ring ? 1 : 2 * ring) {
        if (isWanted([x + dx, y + dy])) return [x + dx, y + dy];
      }
    }
  }
  return undefined;
}
