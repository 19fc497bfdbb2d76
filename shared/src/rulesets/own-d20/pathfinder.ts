import type { FromPathfinder } from "../d20/pathfinder.ts";
import { lexicon } from "./game.ts";
import { ownD20 } from "./index.ts";

export const ownD20FromPathfinder: FromPathfinder = {
  ruleset: ownD20,
  lexicon,
  sheetOf: ({ shared, hp }) => ({ hp, ...shared }),
};
