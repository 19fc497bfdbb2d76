import Flatbush from "flatbush";
import { z } from "zod";
import type { Effort } from "../effort.ts";
import { limits } from "../limits.ts";
import type { Square } from "./square.ts";

const coordinateSchema = z.number().min(-limits.number).max(limits.number);

/** In grid units: square `[x, y]` spans from point `[x, y]` to `[x + 1, y + 1]`. */
export const pointSchema = z.tuple([coordinateSchema, coordinateSchema]);
export type Point = z.infer<typeof pointSchema>;

export interface Segment {
  from: Point;
  to: Point;
}

/** Imported walls have fractional ends, so "touches" must survive rounding. */
const tolerance = 1e-9;
/** A long line is looked up in stretches, since the box around all of it would hold most of the map. */
const stretch = 6;

export function centreOf([x, y]: Square): Point {
  return [x + 0.5, y + 0.5];
}

export function pointAlong({ from, to }: Segment, share: number): Point {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

function sideOf({ from, to }: Segment, [x, y]: Point): number {
  const cross = (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
  return Math.abs(cross) < tolerance ? 0 : Math.sign(cross);
}

function spansMeet(a: Segment, b: Segment, axis: 0 | 1): boolean {
  const start = Math.max(Math.min(a.from[axis], a.to[axis]), Math.min(b.from[axis], b.to[axis]));
  const end = Math.min(Math.max(a.from[axis], a.to[axis]), Math.max(b.from[axis], b.to[axis]));
  return start <= end + tolerance;
}

/** Whether two segments cross or touch. */
export function segmentsMeet(a: Segment, b: Segment): boolean {
  return (
    sideOf(a, b.from) * sideOf(a, b.to) <= 0 &&
    sideOf(b, a.from) * sideOf(b, a.to) <= 0 &&
    spansMeet(a, b, 0) &&
    spansMeet(a, b, 1)
  );
}

export function distanceToSegment(segment: Segment, [x, y]: Point): number {
  const { from, to } = segment;
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const share = ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy || 1);
  const nearest = pointAlong(segment, Math.max(0, Math.min(1, share)));
  return Math.hypot(x - nearest[0], y - nearest[1]);
}

/** Segments that block lines, indexed so that a line costs the same on a large map as on a small one. */
export class Barriers {
  readonly #segments: readonly Segment[];
  readonly #index: Flatbush | undefined;

  constructor(segments: readonly Segment[]) {
    this.#segments = segments;
    if (segments.length === 0) return;
    this.#index = new Flatbush(segments.length);
    for (const segment of segments) this.#index.add(...boxAround(segment));
    this.#index.finish();
  }

  /**
   * Whether the line between two squares' centres crosses or touches a barrier.
   * Once the effort is exhausted the command is void, and every line is blocked so that its searches end quickly.
   */
  block(a: Square, b: Square, effort?: Effort): boolean {
    effort?.spend("squareVisited");
    if (effort?.isExhausted) return true;
    if (!this.#index || (a[0] === b[0] && a[1] === b[1])) return false;
    const line = { from: centreOf(a), to: centreOf(b) };
    const stretches = Math.ceil(Math.hypot(a[0] - b[0], a[1] - b[1]) / stretch);
    for (let index = 0; index < stretches; index++) {
      const part = { from: pointAlong(line, index / stretches), to: pointAlong(line, (index + 1) / stretches) };
      const near = this.#index.search(...boxAround(part));
      effort?.spend("wallsSearched");
      effort?.spend("wallTested", near.length);
      for (const found of near) {
        const segment = this.#segments[found];
        if (segment && segmentsMeet(line, segment)) return true;
      }
    }
    return false;
  }
}

function boxAround({ from, to }: Segment): [number, number, number, number] {
  return [
    Math.min(from[0], to[0]) - tolerance,
    Math.min(from[1], to[1]) - tolerance,
    Math.max(from[0], to[0]) + tolerance,
    Math.max(from[1], to[1]) + tolerance,
  ];
}
