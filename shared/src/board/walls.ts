import Flatbush from "flatbush";
import { z } from "zod";
import { limits } from "../limits.ts";
import type { WorkBudget } from "../work-budget.ts";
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
/** A long line is looked up in parts, since the box around all of it would hold most of the map. */
const stretch = 6;
/** House ruling: a gap between two walls that is narrower than this, in squares, is a badly drawn joint. */
export const seam = 0.1;
/** How far from a wall a door may be drawn and still be in it. */
export const wallThickness = 0.2;
/**
 * House ruling: a wall through a square's centre passes just beside it, as though the centre lay a hair this way.
 * The slope is irrational, so no line between centres runs along it.
 */
const nudge: Point = [1, Math.SQRT1_2];

export function centreOf(square: Square): Point {
  return [square[0] + 0.5, square[1] + 0.5];
}

export function pointAlong({ from, to }: Segment, share: number): Point {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/** A point that was worked out, without the noise that arithmetic leaves in its last digits. */
export function tidied([x, y]: Point): Point {
  const tidy = (value: number): number => Math.round(value * 1e11) / 1e11 + 0;
  return [tidy(x), tidy(y)];
}

export function lengthOf({ from, to }: Segment): number {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}

/** The point's signed distance from the segment's line, times the segment's length. */
function offsetOf({ from, to }: Segment, point: Point): number {
  return (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0]);
}

function sideOf(segment: Segment, point: Point): number {
  const offset = offsetOf(segment, point);
  return Math.abs(offset) < tolerance ? 0 : Math.sign(offset);
}

function sideOfNudge({ from, to }: Segment): number {
  return Math.sign((to[0] - from[0]) * nudge[1] - (to[1] - from[1]) * nudge[0]);
}

function isMidway(coordinate: number): boolean {
  return Math.abs(coordinate - Math.floor(coordinate) - 0.5) < tolerance;
}

export function isCentre(point: Point): boolean {
  return isMidway(point[0]) && isMidway(point[1]);
}

/** How a line between two centres meets a wall: between the wall's ends, or just at one. */
export function crossingOf(line: Segment, wall: Segment): "through" | "end" | undefined {
  const [first, second] = [sideOf(line, wall.from), sideOf(line, wall.to)];
  if (first === second) return undefined;
  if ((sideOf(wall, line.from) || sideOfNudge(wall)) === (sideOf(wall, line.to) || sideOfNudge(wall))) return undefined;
  const touched = first === 0 ? wall.from : second === 0 ? wall.to : undefined;
  if (!touched) return "through";
  if (!isCentre(touched)) return "end";
  return first + second === sideOfNudge(line) ? "through" : undefined;
}

function spansMeet(a: Segment, b: Segment, axis: 0 | 1, margin = tolerance): boolean {
  const start = Math.max(Math.min(a.from[axis], a.to[axis]), Math.min(b.from[axis], b.to[axis]));
  const end = Math.min(Math.max(a.from[axis], a.to[axis]), Math.max(b.from[axis], b.to[axis]));
  return start <= end + margin;
}

/** Whether the boxes that have these diagonals come within `margin` of each other. */
export function boxesMeet(a: Segment, b: Segment, margin?: number): boolean {
  return spansMeet(a, b, 0, margin) && spansMeet(a, b, 1, margin);
}

/** Whether two segments cross or touch. */
export function segmentsMeet(a: Segment, b: Segment): boolean {
  return sideOf(a, b.from) * sideOf(a, b.to) <= 0 && sideOf(b, a.from) * sideOf(b, a.to) <= 0 && boxesMeet(a, b);
}

/** The four sides of the box that has the segment as its diagonal. */
export function sidesOf({ from, to }: Segment): Segment[] {
  const corners: Point[] = [from, [to[0], from[1]], to, [from[0], to[1]]];
  if (from[0] === to[0] || from[1] === to[1]) return [{ from, to }];
  return corners.map((corner, index) => ({ from: corner, to: corners[index + 1] ?? from }));
}

/** Whether any of a segment is in the box that has `box` as its diagonal. */
export function meetsBox(segment: Segment, box: Segment): boolean {
  const isWithin = (axis: 0 | 1): boolean =>
    (segment.from[axis] - box.from[axis]) * (segment.from[axis] - box.to[axis]) <= 0;
  return (isWithin(0) && isWithin(1)) || sidesOf(box).some((side) => segmentsMeet(side, segment));
}

/** How far along the segment's line the point lies: 0 at one end, and 1 at the other. */
export function shareAlong({ from, to }: Segment, [x, y]: Point): number {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  return ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy || 1);
}

export function nearestPointOn(segment: Segment, point: Point): Point {
  return pointAlong(segment, Math.max(0, Math.min(1, shareAlong(segment, point))));
}

export function distanceToSegment(segment: Segment, point: Point): number {
  return lengthOf({ from: point, to: nearestPointOn(segment, point) });
}

/** The part of a wall that an opening, such as a door, lies along. */
export function overlapOf(wall: Segment, opening: Segment): Segment | undefined {
  const [first, second] = [shareAlong(opening, wall.from), shareAlong(opening, wall.to)];
  const isAcross = Math.abs(second - first) * lengthOf(opening) < lengthOf(wall) * Math.SQRT1_2;
  if (isAcross || Math.max(first, second) < tolerance || Math.min(first, second) > 1 - tolerance) return undefined;
  const clipped = (share: number): Point =>
    pointAlong(wall, (Math.max(0, Math.min(1, share)) - first) / (second - first));
  const [from, to] = [clipped(first), clipped(second)];
  return [from, to].every((end) => distanceToSegment(opening, end) <= wallThickness) ? { from, to } : undefined;
}

