import { z } from "zod";
import { type BoardSize, type Footprint, type Square, squaresOf } from "./square.ts";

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
  if (footprint.size === 1) return contains(region, footprint.at);
  return squaresOf(footprint).some((square) => contains(region, square));
}

export function covers(region: Region, footprint: Footprint): boolean {
  if (footprint.size === 1) return contains(region, footprint.at);
  return squaresOf(footprint).every((square) => contains(region, square));
}

export function without(region: Region, taken: Region): Region {
  const [top] = region;
  if (!top || taken.length === 0) return region;
  const left: Region = [];
  let index = firstRunFrom(taken, [top[1], top[0]]);
  for (const run of region) {
    const y = run[0];
    let x = run[1];
    for (let cut = taken[index]; cut && cut[0] <= y; cut = taken[++index]) {
      if (cut[0] < y || cut[2] < x) continue;
      if (cut[1] > run[2]) break;
      if (cut[1] > x) left.push([y, x, cut[1] - 1]);
      x = cut[2] + 1;
      if (x > run[2]) break;
    }
    if (x <= run[2]) left.push(x === run[1] ? run : [y, x, run[2]]);
  }
  return left;
}

export function intersection(region: Region, other: Region): Region {
  return without(region, without(region, other));
}

export function union(regions: readonly Region[]): Region {
  const filled = regions.filter(({ length }) => length > 0);
  if (filled.length <= 1) return filled[0] ?? [];
  const half = filled.length >> 1;
  return merged(union(filled.slice(0, half)), union(filled.slice(half)));
}

function merged(a: Region, b: Region): Region {
  const region: Region = [];
  let last: Region[number] | undefined;
  for (let inA = 0, inB = 0; inA < a.length || inB < b.length; ) {
    const one = a[inA];
    const other = b[inB];
    const run = one && (!other || (one[0] - other[0] || one[1] - other[1]) < 0) ? a[inA++] : b[inB++];
    if (!run) break;
    if (!last || last[0] !== run[0] || last[2] + 1 < run[1]) {
      last = run;
      region.push(run);
    } else if (last[2] < run[2]) {
      last = [run[0], last[1], run[2]];
      region[region.length - 1] = last;
    }
  }
  return region;
}

/** Every square of a board that is not in the region. */
export function outside(region: Region, { width, height }: BoardSize): Region {
  const board: Region = [];
  for (let y = 0; y < height; y++) board.push([y, 0, width - 1]);
  return without(board, region);
}

export function boundsOf(region: Region): Bounds {
  const bounds = { left: Infinity, top: region[0]?.[0] ?? Infinity, right: -1, bottom: region.at(-1)?.[0] ?? -1 };
  for (const [, first, last] of region) {
    bounds.left = Math.min(bounds.left, first);
    bounds.right = Math.max(bounds.right, last);
  }
  return bounds;
}

const tileSide = 16;

/** A region cut along a fixed grid, so that a change to it can be stored or sent without the rest. */
export function tilesOf(region: Region): Map<string, Region> {
  const tiles = new Map<string, Region>();
  for (const [y, first, last] of region) {
    for (let column = Math.floor(first / tileSide); column * tileSide <= last; column++) {
      const key = `${column},${Math.floor(y / tileSide)}`;
      const tile = tiles.get(key) ?? [];
      tile.push([y, Math.max(first, column * tileSide), Math.min(last, (column + 1) * tileSide - 1)]);
      tiles.set(key, tile);
    }
  }
  return tiles;
}
