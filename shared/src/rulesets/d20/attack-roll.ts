import type { Die } from "../../dice/dice.ts";
import type { Passage, Term } from "../../engine/passage.ts";
import type { Attack, AttackResult } from "../../engine/ruleset.ts";
import { say } from "../../visibility/report.ts";
import { Defences } from "./defences.ts";
import type { D20Game, D20Rules } from "./game.ts";
import { hasTag, type Profile, withTag } from "./profile.ts";
import type { D20Settings } from "./settings.ts";

export interface AttackRoll {
  die: Die;
  modifiers: Term[];
}

/** The weapon's profile, with the tag that a nonlethal attack gains. */
export function profileWielded<G extends D20Game>({ profile, nonlethal }: Attack<G>): Profile {
  return nonlethal ? withTag(profile, "nonlethal") : profile;
}

export function modifiersOf<G extends D20Game>(attack: Attack<G>, settings: D20Settings): Term[] {
  const { attacker, weapon, profile, nonlethal, situation, terms } = attack;
  const steps = Math.min(settings.attackPenaltySteps, attacker.spent.attacks);
  const penalty = Math.max(0, settings.attackPenalty - (weapon.agile ? 1 : 0));
  const isPulled = nonlethal && !hasTag(profile, "nonlethal");
  return [
    { label: "bonus", amount: weapon.bonus },
    { label: weapon.agile ? "multiple attacks, agile" : "multiple attacks", amount: -penalty * steps },
    { label: "nonlethal", amount: isPulled ? -settings.nonlethalPenalty : 0 },
    { label: "situation", amount: situation },
    ...terms,
  ];
}

/** By how much the roll beats the subject's AC. */
export function marginOf<G extends D20Game>({ subject }: Passage<G>, { die, modifiers }: AttackRoll): number {
  return modifiers.reduce((sum, { amount }) => sum + amount, die.face) - subject.sheet.ac;
}

export function resultOf(margin: number, criticalMargin: number): AttackResult {
  if (margin < 0) return "miss";
  return margin >= criticalMargin ? "critical" : "hit";
}

interface Verdict {
  roll: AttackRoll;
  result: AttackResult;
  label?: string;
  /** Follows the result in the ledger. */
  remark?: string | undefined;
  house: boolean;
}

/** Writes an attack roll in the ledger and gives its result, which immunity to critical hits can lessen. */
export function settleAttack<G extends D20Game>(
  rules: D20Rules<G>,
  passage: Passage<G>,
  attack: Attack<G>,
  { roll, result, label = "Attack", remark, house }: Verdict,
): AttackResult {
  const immunity =
    result === "critical" && new Defences(rules, passage, profileWielded(attack)).immunityToManner("critical hits");
  passage.test({
    label,
    dice: [roll.die],
    modifiers: roll.modifiers.filter(({ isDefence }) => !isDefence),
    eases: roll.modifiers.filter(({ isDefence }) => isDefence),
    roller: attack.attacker,
    needs: passage.subject.sheet.ac,
    why: "AC",
    outcome: remark ? `${result} (${remark})` : result,
    mark: result === "critical" && !immunity ? "critical" : undefined,
    house,
  });
  if (!immunity) return result;
  passage.note(say`${immunity}: it is an ordinary hit`);
  return "hit";
}

/** Gives the result of a d20's face, when the whole roll beats AC by `margin`. */
export type Judge = (face: number, margin: number) => AttackResult;

/** What a natural 1 and a natural 20 make of each result. */
const naturals = new Map<number, Record<AttackResult, AttackResult>>([
  [1, { miss: "miss", hit: "miss", critical: "hit" }],
  [20, { miss: "hit", hit: "critical", critical: "critical" }],
]);

/** House ruling, after Pathfinder 2e. */
export function byDegrees(criticalMargin: number): Judge {
  return (face, margin) => {
    const byNumbers = resultOf(margin, criticalMargin);
    return naturals.get(face)?.[byNumbers] ?? byNumbers;
  };
}

/** An attack that one d20 decides. */
export function rollSingleAttack<G extends D20Game>(
  rules: D20Rules<G>,
  passage: Passage<G>,
  attack: Attack<G>,
  judge: Judge,
): AttackResult {
  const roll = { die: passage.die("attack", 20), modifiers: modifiersOf(attack, passage.play.settings) };
  const { face } = roll.die;
  const remark = naturals.has(face) ? `natural ${face}` : undefined;
  const result = judge(face, marginOf(passage, roll));
  return settleAttack(rules, passage, attack, { roll, result, remark, house: true });
}