export interface Barrier extends Segment {
  door?: boolean;
}

export interface Segments<T extends Segment> {
  readonly isEmpty: boolean;
  /** All that come within `margin` of the segment, and some that do not. */
  near(segment: Segment, margin: number, workBudget?: WorkBudget): T[];
}

/** Finds the segments near another, at the same cost on a large map as on a small one. */
export class SegmentIndex<T extends Segment> implements Segments<T> {
  readonly #segments: readonly T[];
  readonly #index: Flatbush | undefined;

  constructor(segments: readonly T[]) {
    this.#segments = segments;
    if (segments.length === 0) return;
    this.#index = new Flatbush(segments.length);
    for (const segment of segments) this.#index.add(...boxAround(segment, 0));
    this.#index.finish();
  }

  get isEmpty(): boolean {
    return !this.#index;
  }

  near(segment: Segment, margin: number, workBudget?: WorkBudget): T[] {
    if (!this.#index) return [];
    const found = this.#index.search(...boxAround(segment, margin));
    workBudget?.spend("wallsSearched");
    workBudget?.spend("wallTested", found.length);
    return found.map((index) => this.#segments[index]).filter((each) => each !== undefined);
  }
}

/** Segments that block lines, except in the open doorways that lie along them. */
export class Barriers {
  readonly #barriers: Segments<Barrier>;
  readonly #doorways: Segments<Segment>;

  constructor(barriers: Segments<Barrier> | readonly Barrier[], doorways: Segments<Segment> = new SegmentIndex([])) {
    this.#barriers = "near" in barriers ? barriers : new SegmentIndex(barriers);
    this.#doorways = doorways;
  }

  get isEmpty(): boolean {
    return this.#barriers.isEmpty;
  }

  /**
   * Whether the line between two squares' centres crosses a barrier or touches its end.
   * Once the work budget is exhausted the command is void, and every line is blocked so that its searches end quickly.
   */
  block(a: Square, b: Square, workBudget?: WorkBudget): boolean {
    workBudget?.spend("squareVisited");
    if (workBudget?.isExhausted) return true;
    if (this.isEmpty || (a[0] === b[0] && a[1] === b[1])) return false;
    const line = { from: centreOf(a), to: centreOf(b) };
    const stretches = Math.ceil(lengthOf(line) / stretch);
    for (let index = 0; index < stretches; index++) {
      const part = { from: pointAlong(line, index / stretches), to: pointAlong(line, (index + 1) / stretches) };
      if (this.stop(line, this.near(part, workBudget), workBudget)) return true;
    }
    return false;
  }

  /** All that could stop a line within the box that has this diagonal. */
  near(box: Segment, workBudget?: WorkBudget): Barrier[] {
    return this.#barriers.near(box, seam, workBudget);
  }

  /** Whether one of these barriers, or a joint between two of them, stops a line between two centres. */
  stop(line: Segment, near: readonly Barrier[], workBudget?: WorkBudget): boolean {
    const width = seam * lengthOf(line);
    const isJoint = (end: Point): boolean =>
      Math.abs(offsetOf(line, end)) < width && crossesSeam(line, end, near, workBudget);
    for (const barrier of near) {
      const isMet = crossingOf(line, barrier) || isJoint(barrier.from) || isJoint(barrier.to);
      if (workBudget?.isExhausted || (isMet && !this.#hasDoorway(line, barrier, workBudget))) return true;
    }
    return false;
  }

  /** Whether no open doorway lies along it. */
  isUnbroken(barrier: Barrier, workBudget?: WorkBudget): boolean {
    if (barrier.door) return true;
    return !this.#doorways.near(barrier, wallThickness, workBudget).some((doorway) => overlapOf(barrier, doorway));
  }

  #hasDoorway(line: Segment, barrier: Barrier, workBudget?: WorkBudget): boolean {
    if (barrier.door) return false;
    const [first, second] = [offsetOf(barrier, line.from), offsetOf(barrier, line.to)];
    const meeting = pointAlong(line, first / (first - second || 1));
    return this.#doorways
      .near({ from: meeting, to: meeting }, wallThickness, workBudget)
      .some((doorway) => crossingOf(line, doorway) === "through" && overlapOf(barrier, doorway));
  }
}

/** Whether a line slips between a wall's end and another wall that it all but meets. */
function crossesSeam(line: Segment, end: Point, walls: readonly Segment[], workBudget?: WorkBudget): boolean {
  workBudget?.spend("wallTested", 6 * walls.length);
  return walls.some((wall) => {
    const gap = { from: end, to: nearestPointOn(wall, end) };
    return lengthOf(gap) < seam - tolerance && crossingOf(line, gap) !== undefined;
  });
}

export function boxAround({ from, to }: Segment, margin: number): [number, number, number, number] {
  return [
    Math.min(from[0], to[0]) - margin,
    Math.min(from[1], to[1]) - margin,
    Math.max(from[0], to[0]) + margin,
    Math.max(from[1], to[1]) + margin,
  ];
}
