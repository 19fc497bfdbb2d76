import { contains, type Region, regionWhere } from "../board/region.ts";
import { isOnBoard, type Square } from "../board/square.ts";
import type { MapImage } from "../protocol/view.ts";
import type { Scene } from "../state/records.ts";

/** An edge that is off a grid line by less than this, in squares, is on it. A lined-up image is rounded to as much. */
const slack = 1e-4;

/**
 * The fog of a scene whose board or map has changed. No edit lifts any: new squares start under it, a new map is wholly
 * covered, and a map that has moved takes its fog along.
 */
export function fogAfterEdit(before: Scene, after: Omit<Scene, "fog">, isNewMap: boolean): Region {
  if (before.fog.length === 0) return before.fog;
  const wasCovered = (at: Square): boolean => contains(before.fog, at) || !isOnBoard({ at, size: 1 }, before);
  const showsCovered = ([x, y]: Square): boolean => {
    if (!before.image || !after.image) return false;
    const [left, right] = formerSpan(x, before.image, after.image, "x", "width");
    const [top, bottom] = formerSpan(y, before.image, after.image, "y", "height");
    for (let row = top; row <= bottom && left <= right; row++) {
      for (let column = left; column <= right; column++) if (wasCovered([column, row])) return true;
    }
    return false;
  };
  const board = { left: 0, top: 0, right: after.width - 1, bottom: after.height - 1 };
  const fog = regionWhere(board, (at) => isNewMap || wasCovered(at) || showsCovered(at));
  // A scene with no fog grows in the clear, so fog that is all cut off waits past the edge.
  return fog.length > 0 ? fog : before.fog;
}

/** The first and last columns, or rows, that used to hold the part of the image that is now in this one. */
function formerSpan(line: number, was: MapImage, is: MapImage, start: "x" | "y", extent: "width" | "height") {
  const [from, to] = [Math.max(0, line - is[start]), Math.min(is[extent], line + 1 - is[start])];
  if (to - from < slack) return [0, -1] as const;
  const former = (offset: number): number => was[start] + (offset * was[extent]) / is[extent];
  const first = Math.floor(former(from) + slack);
  return [first, Math.max(first, Math.ceil(former(to) - slack) - 1)] as const;
}
