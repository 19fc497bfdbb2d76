import type { FromPathfinder } from "../d20/pathfinder.ts";
import { lexicon } from "./game.ts";
import { wawn } from "./index.ts";

export const wawnFromPathfinder: FromPathfinder = {
  ruleset: wawn,
  lexicon,
  sheetOf({ shared, hp }) {
    const immunities = shared.immunities.flatMap((each) => (each === "sleep" ? [each, "asleep"] : each));
    return { health: hp, psyche: hp, attacks: 3, ...shared, immunities };
  },
  mostActions: 2,
  ruling:
    "Health and Psyche each equal the HP, and mental damage is psychic. A creature has 3 attacks a turn, and what took 3 actions takes 2.",
};
