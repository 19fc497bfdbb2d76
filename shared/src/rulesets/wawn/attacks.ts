import type { Passage } from "../../engine/passage.ts";
import type { Attack, AttackResult } from "../../engine/ruleset.ts";
import type { Combatant } from "../../state/records.ts";
import { type AttackRoll, marginOf, modifiersOf, settleAttack } from "../d20/attack-roll.ts";
import type { D20Rules, Roll } from "../d20/game.ts";
import { hasTag, type Part } from "../d20/profile.ts";
import { land, tick } from "./damage.ts";
import { lexicon, type Wawn } from "./game.ts";

export const rules: D20Rules<Wawn> = {
  lexicon,
  borrowsRules: true,
  bypassOf({ sheetShared }, profile) {
    if (hasTag(profile, "true")) return { of: "everything", why: "nothing changes true damage" };
    if (sheetShared || !hasTag(profile, "silent")) return undefined;
    return { of: "defences", why: "the damage is silent and the sheet is not shared" };
  },
  passesWalls: ({ type }, profile) => type === "sonic" && !hasTag(profile, "blockable"),
  isSecret: (profile) => hasTag(profile, "silent"),
  critical: (parts, weapon, settings) =>
    parts.map((part) =>
      part.kind === "precision" ? part : rolledAgain(part, weapon.critMultiplier ?? settings.critMultiplier),
    ),
  land,
  tick,
};

function rolledAgain(part: Part, times: number): Roll {
  const dice = Array.from({ length: times }, () => part.amount.dice).flat();
  return { ...part, amount: { dice, bonus: part.amount.bonus * times }, remark: `critical, × ${times}`, house: true };
}

/** House ruling, after Pathfinder 1e. */
export function rollAttack(passage: Passage<Wawn>, attack: Attack<Wawn>): AttackResult {
  if (hasTag(attack.profile, "true")) {
    passage.note("True damage hits without a roll");
    return "hit";
  }
  const { settings } = passage.play;
  const modifiers = modifiersOf(attack, settings);
  const judge = (roll: AttackRoll, label: string, hit: AttackResult, miss: AttackResult): AttackResult => {
    const { face } = roll.die;
    const isNatural = face === 1 || face === 20;
    const result = (isNatural ? face === 20 : marginOf(passage, roll) >= 0) ? hit : miss;
    const remark = isNatural ? `natural ${face}` : undefined;
    return settleAttack(rules, passage, attack, { roll, label, result, remark, house: true });
  };
  const die = passage.die("attack", 20);
  const result = judge({ die, modifiers }, "Attack", "hit", "miss");
  if (result === "miss" || die.face < (attack.weapon.critRange ?? settings.critRange)) return result;
  return judge({ die: passage.die("confirm", 20), modifiers }, "Confirming a critical", "critical", "hit");
}

/** House ruling: one action buys a turn's first attack, and a second buys all the others. */
export function attackCostOf({ sheet, spent }: Combatant<Wawn>): number | null {
  if (spent.attacks >= sheet.attacks) return null;
  return spent.attacks < 2 ? 1 : 0;
}
