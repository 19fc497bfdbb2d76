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

export function contains(region: Region, [x, y]: Square): boolean {
  let [low, high] = [0, region.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const run = region[middle];
    if (!run) break;
    if (run[0] < y || (run[0] === y && run[2] < x)) low = middle + 1;
    else if (run[0] > y || run[1] > x) high = middle;
    else return true;
  }
  return false;
}

export function touches(region: Region, footprint: Footprint): boolean {
  return squaresOf(footprint).some((square) => contains(region, square));
}

export function without(region: Region, taken: Region): Region {
  if (taken.length === 0) return region;
  return region.flatMap(([y, left, right]) =>
    regionWhere({ left, right, top: y, bottom: y }, (square) => !contains(taken, square)),
  );
}
