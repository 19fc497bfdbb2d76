import type { WorkBudget } from "../work-budget.ts";
import { type Region, regionWhere } from "./region.ts";
import { distance, type Square } from "./square.ts";
import type { Terrain } from "./terrain.ts";
import { type Barrier, centreOf, isCentre, type Point, pointAlong, type Segment, seam } from "./walls.ts";

// Each quarter of the compass is swept outwards, a row at a time. A wall's shadow rules out the lines that surely cross
// it, so nothing behind it is looked at. Every other line near a wall is put to the same test as an attack's.

/** A point as the sweep has it: how far ahead of the eye, and how far to one side. */
type Offset = [ahead: number, aside: number];

interface Obstacle {
  barrier: Barrier;
  from: Offset;
  to: Offset;
  castsShadow: boolean;
}

/** The lines whose slope is strictly between `low` and `high`, and the walls met so far that may stop one. */
interface Beam {
  low: number;
  high: number;
  obstacles: Obstacle[];
}

const quarters: readonly Square[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
/** How many rows' walls are looked up at once. */
const stride = 3;
/** How far aside of a line a wall can be and still close a joint across it. */
const margin = 1.5 * seam;
/** Far more than rounding can move a slope, and far less than lies between the slopes of two squares. */
const hair = 1e-7;

/** The squares within `range` to which a square has line of effect. */
export function fieldOfView(terrain: Terrain, eye: Square, range: number): Region {
  const { width, height, diagonals } = terrain;
  const [left, top] = [Math.max(0, eye[0] - range), Math.max(0, eye[1] - range)];
  const [right, bottom] = [Math.min(width - 1, eye[0] + range), Math.min(height - 1, eye[1] + range)];
  if (eye[0] > right || eye[1] > bottom) return [];
  const across = right - left + 1;
  const reached = new Uint8Array(across * (bottom - top + 1));
  const bounds = { left: eye[0], top: eye[1], right: eye[0], bottom: eye[1] };
  const reach = (square: Square): void => {
    const [x, y] = square;
    if (x < left || x > right || y < top || y > bottom || distance(eye, square, diagonals) > range) return;
    reached[(y - top) * across + x - left] = 1;
    bounds.left = Math.min(bounds.left, x);
    bounds.right = Math.max(bounds.right, x);
    bounds.top = Math.min(bounds.top, y);
    bounds.bottom = Math.max(bounds.bottom, y);
  };
  reach(eye);
  const rows = [right - eye[0], bottom - eye[1], eye[0] - left, eye[1] - top];
  for (const [index, facing] of quarters.entries()) new Sweep(terrain, eye, facing).run(rows[index] ?? 0, reach);
  return regionWhere(bounds, ([x, y]) => reached[(y - top) * across + x - left] === 1);
}

class Sweep {
  readonly #terrain: Terrain;
  readonly #workBudget: WorkBudget | undefined;
  readonly #eye: Square;
  readonly #centre: Point;
  readonly #facing: Square;

  constructor(terrain: Terrain, eye: Square, facing: Square) {
    this.#terrain = terrain;
    this.#workBudget = terrain.workBudget;
    this.#eye = eye;
    this.#centre = centreOf(eye);
    this.#facing = facing;
  }

  run(rows: number, reach: (square: Square) => void): void {
    let beams: Beam[] = [{ low: -1 - hair, high: 1 + hair, obstacles: [] }];
    for (let row = 1; row <= rows && beams.length > 0; row++) {
      const onward: Beam[] = [];
      for (const beam of beams) {
        if (this.#workBudget?.isExhausted) return;
        if (row % stride === 1) this.#lookAhead(beam, row);
        this.#crossRow(beam, row, reach);
        this.#workBudget?.spend("wallTested", 2 * beam.obstacles.length);
        onward.push(...unshaded(beam, row));
      }
      beams = onward;
    }
  }

  #pointAt([x, y]: Point, ahead: number, aside: number): Point {
    const [dx, dy] = this.#facing;
    return [x + dx * ahead - dy * aside, y + dy * ahead + dx * aside];
  }

  #offsetOf(point: Point): Offset {
    const [[dx, dy], x, y] = [this.#facing, point[0] - this.#centre[0], point[1] - this.#centre[1]];
    return [x * dx + y * dy, y * dx - x * dy];
  }

  #lookAhead(beam: Beam, row: number): void {
    const { toEffect } = this.#terrain;
    const [near, far] = [row - 1, row - 1 + stride];
    const box: Segment = {
      from: this.#pointAt(this.#centre, near, Math.min(beam.low * near, beam.low * far)),
      to: this.#pointAt(this.#centre, far, Math.max(beam.high * near, beam.high * far)),
    };
    const met = new Set(beam.obstacles.map(({ barrier }) => barrier));
    for (const barrier of toEffect.near(box, this.#workBudget)) {
      if (met.has(barrier)) continue;
      const [from, to] = [this.#offsetOf(barrier.from), this.#offsetOf(barrier.to)];
      const isEdgeOn = Math.abs(from[0] * to[1] - from[1] * to[0]) < 100 * hair;
      const obstacle = { barrier, from, to, castsShadow: false };
      if (!isNear(obstacle, beam.low, beam.high)) continue;
      obstacle.castsShadow = !isEdgeOn && toEffect.isUnbroken(barrier, this.#workBudget);
      beam.obstacles.push(obstacle);
    }
  }

  #crossRow({ low, high, obstacles }: Beam, row: number, reach: (square: Square) => void): void {
    for (let aside = Math.floor(low * row); aside <= Math.ceil(high * row); aside++) {
      const slope = aside / row;
      if (slope <= low || slope >= high) continue;
      this.#workBudget?.spend("squareVisited", 1 + obstacles.length);
      const square = this.#pointAt(this.#eye, row, aside);
      const near: Barrier[] = [];
      for (const each of obstacles) if (isNear(each, slope, slope)) near.push(each.barrier);
      const isStopped =
        near.length > 0 &&
        this.#terrain.toEffect.stop({ from: this.#centre, to: centreOf(square) }, near, this.#workBudget);
      if (!isStopped) reach(square);
    }
  }
}

function isNear({ from, to }: Obstacle, low: number, high: number): boolean {
  const isAbove = from[1] - high * from[0] > margin && to[1] - high * to[0] > margin;
  const isBelow = low * from[0] - from[1] > margin && low * to[0] - to[1] > margin;
  return !isAbove && !isBelow;
}

/** What is left of a beam beyond this row. */
function unshaded(beam: Beam, row: number): Beam[] {
  const shadows: [number, number][] = [];
  for (const obstacle of beam.obstacles) {
    const shadow = shadowOf(obstacle, row);
    if (shadow && shadow[0] < beam.high && shadow[1] > beam.low) shadows.push(shadow);
  }
  if (shadows.length === 0) return [beam];
  shadows.sort((a, b) => a[0] - b[0]).push([beam.high, Infinity]);
  const beams: Beam[] = [];
  let low = beam.low;
  for (const [high, end] of shadows) {
    if (high > low) beams.push({ low, high, obstacles: beam.obstacles.filter((each) => isNear(each, low, high)) });
    low = Math.max(low, end);
  }
  return beams;
}

/** The slopes, ends included, of the lines that cross a wall by this row. */
function shadowOf({ barrier, from, to, castsShadow }: Obstacle, row: number): [number, number] | undefined {
  const nearest = seam / 100;
  if (!castsShadow || Math.min(from[0], to[0]) > row || Math.max(from[0], to[0]) < nearest) return undefined;
  const edgeAt = (end: Offset, point: Point): { slope: number; slack: number } => {
    const ahead = Math.max(nearest, Math.min(row, end[0]));
    const share = (ahead - from[0]) / (to[0] - from[0]);
    const isCut = ahead !== end[0];
    const aside = isCut ? from[1] + (to[1] - from[1]) * share : end[1];
    // A line that touches a wall's end is blocked, unless that end is a square's centre.
    return { slope: aside / ahead, slack: isCentre(isCut ? pointAlong(barrier, share) : point) ? hair : 0 };
  };
  const [one, other] = [edgeAt(from, barrier.from), edgeAt(to, barrier.to)];
  const [low, high] = one.slope < other.slope ? [one, other] : [other, one];
  const shadow: [number, number] = [low.slope + low.slack, high.slope - high.slack];
  return shadow[0] < shadow[1] ? shadow : undefined;
}
