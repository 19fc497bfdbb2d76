import type { WorkBudget } from "../work-budget.ts";
import { doorwayOf } from "./doors.ts";
import type { BoardSize, Diagonals } from "./square.ts";
import { Barriers, type Segment } from "./walls.ts";

export interface WallSegment extends Segment {
  door: boolean;
  /** Stops movement, but not sight or effect. */
  window: boolean;
  open: boolean;
}

export interface WallBarriers {
  toEffect: Barriers;
  toMovement: Barriers;
}

/** All that geometry needs to know of a board. */
export interface Terrain extends BoardSize, WallBarriers {
  diagonals: Diagonals;
  workBudget?: WorkBudget;
}

export function barriersOf(walls: readonly WallSegment[]): WallBarriers {
  const closed = walls.filter(({ open }) => !open);
  const solid = closed.filter(({ window }) => !window);
  const doorways = walls.filter(({ open }) => open).map(doorwayOf);
  const toEffect = new Barriers(solid, doorways);
  return { toEffect, toMovement: solid.length === closed.length ? toEffect : new Barriers(closed, doorways) };
}
