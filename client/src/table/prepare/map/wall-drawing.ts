import { remainderOf } from "@affray/shared/board/doors";
import {
  distanceToSegment,
  lengthOf,
  meetsBox,
  nearestPointOn,
  type Point,
  pointAlong,
  type Segment,
  seam,
  shareAlong,
  sidesOf,
  tidied,
} from "@affray/shared/board/walls";
import type { CoreCommand } from "@affray/shared/protocol/commands";
import type { WallView } from "@affray/shared/protocol/view";
import type { Table } from "../../table.ts";

type WallKind = Pick<WallView, "door" | "window" | "low" | "locked" | "secret">;

interface DrawnWall extends Segment, WallKind {
  id: string;
}

function kindOf({ door, window, low, locked, secret }: WallKind): WallKind {
  return { door, window, ...(low && { low }), ...(locked && { locked }), ...(secret && { secret }) };
}

/** All in squares. */
const reach = { end: 0.3, wall: 0.45 };

/** For the GM, no fog cuts a wall into parts. */
export function wallsHere({ walls, scene }: Table): DrawnWall[] {
  return [...walls.value].flatMap(([id, wall]) =>
    wall.scene === scene.value ? wall.parts.map((part) => ({ id, ...kindOf(wall), ...part })) : [],
  );
}

export function gapBetween(a: Point, b: Point): number {
  return lengthOf({ from: a, to: b });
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

export function wallsInBox(walls: readonly DrawnWall[], box: Segment): DrawnWall[] {
  return walls.filter((wall) => meetsBox(wall, box));
}

/** Where the end of a door or a window goes: on the wall under the pointer, which may lie anywhere on the grid. */
export function onWall(walls: readonly DrawnWall[], pointer: Point, snapped: Point): Point {
  const wall = wallNear(walls, pointer);
  return wall ? tidied(nearestPointOn(wall, snapped)) : snapped;
}

/** Takes out of the walls what a segment lies along. A wall with no id has yet to be drawn. */
function clearing(walls: readonly (Segment & WallKind & { id?: string })[], segment: Segment): CoreCommand[] {
  const cut = walls.flatMap((wall) => {
    const pieces = remainderOf(wall, segment) ?? (wall.id === undefined ? [wall] : undefined);
    return pieces ? [{ wall, pieces }] : [];
  });
  const ids = cut.flatMap(({ wall }) => wall.id ?? []);
  const kept = cut.flatMap(({ wall, pieces }) =>
    pieces.map(({ from, to }): CoreCommand => ({ type: "wall", from, to, ...kindOf(wall) })),
  );
  return ids.length > 0 ? [{ type: "removeWalls", walls: ids }, ...kept] : kept;
}

/** Draws a segment in place of the walls that it lies along, so that a door drawn on a wall is a way through it. */
export function drawing(walls: readonly DrawnWall[], segment: Segment, kind: WallKind): CoreCommand[] {
  return [...clearing(walls, segment), { type: "wall", ...segment, ...kindOf(kind) }];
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
  const dragged: Point = [wall.from[0] + to[0] - from[0], wall.from[1] + to[1] - from[1]];
  const snapped = snap(dragged);
  // A door or a window stays on the line of its wall, however that slants, until it is pulled well away.
  const onLine = (point: Point): Point => pointAlong(wall, shareAlong(wall, point));
  const isInLine = isSetInWall(walls, wall) && gapBetween(dragged, onLine(dragged)) < reach.wall;
  const start = isInLine ? tidied(onLine(snapped)) : snapped;
  const end = tidied([wall.to[0] + start[0] - wall.from[0], wall.to[1] + start[1] - wall.from[1]]);
  return [{ ...wall, from: start, to: end }];
}

/** Whether it is a door or a window that another wall runs up to. */
function isSetInWall(walls: readonly DrawnWall[], opening: DrawnWall): boolean {
  const isJamb = (wall: DrawnWall): boolean =>
    wall.id !== opening.id && [opening.from, opening.to].some((end) => distanceToSegment(wall, end) < seam);
  return (opening.door || opening.window) && walls.some(isJamb);
}

/** Puts walls where `moved` has them. A door or a window that slides has wall behind it, and a way cut where it lands. */
export function moving(walls: readonly DrawnWall[], changed: readonly DrawnWall[]): CoreCommand[] {
  const edits = changed.map(
    ({ id, from, to }): CoreCommand =>
      gapBetween(from, to) > 0 ? { type: "editWall", wall: id, from, to } : { type: "removeWalls", walls: [id] },
  );
  const [after, second] = changed;
  const before = walls.find(({ id }) => id === after?.id);
  if (!after || !before || second || !(after.door || after.window)) return edits;
  if (gapBetween(before.from, after.from) === 0 || gapBetween(before.to, after.to) === 0) return edits;
  const patch = isSetInWall(walls, before) ? [{ from: before.from, to: before.to, door: false, window: false }] : [];
  return [...edits, ...clearing([...walls.filter((wall) => wall !== before), ...patch], after)];
}
