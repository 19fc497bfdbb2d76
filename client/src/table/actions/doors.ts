import { isInReach } from "@affray/shared/board/doors";
import type { Footprint } from "@affray/shared/board/square";
import { distanceToSegment, type Point, type Segment } from "@affray/shared/board/walls";
import type { Table } from "../table.ts";

interface Door {
  id: string;
  open: boolean;
}

function doorsWhere(table: Table, isWanted: (parts: Segment[]) => boolean): Door[] {
  return [...table.walls.value]
    .filter(([, { door, scene, parts }]) => door && scene === table.scene.value && isWanted(parts))
    .map(([id, { open }]) => ({ id, open }));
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
