import type { WorkBudget } from "../work-budget.ts";
import { boundsOf, contains, type Region, regionWhere, without } from "./region.ts";
import { distance, type Square, squaresCrossed } from "./square.ts";
import { centreOf, meetsBox, type Segment } from "./walls.ts";

export interface ThroughSmoke {
  /** The squares to which the eye has line of sight. */
  clear: Region;
  /** The smoke's own near side, which the eye sees though it cannot see into it. */
  face: Region;
}

/** What smoke leaves of an eye's field of view. */
export function throughSmoke(field: Region, eye: Square, smoke: Region, workBudget: WorkBudget): ThroughSmoke {
  const { left, top, right, bottom } = boundsOf(smoke);
  const box: Segment = { from: [left, top], to: [right + 1, bottom + 1] };
  const bounds = boundsOf(field);
  if (left > bounds.right || right < bounds.left || top > bounds.bottom || bottom < bounds.top)
    return { clear: field, face: [] };
  const reached = regionWhere(bounds, (square) => {
    if (!contains(field, square)) return false;
    workBudget.spend("squareVisited", 4);
    if (distance(eye, square, "equal") <= 1 || !meetsBox({ from: centreOf(eye), to: centreOf(square) }, box))
      return true;
    const before = squaresCrossed(eye, square).slice(0, -1);
    workBudget.spend("squareVisited", before.length);
    return !workBudget.isExhausted && !before.some((each) => contains(smoke, each));
  });
  const beside = [-1, 0, 1].map((dy): Region[number] => [eye[1] + dy, eye[0] - 1, eye[0] + 1]);
  const clear = without(reached, without(smoke, beside));
  return { clear, face: without(reached, clear) };
}
