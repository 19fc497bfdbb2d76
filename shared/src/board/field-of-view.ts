import type { WorkBudget } from "../work-budget.ts";
import { type Region, regionWhere } from "./region.ts";
import { distance, type Square } from "./square.ts";
import type { Terrain } from "./terrain.ts";
import { type Barrier, centreOf, isCentre, type Point, pointAlong, type Segment, seam } from "./walls.ts";

// Each quarter of the compass is swept outwards, a row at a time. A wall's shadow rules out the lines that surely cross
// it, so nothing behind it is looked at. Every other line near a wall is put to the same test as an attack's.

/** A point as the sweep has it: how far ahead of the eye, and how far to one side. */
interface Offset {
  ahead: number;
  aside: number;
}

interface Obstacle {
  barrier: Barrier;
  from: Offset;
  to: Offset;
  castsShadow: boolean;
}

/** A range of lines from the eye, by their slopes. */
interface Slopes {
  low: number;
  high: number;
}

/** One side of a shadow, and how far the shadow keeps from it. */
interface Edge {
  slope: number;
  slack: number;
}

/** The lines strictly between two slopes, and the walls met so far that may stop one. */
interface Beam extends Slopes {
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
/** How close to the eye a shadow can begin. */
const nearest = seam / 100;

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
    const x = square[0];
    const y = square[1];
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
  return regionWhere(bounds, (square) => reached[(square[1] - top) * across + square[0] - left] === 1);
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
        addUnshaded(onward, beam, row);
      }
      beams = onward;
    }
  }

  #pointAt(origin: Point, ahead: number, aside: number): Point {
    const facing = this.#facing;
    return [origin[0] + facing[0] * ahead - facing[1] * aside, origin[1] + facing[1] * ahead + facing[0] * aside];
  }

  #offsetOf(point: Point): Offset {
    const facing = this.#facing;
    const x = point[0] - this.#centre[0];
    const y = point[1] - this.#centre[1];
    return { ahead: x * facing[0] + y * facing[1], aside: y * facing[0] - x * facing[1] };
  }

  #lookAhead(beam: Beam, row: number): void {
    const { toEffect } = this.#terrain;
    const near = row - 1;
    const far = near + stride;
    const box: Segment = {
      from: this.#pointAt(this.#centre, near, Math.min(beam.low * near, beam.low * far)),
      to: this.#pointAt(this.#centre, far, Math.max(beam.high * near, beam.high * far)),
    };
    const met = new Set(beam.obstacles.map(({ barrier }) => barrier));
    for (const barrier of toEffect.near(box, this.#workBudget)) {
      if (met.has(barrier)) continue;
      const from = this.#offsetOf(barrier.from);
      const to = this.#offsetOf(barrier.to);
      const isEdgeOn = Math.abs(from.ahead * to.aside - from.aside * to.ahead) < 100 * hair;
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
  const isAbove = from.aside - high * from.ahead > margin && to.aside - high * to.ahead > margin;
  const isBelow = low * from.ahead - from.aside > margin && low * to.ahead - to.aside > margin;
  return !isAbove && !isBelow;
}

/** Adds what is left of a beam beyond this row. */
function addUnshaded(beams: Beam[], beam: Beam, row: number): void {
  const shadows: Slopes[] = [];
  for (const obstacle of beam.obstacles) {
    const shadow = shadowOf(obstacle, row);
    if (shadow && shadow.low < beam.high && shadow.high > beam.low) shadows.push(shadow);
  }
  if (shadows.length === 0) {
    beams.push(beam);
    return;
  }
  shadows.sort((a, b) => a.low - b.low).push({ low: beam.high, high: Infinity });
  let low = beam.low;
  for (const shadow of shadows) {
    const high = shadow.low;
    if (high > low) beams.push({ low, high, obstacles: beam.obstacles.filter((each) => isNear(each, low, high)) });
    low = Math.max(low, shadow.high);
  }
}

/** The slopes, ends included, of the lines that cross a wall by this row. An earlier row has dealt with one behind. */
function shadowOf(obstacle: Obstacle, row: number): Slopes | undefined {
  const { barrier, from, to, castsShadow } = obstacle;
  const isBehind = Math.max(from.ahead, to.ahead) < Math.max(nearest, row - 1 - margin);
  if (!castsShadow || isBehind || Math.min(from.ahead, to.ahead) > row) return undefined;
  const one = edgeOf(obstacle, from, barrier.from, row);
  const other = edgeOf(obstacle, to, barrier.to, row);
  const low = one.slope < other.slope ? one : other;
  const high = low === one ? other : one;
  const shadow = { low: low.slope + low.slack, high: high.slope - high.slack };
  return shadow.low < shadow.high ? shadow : undefined;
}

/** The line through one end of a wall, or of the part of it that lies between the eye and this row. */
function edgeOf({ barrier, from, to }: Obstacle, end: Offset, point: Point, row: number): Edge {
  const ahead = Math.max(nearest, Math.min(row, end.ahead));
  const share = (ahead - from.ahead) / (to.ahead - from.ahead);
  const isCut = ahead !== end.ahead;
  const aside = isCut ? from.aside + (to.aside - from.aside) * share : end.aside;
  // A line that touches a wall's end is blocked, unless that end is a square's centre.
  return { slope: aside / ahead, slack: isCentre(isCut ? pointAlong(barrier, share) : point) ? hair : 0 };
}
