// Autoplay's tastes. The unit is one creature's full vigour.
import type { ConditionRule, Grant } from "../protocol/steps.ts";
import { asks } from "../state/asking.ts";
import type { Combatant, Condition } from "../state/records.ts";
import type { Effect, Gain } from "./effects.ts";

export const tastes = {
  /** Bringing a foe down, on top of the damage that does it. */
  felling: 0.8,
  raising: 1.2,
  /** Harm to a friend counts this many times over. */
  friendlyFire: 3,
  /** No gain makes up for more harm than this to a friend who is standing. */
  scratch: 0.02,
  /** What is left of a deed's worth when it uses something up. */
  thrift: 0.85,
  /** What a deed gains if it will recharge, or needs the hit just made or a hold that may break: to wait wastes it. */
  haste: 1.5,
  /** What is left of a deed's worth against a foe that it has already been tried on in vain. */
  doubt: 0.1,
  flanking: 1.2,
  throughCover: 0.8,
  inCover: 0.04,
  enteringCloud: 0.25,
  standingInCloud: 0.4,
  /** Walking away from a foe, who may have a reaction. */
  turningAway: 0.04,
  eachSquare: 0.001,
  reloading: 0.12,
  /** A weapon whose hit can be followed up, and a condition on a foe that one of the user's own abilities needs. */
  opener: 1.25,
  settingUp: 0.1,
  /** Less than this is not worth an action. */
  least: 0.004,
} as const;

/** How good it is for the subject's own side. `vigour` is what the subject has now. */
export function benefitOf(effect: Effect, subject: Combatant, vigour: number): number {
  const { losses, damage, raised, gains, cures } = effect;
  let sum = 0;
  for (const loss of losses) {
    // Healing matters more, the nearer its patient is to falling.
    if (loss < 0) sum -= loss * 2 * Math.max(0, 0.7 - vigour);
    else if (loss > 0) sum -= loss >= vigour ? vigour + tastes.felling : loss * (1 + (1 - vigour) / 2);
  }
  const cured = cures.reduce((total, each) => total + each.chance * boonOf(each.rule, each.instance), 0);
  // A closed sheet may hold far more than was guessed, so damage past the guess still counts for something.
  return sum / losses.length - damage / 4 + raised * tastes.raising + worthOfGains(gains, subject) - cured;
}

export function worthOfGains(gains: readonly Gain[], { conditions }: Combatant): number {
  let sum = 0;
  for (const { rule, instance, chance } of gains)
    if (!conditions.some(({ id }) => id === instance.id)) sum += chance * boonOf(rule, instance);
  return sum;
}

export function worthOfSettingUp(gains: readonly Gain[], user: Combatant): number {
  const needed = gains.filter(({ rule }) => asks(user, `gaveTarget ${rule.id}`));
  return tastes.settingUp * Math.max(0, ...needed.map(({ chance }) => chance));
}

/** How good a condition is for its bearer. One that does nothing by itself is taken to ready an ability. */
function boonOf(rule: ConditionRule, { value = 1, timer, turnEnds, profile, source }: Condition): number {
  const rounds = Math.min(3, turnEnds ?? timer?.rounds ?? (rule.fades ? value : 3));
  const points = (rule.grants ?? []).reduce((sum, grant) => sum + pointsOf(grant, value), -(rule.toHit ?? 0));
  const ills = [rule.stopsMoving, rule.blinds, rule.tick, rule.stages, rule.escape, rule.shakeOff, profile];
  const eachRound = points / 50 - ills.filter(Boolean).length / 40 - (rule.stopsActing ? 0.25 : 0);
  return eachRound === 0 && source !== null && timer ? 0.01 : eachRound * rounds;
}

function pointsOf({ to, by = 0, luck, extra }: Grant, value: number): number {
  const amount = by === "value" ? value : by === "-value" ? -value : by;
  const weight = to === "actions" ? 5 : to === "attack" || to === "defence" || to === "damage" ? 1 : 0.3;
  return weight * (amount + (luck === "good" ? 3 : luck === "bad" ? -3 : 0) + (extra ? 3 : 0));
}
