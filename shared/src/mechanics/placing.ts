// Where a creature goes when nobody has named its square.
import { type Ground, nearestFree } from "../board/free-place.ts";
import { covers, outside, type Region, union, without } from "../board/region.ts";
import { type Footprint, isOnBoard, type Square, squaresOf } from "../board/square.ts";
import type { Terrain } from "../board/terrain.ts";
import { isPlayers } from "../protocol/helper-seats.ts";
import type { SceneView } from "../protocol/view.ts";
import type { Combatant } from "../state/records.ts";
import { required, type State, terrainOf } from "../state/state.ts";
import { isPartys } from "../visibility/audience.ts";
import { exploredOf, sightOf } from "../visibility/covered-squares.ts";
import { FieldsOfView } from "../visibility/fields-of-view.ts";
import type { WorkBudget } from "../work-budget.ts";

export type Placed = Footprint & Pick<Combatant, "side" | "controller" | "playable" | "hidden" | "status">;

/** A board, with the party's sight if it goes by that. */
export interface Site extends Ground {
  partySight?: {
    inSight: Region;
    explored: Region;
    /** All that would be seen from there in good light. */
    viewFrom(place: Footprint): Region;
  };
}

export function siteOf(terrain: Terrain, scene: Pick<SceneView, "sightRange" | "inSight" | "explored">): Site {
  const { sightRange, inSight, explored } = scene;
  if (!inSight || !explored) return terrain;
  const fields = new FieldsOfView(terrain);
  const viewFrom = (place: Footprint): Region => union(squaresOf(place).map((at) => fields.from(at, sightRange).clear));
  return { ...terrain, partySight: { inSight, explored, viewFrom } };
}

export function siteIn(state: State, scene: string, workBudget: WorkBudget): Site {
  const { sight, sightRange } = required(state.scenes, scene);
  const terrain = terrainOf(state, scene, workBudget);
  if (sight === "all") return terrain;
  return siteOf(terrain, { sightRange, inSight: sightOf(state, scene).squares, explored: exploredOf(state, scene) });
}

/** Those whom a new character may join: the players' own or, while there are none, the free characters. */
export function partyAmong(standing: readonly Placed[]): Placed[] {
  const living = standing.filter((each) => isPartys(each) && each.status !== "dead");
  const played = living.filter(({ controller }) => isPlayers(controller));
  return played.length > 0 ? played : living.filter(({ hidden }) => !hidden);
}

/** The nearest free place in the first of the regions that has one. */
export function firstWithRoom(
  site: Site,
  taken: readonly Placed[],
  wish: Footprint,
  regions: Region[],
): Square | undefined {
  for (const region of regions) {
    const at = region.length > 0 && nearestFree(site, taken, wish, (place) => covers(region, place));
    if (at) return at;
  }
  return undefined;
}

/**
 * A character is an eye, or will be, so it keeps to ground that the party knows. Where that has no room, as in the
 * dark, it keeps within view of the square that it was sent to.
 */
export function placeBeside(site: Site, taken: readonly Placed[], wish: Footprint): Square | undefined {
  const { partySight: sight } = site;
  const spot = { at: wish.at, size: 1 };
  if (!sight || !isOnBoard(spot, site)) return nearestFree(site, taken, wish);
  const known = [sight.inSight, sight.explored].filter((region) => covers(region, spot));
  return firstWithRoom(site, taken, wish, [...known, sight.viewFrom(spot)]);
}

/** With no party to join, a character starts on explored ground if there is any, and where it sees nobody if it can. */
export function placeFirst(site: Site, taken: readonly Placed[], wish: Footprint): Square | undefined {
  const { partySight: sight } = site;
  if (!sight) return nearestFree(site, taken, wish);
  const watched = union(taken.filter((each) => !isPartys(each)).map(sight.viewFrom));
  const regions = [without(sight.explored, watched), sight.explored, outside(watched, site)];
  return firstWithRoom(site, taken, wish, regions) ?? nearestFree(site, taken, wish);
}

/** Where a foe is best put: out of the party's line of sight or, failing that, in the dark. */
export function hidingPlaces(site: Site, party: readonly Placed[]): Region[] {
  const { partySight: sight } = site;
  const seen = sight ? [union([sight.inSight, ...party.map(sight.viewFrom)]), sight.inSight] : [];
  return seen.map((region) => outside(region, site));
}
