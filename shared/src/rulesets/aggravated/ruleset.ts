import type { Ruleset } from "../../engine/ruleset.ts";
import { d20Ruleset } from "../d20/index.ts";
import { d20WeaponSchema } from "../d20/sheet.ts";
import { rollAttack, rules } from "./attacks.ts";
import { type Aggravated, settingsSchema, sheetSchema } from "./game.ts";
import { correct, deathClock, expire, heal, incapacitated, rest, settle } from "./pools.ts";
import { poolsOf } from "./tracks.ts";

export const ruleset: Ruleset<Aggravated> = {
  ...d20Ruleset(rules),
  id: "aggravated",
  name: "Aggravated / Superficial",
  blurb: "The dice decide how deep a wound goes, and the fallen have one round to live.",
  sheetSchema,
  weaponSchema: d20WeaponSchema,
  settingsSchema,
  pools: [
    { id: "health", label: "Health" },
    { id: "superficial", label: "Superficial", within: "health" },
    { id: "aggravated", label: "Aggravated", within: "health" },
  ],
  typical: {
    sheet: { health: 24, ac: 14 },
    weapon: { name: "Pistol", profile: "1d8+2 ballistic", bonus: 6, range: 10 },
    effects: { dc: 15, blast: "4d6 fire", dart: "1d4+1 piercing", venom: "1d6 poison", extra: "1d6 precision" },
  },

  poolsOf,
  vigourOf: ({ health }) => (health ? health.value / health.max : 0),
  conditions: () => [deathClock, incapacitated],

  rollAttack,
  heal,
  rest,
  settle,
  correct,
  expire,
};
