import { distanceToSegment, type Point, type Segment, segmentsMeet } from "@affray/shared/board/walls";
import type { CoreCommand } from "@affray/shared/protocol/commands";
import type { Table } from "../../table.ts";

interface DrawnWall extends Segment {
  id: string;
  door: boolean;
  window: boolean;
}

type WallKind = Pick<DrawnWall, "door" | "window">;

/** All in squares. */
const reach = { end: 0.3, wall: 0.45, line: 0.15 };

/** For the GM, no fog cuts a wall into parts. */
export function wallsHere({ walls, scene }: Table): DrawnWall[] {
  return [...walls.value].flatMap(([id, { parts, door, window, ...wall }]) =>
    wall.scene === scene.value ? parts.map((part) => ({ id, door, window, ...part })) : [],
  );
}

export function gapBetween(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

function nearest<T>(candidates: readonly T[], distanceTo: (candidate: T) => number, within: number): T | undefined {
  let [best, least]: [T | undefined, number] = [undefined, within];
  for (const candidate of candidates) {
    const distance = distanceTo(candidate);
    if (distance < least) [best, least] = [candidate, distance];
  }
  return best;
}

export function wallNear(walls: readonly DrawnWall[], point: Point): DrawnWall | undefined {
  return nearest(walls, (wall) => distanceToSegment(wall, point), reach.wall);
}

export function endNear(walls: readonly Segment[], point: Point): Point | undefined {
  return nearest(
    walls.flatMap(({ from, to }) => [from, to]),
    (end) => gapBetween(end, point),
    reach.end,
  );
}

export function sidesOf({ from, to }: Segment): Segment[] {
  const corners: Point[] = [from, [to[0], from[1]], to, [from[0], to[1]]];
  if (from[0] === to[0] || from[1] === to[1]) return [{ from, to }];
  return corners.map((corner, index) => ({ from: corner, to: corners[index + 1] ?? from }));
}

export function wallsInBox(walls: readonly DrawnWall[], box: Segment): DrawnWall[] {
  const sides = sidesOf(box);
  const isInside = (point: Point): boolean =>
    ([0, 1] as const).every((axis) => (point[axis] - box.from[axis]) * (point[axis] - box.to[axis]) <= 0);
  return walls.filter((wall) => isInside(wall.from) || sides.some((side) => segmentsMeet(side, wall)));
}

/** What is left of a wall once a segment takes its place along part of it, or undefined if they do not overlap. */
function remainderOf(wall: Segment, cut: Segment): Segment[] | undefined {
  const length = gapBetween(wall.from, wall.to);
  const [dx, dy] = [(wall.to[0] - wall.from[0]) / length, (wall.to[1] - wall.from[1]) / length];
  const [start, end] = [cut.from, cut.to]
    .map((point) => {
      const [x, y] = [point[0] - wall.from[0], point[1] - wall.from[1]];
      return { point, along: x * dx + y * dy, aside: Math.abs(x * dy - y * dx) };
    })
    .sort((a, b) => a.along - b.along);
  if (!start || !end || Math.max(start.aside, end.aside) > reach.line) return undefined;
  if (Math.min(end.along, length) - Math.max(start.along, 0) < reach.line) return undefined;
  const before = start.along > 1e-6 ? [{ from: wall.from, to: start.point }] : [];
  return [...before, ...(end.along < length - 1e-6 ? [{ from: end.point, to: wall.to }] : [])];
}

/** Draws a segment in place of the walls that it lies along, so that a door drawn on a wall is a way through it. */
export function drawing(walls: readonly DrawnWall[], segment: Segment, kind: WallKind): CoreCommand[] {
  const cut = walls.flatMap((wall) => {
    const pieces = remainderOf(wall, segment);
    return pieces ? [{ wall, pieces }] : [];
  });
  const removal: CoreCommand[] = cut.length > 0 ? [{ type: "removeWalls", walls: cut.map(({ wall }) => wall.id) }] : [];
  const kept = cut.flatMap(({ wall: { door, window }, pieces }) => pieces.map((piece) => ({ ...piece, door, window })));
  return [...removal, ...[...kept, { ...segment, ...kind }].map((wall): CoreCommand => ({ type: "wall", ...wall }))];
}

/** The four walls of a room, less what is already there, so that a room beside another shares its wall and door. */
export function enclosing(walls: readonly DrawnWall[], box: Segment): CoreCommand[] {
  return walls
    .reduce((sides, wall) => sides.flatMap((side) => remainderOf(side, wall) ?? [side]), sidesOf(box))
    .map((side) => ({ type: "wall", ...side }));
}

/** The walls as they would be after a drag: a corner takes all that meet at it, and a wall held by its middle slides. */
export function moved(walls: readonly DrawnWall[], from: Point, to: Point, snap: (point: Point) => Point): DrawnWall[] {
  const corner = endNear(walls, from);
  if (corner) {
    const target = snap(to);
    const shift = (end: Point): Point => (gapBetween(end, corner) < 1e-6 ? target : end);
    return walls
      .filter((wall) => shift(wall.from) === target || shift(wall.to) === target)
      .map((wall) => ({ ...wall, from: shift(wall.from), to: shift(wall.to) }));
  }
  const wall = wallNear(walls, from);
  if (!wall) return [];
  const start = snap([wall.from[0] + to[0] - from[0], wall.from[1] + to[1] - from[1]]);
  return [{ ...wall, from: start, to: [wall.to[0] + start[0] - wall.from[0], wall.to[1] + start[1] - wall.from[1]] }];
}
