import { z } from "zod";
import { type Footprint, type Square, squaresOf } from "./square.ts";

/** A set of squares, as runs `[y, firstX, lastX]` in reading order. */
export const regionSchema = z.array(z.tuple([z.int(), z.int(), z.int()]));
export type Region = z.infer<typeof regionSchema>;

export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The squares within `bounds`, edges included, that pass the test. */
export function regionWhere({ left, top, right, bottom }: Bounds, includes: (square: Square) => boolean): Region {
  const region: Region = [];
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      if (!includes([x, y])) continue;
      const run = region.at(-1);
      if (run?.[0] === y && run[2] === x - 1) run[2] = x;
      else region.push([y, x, x]);
    }
  }
  return region;
}

/** The index of the first run that does not end before the square. */
function firstRunFrom(region: Region, [x, y]: Square): number {
  let low = 0;
  for (let high = region.length; low < high; ) {
    const middle = (low + high) >> 1;
    const run = region[middle];
    if (run && (run[0] < y || (run[0] === y && run[2] < x))) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function contains(region: Region, square: Square): boolean {
  const run = region[firstRunFrom(region, square)];
  return run !== undefined && run[0] === square[1] && run[1] <= square[0];
}

export function touches(region: Region, footprint: Footprint): boolean {
  return squaresOf(footprint).some((square) => contains(region, square));
}

export function without(region: Region, taken: Region): Region {
  if (taken.length === 0) return region;
  const left: Region = [];
  for (const [y, first, last] of region) {
    let x = first;
    for (let index = firstRunFrom(taken, [x, y]); x <= last; index++) {
      const run = taken[index];
      const [start, end] = run?.[0] === y ? [run[1], run[2]] : [Infinity, Infinity];
      if (start > x) left.push([y, x, Math.min(last, start - 1)]);
      x = end + 1;
    }
  }
  return left;
}
