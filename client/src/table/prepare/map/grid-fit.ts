import type { BoardSize } from "@affray/shared/board/square";
import type { Point } from "@affray/shared/board/walls";
import type { MapImage } from "@affray/shared/protocol/view";

/** A grid over a picture: one of its corners from the picture's top left, and the side of a square. */
export interface Grid {
  corner: Point;
  side: number;
}

/** A strip of the picture that is narrower than this part of a square is left off the board. */
const sliver = 0.45;

/** The board, and the image's place on it, that make a grid the board's own. The grid is in the image's units. */
export function boardFor(image: MapImage, { corner, side }: Grid): BoardSize & { image: MapImage } {
  const round = (value: number): number => Math.round(value * 1e4) / 1e4 + 0;
  const startOf = (line: number): number => round(Math.ceil(line / side - sliver) - line / side);
  const [x, y, width, height] = [
    startOf(corner[0]),
    startOf(corner[1]),
    round(image.width / side),
    round(image.height / side),
  ];
  const squares = (end: number): number => Math.max(1, Math.ceil(end - sliver));
  return { width: squares(x + width), height: squares(y + height), image: { id: image.id, x, y, width, height } };
}

export interface Pixels extends BoardSize {
  /** Red, green, blue and alpha. */
  data: ArrayLike<number>;
}

const smallestSide = 10;
/** How far the lines must stand out from chance, over both axes, in standard deviations. */
const convincing = 11;
/** Walls recur too, but only a grid draws all four sides of many squares: at least this many, and this share of all. */
const fewestSquares = 25;
const leastShare = 0.04;
/** How much a line must differ from the ground on both sides of it, in red, green and blue together. */
const faintestLine = 12;

/** Finds the grid that is drawn on a picture, in pixels: the spacing at which thin lines recur both across and down. */
export function findGrid(pixels: Pixels): Grid | undefined {
  const [columns, rows] = [linesOf(pixels, 0), linesOf(pixels, 1)];
  const longest = Math.max(pixels.width, pixels.height);
  let best: (Grid & { score: number }) | undefined;
  // Each step moves the farthest line by half a pixel.
  for (let side = smallestSide; side <= Math.min(pixels.width, pixels.height) / 3; side += side / (2 * longest)) {
    const [across, down] = [bestOffset(columns, side), bestOffset(rows, side)];
    const score = across.score + down.score;
    if (score > (best?.score ?? convincing)) best = { corner: [across.offset, down.offset], side, score };
  }
  if (!best || !isDrawn(pixels, best)) return undefined;
  const whole = pixels.width / Math.round(pixels.width / best.side);
  const isAtEdge = (offset: number): boolean => Math.min(offset, best.side - offset) <= 2.5;
  const fillsPicture = best.corner.every(isAtEdge) && Math.abs(whole / best.side - 1) * pixels.width <= 3;
  return fillsPicture ? { corner: [0, 0], side: whole } : { corner: best.corner, side: best.side };
}

/** How much darker each column, or row, is than its neighbours. It is capped, so that one wall cannot outvote a grid. */
function linesOf({ data, width, height }: Pixels, axis: 0 | 1): Float64Array {
  const sums = new Float64Array(axis === 0 ? width : height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const line = axis === 0 ? pixel % width : Math.floor(pixel / width);
    sums[line] = (sums[line] ?? 0) + (data[pixel * 4] ?? 0) + (data[pixel * 4 + 1] ?? 0) + (data[pixel * 4 + 2] ?? 0);
  }
  const ridges = sums.map((sum, line) => ((sums[line - 3] ?? sum) + (sums[line + 3] ?? sum)) / 2 - sum);
  const cap =
    ridges
      .map(Math.abs)
      .sort()
      .at(-Math.ceil(ridges.length / 50)) ?? 0;
  const capped = ridges.map((ridge) => Math.max(-cap, Math.min(cap, ridge)));
  const spread = Math.sqrt(capped.reduce((sum, ridge) => sum + ridge * ridge, 0) / capped.length) || 1;
  return capped.map((ridge) => ridge / spread);
}

function isDrawn({ data, width, height }: Pixels, { corner: [left, top], side }: Grid): boolean {
  /** The mean along the middle of a square's side, which runs down from a point (axis 0) or across from it. */
  const brightness = (x: number, y: number, axis: 0 | 1, aside: number): number => {
    let [sum, count] = [0, 0];
    for (let along = side / 5; along < side * 0.8; along++, count++) {
      const [column, row] = axis === 0 ? [x + aside, y + along] : [x + along, y + aside];
      const at = 4 * (Math.floor(row) * width + Math.floor(column));
      sum += (data[at] ?? 0) + (data[at + 1] ?? 0) + (data[at + 2] ?? 0);
    }
    return sum / count;
  };
  const hasLine = (x: number, y: number, axis: 0 | 1, shade: number): boolean => {
    const at = (aside: number): number => shade * brightness(x, y, axis, aside);
    return Math.min(at(-4), at(4)) - Math.min(at(-1), at(0), at(1)) > faintestLine;
  };
  const squares: Point[] = [];
  for (let y = top; y + side < height; y += side) for (let x = left; x + side < width; x += side) squares.push([x, y]);
  return [1, -1].some((shade) => {
    const drawn = squares.filter(
      ([x, y]) =>
        hasLine(x, y, 0, shade) &&
        hasLine(x, y, 1, shade) &&
        hasLine(x + side, y, 0, shade) &&
        hasLine(x, y + side, 1, shade),
    );
    return drawn.length >= Math.max(fewestSquares, leastShare * squares.length);
  });
}

function bestOffset(lines: Float64Array, side: number): { offset: number; score: number } {
  let best = { offset: 0, score: 0 };
  for (let offset = 0.5; offset < side; offset++) {
    let [sum, count] = [0, 0];
    for (let at = offset; at < lines.length; at += side, count++) sum += lines[Math.floor(at)] ?? 0;
    const score = Math.abs(sum) / Math.sqrt(count);
    if (score > best.score) best = { offset, score };
  }
  return best;
}
