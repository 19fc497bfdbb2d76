import { outside, type Region, union, without } from "../board/region.ts";
import { onceFor } from "../once-for.ts";
import type { Cloud, Scene } from "../state/records.ts";
import { liveSceneOf, type State, tableOf } from "../state/state.ts";

/** What the party has in sight. */
export interface Sight {
  scene: string;
  squares: Region;
  /** The near side of smoke, which is seen though nothing in it is. */
  smoke: Region;
}

const nowhere: Region = [];
const noSight: Sight = { scene: "", squares: nowhere, smoke: nowhere };

const wholeSight = onceFor((sight: State["sight"]): Sight => {
  const tiles = [...sight.values()];
  return {
    scene: tiles[0]?.scene ?? "",
    squares: union(tiles.map(({ squares }) => squares)),
    smoke: union(tiles.map(({ smoke }) => smoke)),
  };
});

/** What the party sees of a scene just now: nothing, unless the scene is live and goes by the party's sight. */
export function sightOf(state: State, scene = tableOf(state).liveScene): Sight {
  const sight = wholeSight(state.sight);
  return sight.scene === scene ? sight : noSight;
}

const rememberedByScene = onceFor((_tiles: State["remembered"]) => new Map<string, Region>());

/** The squares that the party has had in sight and has since looked away from. */
export function rememberedOf(state: State, scene: string): Region {
  const byScene = rememberedByScene(state.remembered);
  const remembered =
    byScene.get(scene) ??
    union([...state.remembered.values()].filter((tile) => tile.scene === scene).map(({ squares }) => squares));
  byScene.set(scene, remembered);
  return remembered;
}

const withSight = onceFor((remembered: Region) => onceFor(({ squares }: Sight) => union([remembered, squares])));

/** The squares that are in sight, or have been. */
export function exploredOf(state: State, scene: string): Region {
  return withSight(rememberedOf(state, scene))(sightOf(state, scene));
}

const coveredBut = onceFor((scene: Scene) => onceFor((clear: Region) => union([scene.fog, outside(clear, scene)])));

/** The squares of the live scene whose creatures and clouds are kept from players and spectators. */
export function unseenSquares(state: State): Region {
  const scene = liveSceneOf(state);
  return scene.sight === "all" ? scene.fog : coveredBut(scene)(sightOf(state).squares);
}

/** The same for one cloud, since smoke is seen on squares that it keeps out of sight. */
export function squaresHiding(state: State, { smoke }: Cloud): Region {
  const face = smoke ? without(sightOf(state).smoke, liveSceneOf(state).fog) : nowhere;
  return without(unseenSquares(state), face);
}

/** The squares of the live scene whose map, walls, lamps and ground are kept from them too. */
export function unknownSquares(state: State): Region {
  const scene = liveSceneOf(state);
  return scene.sight === "all" ? scene.fog : coveredBut(scene)(exploredOf(state, scene.id));
}
