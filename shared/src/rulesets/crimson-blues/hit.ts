import { diceOf } from "../../dice/expression.ts";
import type { Passage } from "../../engine/passage.ts";
import { afterReactions } from "../../engine/reactions.ts";
import { rollArmourSave, type SaveResult } from "./armour-save.ts";
import { inflictCondition } from "./conditions.ts";
import { applyCritical } from "./criticals.ts";
import { type DamageType, formatType, typeRules, vulnerabilityDice } from "./damage-types.ts";
import type { CrimsonBlues } from "./game.ts";
import { loseChp, loseHp } from "./pools.ts";
import { type DiceGroup, type Effect, groupsOf, modifierConditions } from "./profile.ts";
import { isVehicle } from "./sheet.ts";

interface RolledGroup {
  type: DamageType;
  total: number;
}

/** One hit on one combatant: the save, the damage, the modifiers, the critical. Returns whether it hit the crew. */
export function landHit(passage: Passage<CrimsonBlues>, effect: Effect): boolean {
  const groups = groupsOf(effect);
  const saveable = groups.filter(({ type }) => type !== "DR");
  const isAllSpecial = saveable.every(({ type }) => !typeRules[type].critDamage);
  const save = saveable.length > 0 ? rollArmourSave(passage, effect.pen, isAllSpecial) : "failed";
  if (groups.length === 0 && effect.modifiers.length > 0)
    passage.note("With no damage there is no save", { house: true });
  else if (groups.length > saveable.length) passage.note("Direct damage allows no save");

  dealDamage(passage, save === "saved" ? groups.filter(({ type }) => type === "DR") : groups, save);
  if (save !== "saved") applyModifiers(passage, effect);
  return save === "critical" && applyCritical(passage, saveable);
}

export function enterCloud(passage: Passage<CrimsonBlues>, effect: Effect): void {
  passage.note("A cloud allows no save", { house: true });
  dealDamage(passage, groupsOf(effect), "failed");
  applyModifiers(passage, effect);
}

function dealDamage(passage: Passage<CrimsonBlues>, groups: readonly DiceGroup[], save: SaveResult): void {
  passage.play.workBudget.spend("step", groups.length);
  const rolled = groups.map((group) => ({ type: group.type, total: rollGroup(passage, group) }));
  const toHp = rolled.filter(({ type }) => type !== "CR");
  const toChp = rolled.filter(({ type }) => type === "CR");
  const losses = [
    { groups: toHp, lose: loseHp },
    { groups: toChp, lose: loseChp },
  ]
    .filter(({ groups }) => groups.length > 0)
    .map(({ groups, lose }) => ({ amount: totalAfterArmour(passage, groups, save), lose }));
  const isLost = ({ lose }: (typeof losses)[number]): boolean => lose === loseHp || !isVehicle(passage.subject.sheet);
  const felt = afterReactions(passage, losses.filter(isLost));
  for (const { amount, lose } of [...felt, ...losses.filter((each) => !isLost(each))]) lose(passage, amount);
  if (felt.some(({ amount }) => amount > 0)) for (const { type } of rolled) passage.hurtBy(type);
}

function totalAfterArmour(passage: Passage<CrimsonBlues>, rolled: RolledGroup[], save: SaveResult): number {
  const sum = (groups: RolledGroup[]): number => groups.reduce((total, group) => total + group.total, 0);
  const stopped = save === "halved" ? Math.ceil(sum(rolled.filter(({ type }) => type !== "DR")) / 2) : 0;
  if (stopped > 0) passage.adjust(passage.defence("ARM is 2 over PEN, which halves it", "Armour halves it"), -stopped);
  return sum(rolled) - stopped;
}

function rollGroup(passage: Passage<CrimsonBlues>, { type, count, sides, bonus, divisor }: DiceGroup): number {
  const trait = typeRules[type].vulnerable?.find((each) => passage.subject.sheet.traits.includes(each));
  if (trait) {
    const more = `${formatType(type)} rolls ${vulnerabilityDice} more dice`;
    passage.note(passage.defence(`Against the ${trait} trait, ${more}`, `Vulnerable: ${more}`), {
      house: sides === undefined,
    });
  }
  const dice = diceOf(count + (trait ? vulnerabilityDice : 0), sides ?? passage.play.settings.defaultDie, bonus);
  return passage.roll(formatType(type), dice, { divisor, type }).total;
}

function applyModifiers(passage: Passage<CrimsonBlues>, { modifiers }: Effect): void {
  passage.play.workBudget.spend("step", modifiers.length);
  for (const { code, duration } of modifiers) inflictCondition(passage, modifierConditions[code], duration);
}
