import type { Ruleset } from "../../engine/ruleset.ts";
import { d20Ruleset } from "../d20/index.ts";
import { d20WeaponSchema } from "../d20/sheet.ts";
import { rollAttack, rules } from "./attacks.ts";
import { type OwnD20, settingsSchema, sheetSchema } from "./game.ts";
import { heal, rest, settle } from "./pools.ts";

const d20 = d20Ruleset(rules);

export const ruleset: Ruleset<OwnD20> = {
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
  styles: [
    {
      name: "Three actions a turn",
      description:
        "Spend them on moving and attacking, each further attack at a penalty. Beat AC by 10 to double the damage. " +
        "Saves can be critical, and flanking counts.",
      settings: {},
    },
    {
      name: "A move and one action",
      description:
        "Move your speed and do one thing. A natural 20 rolls the damage dice twice. " +
        "A save passes or fails, and there is no flanking.",
      settings: {
        actionsPerTurn: 1,
        freeMovement: true,
        attackPenalty: 0,
        criticalOn: "natural-20",
        criticalDoubles: "dice",
        saveDegrees: false,
        flanking: false,
      },
    },
  ],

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
