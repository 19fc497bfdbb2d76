import { readAmount } from "../dice/expression.ts";
import { conditionsOn } from "../engine/known-conditions.ts";
import type { Passage } from "../engine/passage.ts";
import type { AbilityStep } from "../protocol/steps.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Pools } from "../state/records.ts";

export type HealStep = Extract<AbilityStep, { heal: unknown }>;

export function mend(passage: Passage, { heal, pool, magical = false, restoration = false }: HealStep): void {
  const { play, subject } = passage;
  const dice = readAmount(heal);
  const healing = { pool, magical, restoration };
  if (subject.status === "dead") passage.note("The dead are not healed");
  else if (isRefusal(dice) || (pool !== undefined && !Object.hasOwn(subject.pools, pool)))
    passage.note("It cannot help");
  else if (magical && play.ruleset.spurnsMagic?.(subject)) {
    passage.note(passage.defence("It has void healing, so magic does not heal it", "It is not healed"), {
      house: true,
    });
  } else {
    const { total } = passage.roll("Healing", dice);
    const halver = conditionsOn(play, subject).find(({ rule, instance }) => rule.halvesHealing && !instance.secret);
    const amount = halver ? Math.floor(total / 2) : total;
    if (halver) passage.adjust(`${halver.rule.label} halves it`, amount - total, { house: true });
    play.ruleset.heal(passage, { amount, ...healing });
  }
}

export function checkPool(pools: Pools, pool: string): Refusal | undefined {
  if (Object.hasOwn(pools, pool)) return undefined;
  return refuse("invalid", `There is no pool "${pool}"; use ${Object.keys(pools).join(" or ")}.`);
}
