import { diceOf } from "../../dice/expression.ts";
import type { Ruleset } from "../../engine/ruleset.ts";
import { squaresIn } from "./bands.ts";
import { shrugsOff } from "./conditions.ts";
import { addDamage } from "./extra-damage.ts";
import type { CrimsonBlues } from "./game.ts";
import { enterCloud } from "./hit.ts";
import { heal, loseHp, rest, settle } from "./pools.ts";
import { explainProfile, reachOf } from "./profile.ts";
import { parseProfile } from "./profile-parser.ts";
import { settingsSchema } from "./settings.ts";
import { poolsOf, sheetSchema, weaponSchema } from "./sheet.ts";
import { strike } from "./strike.ts";
import { allowanceOf, rollAttack } from "./turn.ts";
import { crew, jamOf, vehicleDamage } from "./vehicles.ts";

export const ruleset: Ruleset<CrimsonBlues> = {
  id: "crimson-blues",
  name: "Crimson Blues",
  blurb: "Rifles, armour saves, grenades, gas and vehicles.",
  sheetSchema,
  weaponSchema,
  settingsSchema,
  pools: [
    { id: "hp", label: "HP" },
    { id: "chp", label: "CHP" },
    { id: "res", label: "RES" },
  ],
  typical: {
    sheet: { hp: 18, chp: 3 },
    weapon: { name: "Rifle", profile: "3d6 DMG | 1 PEN", range: "AR" },
    effects: { dc: 4, blast: "3d6 BURN-DMG", dart: "1d6 DR-DMG", venom: "1d6 CHEM-DMG", extra: "1d6 DMG" },
  },

  modifiedFields: { speed: "mov" },
  poolsOf,
  loreOf: ({ arm, traits }) => ({ arm, traits }),
  crew,
  conditions: () => Object.values(vehicleDamage),
  shrugsOff: (combatant, _id, _settings, rule) => shrugsOff(combatant, rule),

  parseProfile,
  explainProfile,
  addDamage,
  reachOf,
  rangeOf: ({ range }, _profile, settings) => (typeof range === "number" ? range : squaresIn(range, settings)),
  jamOf,

  initiativeOf: ({ sheet }, { initiativeDie }) => diceOf(1, initiativeDie, sheet.initiative),
  allowanceOf,

  rollAttack,
  strike,
  enterCloud,
  drain: loseHp,
  heal,
  rest,
  settle,
};
