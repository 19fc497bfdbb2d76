import type { Passage } from "../../engine/passage.ts";
import type { Attack, AttackResult } from "../../engine/ruleset.ts";
import { byDegrees, rollSingleAttack } from "../d20/attack-roll.ts";
import { immunityOf } from "../d20/defence-lists.ts";
import type { D20Rules } from "../d20/game.ts";
import { type Aggravated, lexicon } from "./game.ts";
import { land } from "./pools.ts";

export const rules: D20Rules<Aggravated> = {
  lexicon,
  borrowsRules: true,
  persistentLabels: { bleed: "Bleeding" },
  traitDefences: (sheet) => [
    ...immunityOf(sheet, "mental", "mindless"),
    ...immunityOf(sheet, "precision", "amorphous"),
  ],
  critical: (parts, _weapon, { criticalMultiplier }) => parts.map((part) => ({ ...part, factor: criticalMultiplier })),
  land,
};

export function rollAttack(passage: Passage<Aggravated>, attack: Attack<Aggravated>): AttackResult {
  return rollSingleAttack(rules, passage, attack, byDegrees(passage.play.settings.criticalMargin));
}
