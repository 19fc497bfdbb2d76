import type { FromPathfinder } from "../d20/pathfinder.ts";
import { lexicon } from "./game.ts";
import { aggravated } from "./index.ts";

export const aggravatedFromPathfinder: FromPathfinder = {
  ruleset: aggravated,
  lexicon,
  types: new Map([["spirit", "spiritual"]]),
  sheetOf: ({ shared, hp }) => ({ health: hp, ...shared }),
  ruling: "HP are Health. Spirit damage is spiritual.",
};
