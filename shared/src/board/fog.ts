import { contains, type Region } from "./region.ts";
import { type BoardSize, footprintAt, isOnBoard, type Square } from "./square.ts";
import { type Point, pointAlong, type Segment } from "./walls.ts";

/** The parts of a wall that lie in, or run along, a square that is clear of fog. */
export function partsOutsideFog(wall: Segment, fog: Region, board: BoardSize): Segment[] {
  if (fog.length === 0) return [{ from: wall.from, to: wall.to }];
  const isClear = (square: Square): boolean => isOnBoard(footprintAt(square), board) && !contains(fog, square);
  const cuts = [...new Set([0, 1, ...gridCuts(wall, 0, board.width), ...gridCuts(wall, 1, board.height)])].sort(
    (a, b) => a - b,
  );
  const spans: [number, number][] = [];
  for (const [index, end] of cuts.entries()) {
    const start = cuts[index - 1];
    if (start === undefined || !squaresAround(pointAlong(wall, (start + end) / 2)).some(isClear)) continue;
    const last = spans.at(-1);
    if (last?.[1] === start) last[1] = end;
    else spans.push([start, end]);
  }
  const pointAt = (share: number): Point => (share === 1 ? wall.to : pointAlong(wall, share));
  return spans.map(([start, end]) => ({ from: pointAt(start), to: pointAt(end) }));
}

/** How far along the wall it crosses each grid line of one axis. */
function gridCuts({ from, to }: Segment, axis: 0 | 1, lines: number): number[] {
  const cuts: number[] = [];
  const last = Math.min(lines, Math.ceil(Math.max(from[axis], to[axis])) - 1);
  for (let line = Math.max(0, Math.floor(Math.min(from[axis], to[axis])) + 1); line <= last; line++) {
    cuts.push((line - from[axis]) / (to[axis] - from[axis]));
  }
  return cuts;
}

/** The square that holds a point; both, when the point is on a grid line. */
function squaresAround([x, y]: Point): Square[] {
  return [
    [Math.floor(x), Math.floor(y)],
    [Math.ceil(x) - 1, Math.ceil(y) - 1],
  ];
}
