import { distanceToSegment, type Point } from "@affray/shared/board/walls";
import type { Table } from "../table.ts";

/** The doors on this board within `reach` squares of any of the points. */
export function doorsNear(table: Table, points: readonly Point[], reach: number): { id: string; open: boolean }[] {
  return [...table.walls.value]
    .filter(([, { door, scene }]) => door && scene === table.scene.value)
    .filter(([, { parts }]) => parts.some((part) => points.some((point) => distanceToSegment(part, point) <= reach)))
    .map(([id, { open }]) => ({ id, open }));
}
