import type { WorkBudget } from "../work-budget.ts";
import { doorwayOf } from "./doors.ts";
import { PatchIndex } from "./patch-index.ts";
import type { Region } from "./region.ts";
import type { BoardSize, Diagonals } from "./square.ts";
import { Barriers, type Segment, SegmentIndex } from "./walls.ts";

export interface WallSegment extends Segment {
  door: boolean;
  /** Stops movement, but not sight or effect. */
  window: boolean;
  open: boolean;
  /** Stops nothing, but gives cover and slows whoever crosses it. */
  low: boolean;
}

export interface WallBarriers {
  toEffect: Barriers;
  toMovement: Barriers;
  lowWalls: Barriers;
}

/** All that geometry needs to know of a board. */
export interface Terrain extends BoardSize, WallBarriers {
  diagonals: Diagonals;
  /** The squares that cost 1 more to enter. */
  difficult: Region;
  workBudget?: WorkBudget;
}

function sorted(walls: readonly WallSegment[]) {
  const closed = walls.filter(({ open, low }) => !open && !low);
  return {
    closed,
    solid: closed.filter(({ window }) => !window),
    doorways: walls.filter(({ open }) => open).map(doorwayOf),
    low: walls.filter(({ low }) => low),
  };
}

export function barriersOf(walls: readonly WallSegment[]): WallBarriers {
  const { closed, solid, doorways, low } = sorted(walls);
  const ways = new SegmentIndex(doorways);
  const toEffect = new Barriers(solid, ways);
  const toMovement = solid.length === closed.length ? toEffect : new Barriers(closed, ways);
  return { toEffect, toMovement, lowWalls: new Barriers(low) };
}

/** The same, for walls that are worked out only where they are asked for. */
export function patchedBarriersOf(board: BoardSize, wallsIn: (box: Segment) => readonly WallSegment[]): WallBarriers {
  const patches = new Map<string, ReturnType<typeof sorted>>();
  const indexOf = (kind: keyof ReturnType<typeof sorted>) =>
    new PatchIndex(board, (box) => {
      const patch = patches.get(String(box.from)) ?? sorted(wallsIn(box));
      patches.set(String(box.from), patch);
      return patch[kind];
    });
  const ways = indexOf("doorways");
  return {
    toEffect: new Barriers(indexOf("solid"), ways),
    toMovement: new Barriers(indexOf("closed"), ways),
    lowWalls: new Barriers(indexOf("low")),
  };
}
