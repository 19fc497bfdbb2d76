import type { Ruleset } from "../../engine/ruleset.ts";
import { d20Ruleset } from "../d20/index.ts";
import { d20WeaponSchema } from "../d20/sheet.ts";
import { rollAttack, rules } from "./attacks.ts";
import { type OwnD20, settingsSchema, sheetSchema } from "./game.ts";
import { heal, rest, settle } from "./pools.ts";
import { sample } from "./sample.ts";

const d20 = d20Ruleset(rules);

export const ownD20: Ruleset<OwnD20> = {
  ...d20,
  id: "d20",
  name: "Your own d20 game",
  blurb: "Hit points, AC and saves, with the turn, the criticals and the damage types that your group plays by.",
  sheetSchema,
  weaponSchema: d20WeaponSchema,
  settingsSchema,
  pools: [{ id: "hp", label: "HP" }],
  typical: {
    sheet: { hp: 24, ac: 14 },
    weapon: { name: "Longsword", profile: "1d8+3 slashing", bonus: 6 },
    effects: { dc: 15, blast: "6d6 fire", dart: "1d4+1 force", venom: "1d6 poison", extra: "1d6 precision" },
  },
  sample,

  poolsOf: ({ hp }) => ({ hp: { value: hp, max: hp } }),
  allowanceOf: (combatant, settings) => ({
    ...d20.allowanceOf(combatant, settings),
    movingTakesActions: !settings.freeMovement,
    // So that a sheet written for three actions a turn can be played with one.
    highestCost: settings.actionsPerTurn,
  }),

  rollAttack,
  heal,
  rest,
  settle,
};
