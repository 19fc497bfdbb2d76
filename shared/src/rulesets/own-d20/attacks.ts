import type { Passage } from "../../engine/passage.ts";
import type { Attack, AttackResult } from "../../engine/ruleset.ts";
import { byDegrees, type Judge, rollSingleAttack } from "../d20/attack-roll.ts";
import { immunityOf } from "../d20/defence-lists.ts";
import type { D20Rules, Roll } from "../d20/game.ts";
import type { Part } from "../d20/profile.ts";
import { lexicon, type OwnD20 } from "./game.ts";
import { land } from "./pools.ts";

export const rules: D20Rules<OwnD20> = {
  lexicon,
  borrowsRules: true,
  weaknessesMultiply: true,
  traitDefences: (sheet) => [
    ...immunityOf(sheet, "mental", "mindless"),
    ...immunityOf(sheet, "precision", "amorphous"),
  ],
  critical: (parts, _weapon, { criticalDoubles, criticalMultiplier }) =>
    parts.map((part) =>
      criticalDoubles === "dice" ? withMoreDice(part, criticalMultiplier) : { ...part, factor: criticalMultiplier },
    ),
  land,
};

function withMoreDice(part: Part, times: number): Roll {
  if (part.amount.dice.length === 0) return part;
  const dice = part.amount.dice.map(({ count, sides }) => ({ count: count * times, sides }));
  return { ...part, amount: { ...part.amount, dice }, remark: `critical, dice × ${times}`, house: true };
}

const byNatural20: Judge = (face, margin) => {
  if (face === 20) return "critical";
  return face === 1 || margin < 0 ? "miss" : "hit";
};

export function rollAttack(passage: Passage<OwnD20>, attack: Attack<OwnD20>): AttackResult {
  const { criticalOn, criticalMargin } = passage.play.settings;
  return rollSingleAttack(rules, passage, attack, criticalOn === "margin" ? byDegrees(criticalMargin) : byNatural20);
}
