import type { WorkBudget } from "../work-budget.ts";
import { directions, type Footprint, type Square, squaresOf } from "./square.ts";
import {
  centreOf,
  crossingOf,
  lengthOf,
  meetsBox,
  nearestPointOn,
  overlapOf,
  pointAlong,
  type Segment,
  SegmentIndex,
  seam,
  tidied,
  wallThickness,
} from "./walls.ts";

const hair = 1e-6;

/** House ruling: a door is in reach from a square that it touches, and from any beside one that it cuts into. */
export function isInReach(parts: readonly Segment[], { at: [x, y], size }: Footprint): boolean {
  const reach = 1 - hair;
  const around: Segment = { from: [x - reach, y - reach], to: [x + size + reach, y + size + reach] };
  return parts.some((part) => meetsBox(part, around));
}

/** The way that a door opens. House ruling: one so narrow that every step would miss it counts as a square wide. */
export function doorwayOf(door: Segment): Segment {
  const length = lengthOf(door);
  if (length >= 1) return door;
  const [x, y] = pointAlong(door, 0.5);
  const isSteppedThrough = (square: Square): boolean =>
    directions.some(([dx, dy]) => {
      const step = { from: centreOf(square), to: centreOf([square[0] + dx, square[1] + dy]) };
      return crossingOf(step, door) === "through";
    });
  if (squaresOf({ at: [Math.round(x) - 1, Math.round(y) - 1], size: 2 }).some(isSteppedThrough)) return door;
  const half = 0.5 / length;
  return { from: tidied(pointAlong(door, 0.5 - half)), to: tidied(pointAlong(door, 0.5 + half)) };
}

/** What is left of a wall once an opening takes its place along part of it, or undefined if they do not overlap. */
export function remainderOf(wall: Segment, opening: Segment): Segment[] | undefined {
  const overlap = overlapOf(wall, opening);
  if (!overlap) return undefined;
  const [from, to] = [tidied(overlap.from), tidied(overlap.to)];
  // An opening that is drawn a little to one side is joined to the wall, so that no gap is left.
  const jambs = [from, to]
    .map((end) => ({ from: end, to: tidied(nearestPointOn(opening, end)) }))
    .filter((jamb) => lengthOf(jamb) > seam / 2)
    .filter((jamb) => [opening.from, opening.to].some((end) => lengthOf({ from: jamb.to, to: end }) < hair));
  return [{ from: wall.from, to: from }, { from: to, to: wall.to }, ...jambs].filter((piece) => lengthOf(piece) > hair);
}

/** The walls less what windows lie along, and both less what doors lie along. Of two doors in one place, one is kept. */
export function withOpenings<T extends Segment & { door?: boolean; window?: boolean }>(
  walls: readonly T[],
  workBudget: WorkBudget,
): T[] {
  const ranked = walls.map((wall, order) => ({
    from: wall.from,
    to: wall.to,
    wall,
    order,
    rank: wall.door ? 2 : wall.window ? 1 : 0,
  }));
  const openings = new SegmentIndex(ranked.filter(({ rank }) => rank > 0));
  return ranked.flatMap(({ wall, order, rank }) => {
    let pieces: Segment[] = [wall];
    for (const opening of workBudget.isExhausted ? [] : openings.near(wall, wallThickness, workBudget)) {
      if (opening.rank < rank || (opening.rank === rank && opening.order >= order)) continue;
      workBudget.spend("wallTested", 4 * pieces.length);
      if (workBudget.isExhausted) break;
      // What is left of a door or a window by a slip of the hand is part of the joint.
      pieces = pieces.flatMap(
        (piece) => remainderOf(piece, opening)?.filter((left) => rank === 0 || lengthOf(left) >= seam) ?? [piece],
      );
    }
    return pieces.map((piece) => ({ ...wall, ...piece }));
  });
}
