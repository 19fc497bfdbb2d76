import type { Ruleset } from "../../engine/ruleset.ts";
import { d20Ruleset } from "../d20/index.ts";
import { rollAttack, rules } from "./attacks.ts";
import { banesOf, checkBane } from "./banes.ts";
import { conditions } from "./conditions.ts";
import { counter } from "./counter.ts";
import { type SecretWars, settingsSchema, sheetSchema, weaponSchema } from "./game.ts";
import { correct, heal, poolsOf, regenerate, rest, settle, treat, vigourOf } from "./pools.ts";

const d20 = d20Ruleset(rules);

export const ruleset: Ruleset<SecretWars> = {
  ...d20,
  id: "vitality",
  name: "Secret Wars",
  blurb: "Vitality and Wounds, opposing energies, and metals that monsters fear.",
  sheetSchema,
  weaponSchema,
  settingsSchema,
  pools: [
    { id: "vitality", label: "Vitality" },
    { id: "wounds", label: "Wounds" },
  ],
  typical: {
    sheet: { vitality: 24, wounds: 12, ac: 14 },
    weapon: { name: "Pistol", profile: "2d6 ballistic", bonus: 6, range: 10 },
    effects: { dc: 17, blast: "6d6 fire", dart: "1d4+1 force", venom: "1d6 poison", extra: "1d6 precision" },
  },
  commands: [...d20.commands, counter],

  poolsOf,
  vigourOf,
  checkSheet: (sheet, settings) => d20.checkSheet(sheet, settings) ?? checkBane(sheet, settings),
  loreOf(sheet) {
    const [bane] = banesOf(sheet);
    return { ...d20.loreOf(sheet), ...(bane && { bane }), regeneration: sheet.regeneration };
  },
  conditions: () => Object.values(conditions),
  cautionFor: ({ parts }, { isPlayers }) =>
    isPlayers && parts.some(({ type }) => type === "corruption")
      ? "Corruption is for demons, outsiders and their cults. Players do not usually have it."
      : undefined,

  rollAttack,
  heal,
  rest,
  settle,
  correct,
  treat,
  startTurn(play, combatant) {
    regenerate(play, combatant);
    d20.startTurn(play, combatant);
  },
};
