import { partsOutsideFog } from "../board/fog.ts";
import type { Region } from "../board/region.ts";
import { barriersOf, type Terrain, type WallBarriers } from "../board/terrain.ts";
import type { Play } from "../engine/play.ts";
import { limits } from "../limits.ts";
import { onceFor } from "../once-for.ts";
import { type State, terrainOf } from "../state/state.ts";
import { gmOnly } from "../visibility/audience.ts";
import { WorkBudget } from "../work-budget.ts";

// A command is planned, and perhaps refused, on the known terrain. What is unknown can only cut it short.

/** The squares of the scene that the sender cannot see. */
export function fogOfSender(play: Play): Region {
  return play.senderSees(gmOnly) ? [] : play.scene.fog;
}

const indexedParts = onceFor((_walls: State["walls"]) => onceFor((_fog: Region) => new Map<string, WallBarriers>()));

/** The board with just the parts of walls that the sender has been shown. */
export function knownTerrain(play: Play): Terrain {
  if (play.senderSees(gmOnly)) return play.terrain;
  play.draft.seal("walls");
  const { state, scene, workBudget } = play;
  // Charged as the most that it could take, since the true figure would count unknown walls.
  workBudget.spend("squareVisited", limits.foggedWallSquares);
  if (scene.fog.length === 0) return { ...terrainOf(state, scene.id), workBudget };
  const byScene = indexedParts(state.walls)(scene.fog);
  const barriers =
    byScene.get(scene.id) ??
    barriersOf(
      [...state.walls.values()]
        .filter((wall) => wall.scene === scene.id)
        .flatMap((wall) => partsOutsideFog(wall, scene.fog, scene).map((part) => ({ ...wall, ...part }))),
    );
  byScene.set(scene.id, barriers);
  return { width: scene.width, height: scene.height, diagonals: play.settings.diagonals, ...barriers, workBudget };
}

/**
 * The board as it is, or undefined if the sender knows it all.
 * It has an effort of its own, so that a thicket of unknown walls stops a mover or a shot and refuses nothing.
 */
export function trueTerrain(play: Play): Terrain | undefined {
  if (fogOfSender(play).length === 0) return undefined;
  play.draft.seal("walls");
  return terrainOf(play.state, play.intent.scene, new WorkBudget());
}
