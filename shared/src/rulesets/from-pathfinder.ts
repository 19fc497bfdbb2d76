import { aggravatedFromPathfinder } from "./aggravated/pathfinder.ts";
import type { FromPathfinder } from "./d20/pathfinder.ts";
import { ownD20FromPathfinder } from "./own-d20/pathfinder.ts";
import { vitalityFromPathfinder } from "./vitality/pathfinder.ts";
import { wawnFromPathfinder } from "./wawn/pathfinder.ts";

const games = [vitalityFromPathfinder, aggravatedFromPathfinder, wawnFromPathfinder, ownD20FromPathfinder];

/** How a game takes in Pathfinder's creatures, if it does. */
export function fromPathfinder(game: string): FromPathfinder | undefined {
  return games.find(({ ruleset }) => ruleset.id === game);
}
