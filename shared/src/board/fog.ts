import { doorwayOf } from "./doors.ts";
import { contains, type Region } from "./region.ts";
import { type BoardSize, directions, footprintAt, isOnBoard, type Square } from "./square.ts";
import { type Barrier, centreOf, crossingOf, type Point, pointAlong, type Segment, tidied } from "./walls.ts";

/** The parts of a wall that lie in a square that is clear of fog, run along one, or block the way out of one. */
export function partsOutsideFog(wall: Barrier, fog: Region, board: BoardSize): Segment[] {
  const whole = [{ from: wall.from, to: wall.to }];
  if (fog.length === 0) return whole;
  const isClear = (square: Square): boolean => isOnBoard(footprintAt(square), board) && !contains(fog, square);
  const extent = wall.door ? doorwayOf(wall) : wall;
  const parts: Segment[] = [];
  for (const piece of piecesOf(extent, board)) {
    if (!isSeen(piece, isClear)) continue;
    const last = parts.at(-1);
    if (last?.to === piece.from) last.to = piece.to;
    else parts.push(piece);
  }
  return extent !== wall && parts.length > 0 ? whole : parts;
}

function isSeen(piece: Segment, isClear: (square: Square) => boolean): boolean {
  const [x, y] = pointAlong(piece, 0.5);
  const square: Square = [Math.floor(x), Math.floor(y)];
  if (isClear(square)) return true;
  if (x === square[0] || y === square[1]) return isClear([Math.ceil(x) - 1, Math.ceil(y) - 1]);
  return directions.some(([dx, dy]) => {
    const beside: Square = [square[0] + dx, square[1] + dy];
    return isClear(beside) && crossingOf({ from: centreOf(beside), to: centreOf(square) }, piece);
  });
}

/** A wall cut at every grid line. The cuts are tidied, since their last digits would tell how far the wall runs on. */
function piecesOf(wall: Segment, { width, height }: BoardSize): Segment[] {
  const shares = [...gridCuts(wall, 0, width), ...gridCuts(wall, 1, height)].sort((a, b) => a - b);
  const ends: Point[] = [...shares.map((share) => tidied(pointAlong(wall, share))), wall.to];
  const pieces: Segment[] = [];
  for (const to of ends) {
    const from = pieces.at(-1)?.to ?? wall.from;
    if (from[0] !== to[0] || from[1] !== to[1]) pieces.push({ from, to });
  }
  return pieces;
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
