import type { Passage } from "../../engine/passage.ts";
import type { Attack, AttackResult } from "../../engine/ruleset.ts";
import { marginOf, modifiersOf, resultOf, settleAttack } from "../d20/attack-roll.ts";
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

/** What a natural 1 and a natural 20 make of each result. */
const naturals = new Map<number, Record<AttackResult, AttackResult>>([
  [1, { miss: "miss", hit: "miss", critical: "hit" }],
  [20, { miss: "hit", hit: "critical", critical: "critical" }],
]);

/** House ruling, after Pathfinder 2e. */
export function rollAttack(passage: Passage<Aggravated>, attack: Attack<Aggravated>): AttackResult {
  const { settings } = passage.play;
  const roll = { die: passage.die("attack", 20), modifiers: modifiersOf(attack, settings) };
  const byNumbers = resultOf(marginOf(passage, roll), settings.criticalMargin);
  const natural = naturals.get(roll.die.face);
  const remark = natural && `natural ${roll.die.face}`;
  return settleAttack(rules, passage, attack, {
    roll,
    result: natural?.[byNumbers] ?? byNumbers,
    remark,
    house: true,
  });
}
