import { contains, type Region } from "@affray/shared/board/region";
import { lengthOf, type Point, pointAlong, type Segment } from "@affray/shared/board/walls";

/** In squares. */
const widestGap = 0.75;

/**
 * Where a curved wall clips the corner of an unexplored square, players are not sent that piece of it. The gap would
 * look like a way out, so it is drawn closed.
 */
export function gapsIn(walls: readonly Segment[], explored: Region): Segment[] {
  const counted = new Map<string, Point[]>();
  for (const end of walls.flatMap(({ from, to }) => [from, to]))
    counted.set(String(end), [...(counted.get(String(end)) ?? []), end]);
  const loose = [...counted.values()].flatMap((ends) => (ends.length === 1 ? ends : [])).sort((a, b) => a[0] - b[0]);
  const gaps: Segment[] = [];
  for (const [index, from] of loose.entries()) {
    for (let next = index + 1, to = loose[next]; to && to[0] - from[0] <= widestGap; to = loose[++next]) {
      if (lengthOf({ from, to }) > widestGap) continue;
      const [x, y] = pointAlong({ from, to }, 0.5);
      if (!contains(explored, [Math.floor(x), Math.floor(y)])) gaps.push({ from, to });
    }
  }
  return gaps;
}
