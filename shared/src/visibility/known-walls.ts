import { partsOutsideFog } from "../board/fog.ts";
import type { Region } from "../board/region.ts";
import { type Segment, SegmentIndex } from "../board/walls.ts";
import { onceFor } from "../once-for.ts";
import type { WallView } from "../protocol/view.ts";
import type { Wall } from "../state/records.ts";
import { liveSceneOf, type State, tableOf } from "../state/state.ts";
import { unknownSquares, unseenSquares } from "./covered-squares.ts";

/** A wall as players and spectators know it, if they do. */
export function knownWall(state: State, wall: Wall): WallView | null {
  const { scene, from, to, window, low, secret } = wall;
  const live = liveSceneOf(state);
  if (scene !== live.id) return null;
  const open = seemsOpen(state, wall);
  const door = wall.door && (open || !secret);
  const parts = partsOutsideFog({ from, to, door }, unknownSquares(state), live);
  return parts.length > 0 ? { scene, door, window, open, ...(low && { low }), parts } : null;
}

function seemsOpen(state: State, wall: Wall): boolean {
  return wall.open === wall.lastSeenOpen || isInSight(state, wall) ? wall.open : wall.lastSeenOpen;
}

/** On a scene that does without the party's sight, every door is, though fog may hide it whole. */
export function isInSight(state: State, door: Wall): boolean {
  const live = liveSceneOf(state);
  if (door.scene !== live.id) return false;
  return live.sight === "all" || partsOutsideFog(door, unseenSquares(state), live).length > 0;
}

/** The doors that have been opened or shut since the party last turned away from them. */
export const movedDoors = onceFor((walls: State["walls"]) =>
  [...walls.values()].filter(({ open, lastSeenOpen }) => open !== lastSeenOpen),
);

const indexesOf = onceFor((_walls: State["walls"]) => new Map<string, SegmentIndex<Wall>>());

/** The live scene's walls, known or not, that come within `margin` of the box that has this diagonal. */
export function wallsNear(state: State, box: Segment, margin: number): Wall[] {
  const [byScene, { liveScene }] = [indexesOf(state.walls), tableOf(state)];
  const index =
    byScene.get(liveScene) ?? new SegmentIndex([...state.walls.values()].filter(({ scene }) => scene === liveScene));
  byScene.set(liveScene, index);
  return index.near(box, margin);
}

/** The walls that may be seen from one of these squares: a wall can block the way out from within the next square. */
export function wallsAround(state: State, squares: Region): Wall[] {
  return squares.flatMap(([y, first, last]) => wallsNear(state, { from: [first, y], to: [last + 1, y + 1] }, 1));
}
