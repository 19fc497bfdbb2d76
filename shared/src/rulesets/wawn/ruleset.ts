import type { Ruleset } from "../../engine/ruleset.ts";
import { spend } from "../../mechanics/actions.ts";
import { d20Ruleset } from "../d20/index.ts";
import { attackCostOf, rollAttack, rules } from "./attacks.ts";
import { conditions } from "./conditions.ts";
import { settingsSchema, sheetSchema, type Wawn, weaponSchema } from "./game.ts";
import { correct, correctInSecret, reveal, settle } from "./going-down.ts";
import { heal, rest } from "./healing.ts";
import { poolsOf } from "./levels.ts";

const d20 = d20Ruleset(rules);

export const ruleset: Ruleset<Wawn> = {
  ...d20,
  id: "wawn",
  name: "W.A.W.N.",
  blurb: "Health and Psyche, cruel and true damage, and silent wounds that the victim never sees.",
  sheetSchema,
  weaponSchema,
  settingsSchema,
  pools: [
    { id: "health", label: "Health" },
    { id: "psyche", label: "Psyche" },
  ],
  typical: {
    sheet: { health: 30, psyche: 15, ac: 14 },
    weapon: { name: "Longsword", profile: "1d8+3 slashing", bonus: 6, critRange: 19 },
    effects: { dc: 15, blast: "6d6 fire", dart: "1d4+1 force", venom: "1d6 poison", extra: "1d6 precision" },
  },

  poolsOf,
  conditions: () => conditions,
  allowanceOf: (combatant, settings) => ({
    attackCost: attackCostOf(combatant),
    ...d20.allowanceOf(combatant, settings),
  }),

  rollAttack,
  strike(play, blow) {
    d20.strike(play, blow);
    // The core counts attack rolls. An area has none, but here it still uses up one of the turn's attacks.
    if (blow.attack && blow.profile.shape) spend(play, blow.attack.attacker, { attacks: 1 });
  },
  heal,
  rest,
  settle,
  correct,
  correctInSecret,
  reveal,
};
