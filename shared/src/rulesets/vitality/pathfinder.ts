import type { FromPathfinder } from "../d20/pathfinder.ts";
import { lexicon } from "./damage-types.ts";
import { vitality } from "./index.ts";

export const vitalityFromPathfinder: FromPathfinder = {
  ruleset: vitality,
  lexicon,
  sheetOf({ shared, hp, constitution }) {
    const wounds = Math.ceil(hp / 4);
    return { vitality: hp - wounds, wounds, con: constitution, ...shared };
  },
  ruling:
    "A quarter of the HP, rounded up, are Wounds, and the rest Vitality. Mental damage is psychic. Traits such as fey bring their banes.",
};
