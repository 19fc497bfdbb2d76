import { union, without } from "../board/region.ts";
import { patchedBarriersOf, type Terrain, type WallBarriers, type WallSegment } from "../board/terrain.ts";
import { boxesMeet, type Segment } from "../board/walls.ts";
import type { Play } from "../engine/play.ts";
import { limits } from "../limits.ts";
import { onceFor } from "../once-for.ts";
import { isSameJson } from "../protocol/plain-json.ts";
import type { Wall } from "../state/records.ts";
import { difficultClouds, type State, terrainOf } from "../state/state.ts";
import { gmOnly } from "../visibility/audience.ts";
import { squaresHiding, unknownSquares, unseenSquares } from "../visibility/covered-squares.ts";
import { isInSight, knownWall, movedDoors, wallsNear } from "../visibility/known-walls.ts";
import { WorkBudget } from "../work-budget.ts";

// A command is planned, and perhaps refused, on the known terrain. What is unknown can only cut it short.

function knowsAll(play: Play): boolean {
  return play.senderSees(gmOnly) || unseenSquares(play.state).length === 0;
}

const charged = new WeakSet<Play>();

/** The board with just the parts of walls, and the ground, that the sender has been shown. */
export function knownTerrain(play: Play): Terrain {
  if (play.senderSees(gmOnly)) return play.terrain;
  play.draft.seal("walls");
  const { state, scene, workBudget } = play;
  // Charged once, as the most that it could take, since the true figure would count unknown walls.
  if (!charged.has(play)) workBudget.spend("squareVisited", limits.foggedWallSquares);
  charged.add(play);
  if (knowsAll(play)) return { ...terrainOf(state, scene.id), workBudget };
  const { width, height } = scene;
  const clouds = difficultClouds(state, scene.id).map((cloud) => without(cloud.squares, squaresHiding(state, cloud)));
  const difficult = union([without(scene.difficult, unknownSquares(state)), ...clouds]);
  return { width, height, diagonals: play.settings.diagonals, difficult, ...knownBarriers(play), workBudget };
}

const lastKnown = onceFor((_walls: State["walls"]): { knowledge?: unknown; barriers?: WallBarriers } => ({}));

/** Most steps show the party no new wall, and then the last answer still holds. */
function knownBarriers({ state, scene }: Play): WallBarriers {
  const unknown = unknownSquares(state);
  const doorsInSight = movedDoors(state.walls).map((door) => isInSight(state, door));
  const knowledge = [scene.id, scene.width, scene.height, unknown, doorsInSight];
  const last = lastKnown(state.walls);
  if (last.barriers && isSameJson(last.knowledge, knowledge)) return last.barriers;
  // The patches are filled in later, when the draft may have moved on.
  const frozen = { ...state, scenes: new Map(state.scenes), table: new Map(state.table) };
  const partsOf = onceFor((wall: Wall): WallSegment[] => {
    const known = knownWall(frozen, wall);
    if (!known) return [];
    const { door, window, open } = known;
    return known.parts.map(({ from, to }) => ({ from, to, door, window, open, low: wall.low }));
  });
  // A narrow door opens half a square past its ends.
  const wallsIn = (box: Segment): WallSegment[] =>
    wallsNear(frozen, box, 0.5)
      .sort((a, b) => (a.id < b.id ? -1 : 1))
      .flatMap(partsOf)
      .filter((part) => boxesMeet(part, box, 0.5));
  const barriers = patchedBarriersOf(scene, wallsIn);
  Object.assign(last, { knowledge, barriers });
  return barriers;
}

/**
 * The board as it is, or undefined if the sender knows it all.
 * It has a budget of its own, so that a thicket of unknown walls stops a mover or a shot and refuses nothing.
 */
export function trueTerrain(play: Play): Terrain | undefined {
  if (knowsAll(play)) return undefined;
  play.draft.seal("walls");
  return terrainOf(play.state, play.intent.scene, new WorkBudget());
}
