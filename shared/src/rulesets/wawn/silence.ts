import type { Passage } from "../../engine/passage.ts";
import { amend, endCondition, endConditions, inflict, instancesOf } from "../../mechanics/conditions.ts";
import { isRefusal } from "../../refusal.ts";
import type { Combatant, Condition } from "../../state/records.ts";
import { averageDamage, isPersistent, outlasts } from "../d20/persistent.ts";
import { formatProfile, type Profile, withoutTags } from "../d20/profile.ts";
import { decay } from "./conditions.ts";
import type { Wawn } from "./game.ts";
import { apparentLevel, changeSilently, type Loss, lower, type PoolId, poolIds, trueLevel } from "./levels.ts";

/** Silent damage never downs. Below 0 it brings decay instead, which not even its dealer is told of. */
export function loseSilently(passage: Passage<Wawn>, id: PoolId, loss: Loss): void {
  const had = trueLevel(passage.subject, id).value;
  changeSilently(passage, id, (level) => lower(level, loss));
  beginDecay(passage, id, had);
}

export function beginDecay(passage: Passage<Wawn>, id: PoolId, had: number): void {
  if (trueLevel(passage.subject, id).value < Math.min(0, had)) inflict(passage, decay[id], { source: null });
}

export function endDecay(passage: Passage<Wawn>): void {
  for (const id of poolIds) {
    const { value, apparent } = trueLevel(passage.subject, id);
    if (value >= 0 || !apparent) endCondition(passage, decay[id].id);
  }
}

export function hasSecrets({ pools, conditions }: Combatant<Wawn>): boolean {
  return Object.values(pools).some(({ apparent }) => apparent) || conditions.some(({ secret }) => secret);
}

/** Makes all the subject's silent damage known. Gives a passage that everyone sees, for what follows from that. */
export function bringToLight(from: Passage<Wawn>): Passage<Wawn> {
  const { play, subject, cause } = from;
  if (!hasSecrets(subject) && !cause.secret) return from;
  const passage = play.passage(subject, "Silent damage");
  passage.note("What it has suffered in silence is now known");
  const amount = poolIds.reduce((sum, id) => sum + apparentLevel(subject, id).value - trueLevel(subject, id).value, 0);
  if (amount > 0) passage.write({ kind: "revealed", amount });
  for (const id of poolIds) {
    const { value, max } = trueLevel(subject, id);
    passage.setPool(id, { value, max });
  }
  endDecay(passage);
  for (const condition of subject.conditions) {
    if (condition.secret && isPersistent(condition)) exposePersistent(passage, condition);
  }
  return passage;
}

/** House ruling: it becomes ordinary persistent damage, and so of two with one type only the higher average stays. */
function exposePersistent(passage: Passage<Wawn>, silent: Condition): void {
  const { ruleset, settings } = passage.play;
  const read = (condition: Condition): Profile | undefined => {
    const profile = ruleset.parseProfile(condition.profile ?? "", settings);
    return isRefusal(profile) ? undefined : profile;
  };
  const rivals = instancesOf(passage.subject, silent.id).filter(({ secret }) => !secret);
  const profile = read(silent);
  if (
    !profile ||
    rivals.some((rival) => outlasts(rival, silent) && averageDamage(read(rival)) >= averageDamage(profile))
  ) {
    endConditions(passage, ({ instance }) => instance === silent.instance, "a known one is at least as strong");
    return;
  }
  const beaten = rivals.filter(
    (rival) => outlasts(silent, rival) && averageDamage(read(rival)) <= averageDamage(profile),
  );
  endConditions(passage, (each) => beaten.includes(each), "a stronger one takes its place");
  const text = formatProfile(withoutTags(profile, ["silent"]));
  // Its source is forgotten, or the ledger would name who dealt it.
  amend(passage, silent, { secret: false, source: null, profile: text });
  passage.write({ kind: "condition", condition: silent.id, label: silent.label, gained: true, why: text, house: true });
}
