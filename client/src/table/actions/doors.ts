import { isInReach } from "@affray/shared/board/doors";
import { type Footprint, type Square, squaresOf } from "@affray/shared/board/square";
import { distanceToSegment, type Point, type Segment } from "@affray/shared/board/walls";
import { previewMove } from "@affray/shared/preview/rehearsal";
import type { Seen, Table } from "../table.ts";

export interface Door {
  id: string;
  open: boolean;
  parts: Segment[];
}

function doorsWhere(table: Table, isWanted: (parts: Segment[]) => boolean): Door[] {
  return [...table.walls.value]
    .filter(([, { door, scene, parts }]) => door && scene === table.scene.value && isWanted(parts))
    .map(([id, { open, parts }]) => ({ id, open, parts }));
}

/** The doors on this board within `reach` squares of any of the points. */
export function doorsNear(table: Table, points: readonly Point[], reach: number): Door[] {
  return doorsWhere(table, (parts) =>
    parts.some((part) => points.some((point) => distanceToSegment(part, point) <= reach)),
  );
}

/** The doors that a combatant can open or close from where it stands. */
export function doorsInReach(table: Table, combatant: Footprint): Door[] {
  return doorsWhere(table, (parts) => isInReach(parts, combatant));
}

const compass = ["East", "South-east", "South", "South-west", "West", "North-west", "North", "North-east"];

/** Which way a door lies from a combatant, with north at the top of the board. */
export function bearingOf({ parts }: Pick<Door, "parts">, { at, size }: Footprint): string {
  const ends = parts.flatMap(({ from, to }) => [from, to]);
  const offset = (axis: 0 | 1): number =>
    ends.reduce((sum, end) => sum + end[axis], 0) / ends.length - at[axis] - size / 2;
  return compass.at(Math.round((Math.atan2(offset(1), offset(0)) * 4) / Math.PI)) ?? "";
}

/** The square beside a door, near the one that was chosen, to which a combatant has the shortest walk. */
export function approachTo(table: Table, { parts }: Door, { id, size }: Seen, [x, y]: Square): Square | undefined {
  const walks = squaresOf({ at: [x - size, y - size], size: size + 2 })
    .filter((at) => isInReach(parts, { at, size }))
    .map((at) => ({ at, ...previewMove(table.knowledge.value, id, at) }))
    .filter(({ path }) => path.length > 0);
  const offset = ({ at }: { at: Square }): number =>
    Math.min(...parts.map((part) => distanceToSegment(part, [at[0] + size / 2, at[1] + size / 2])));
  return walks.sort((a, b) => a.cost - b.cost || offset(a) - offset(b))[0]?.at;
}
