import { parseDice } from "../../dice/expression.ts";
import type { Passage } from "../../engine/passage.ts";
import type { Play } from "../../engine/play.ts";
import { amend, inflict } from "../../mechanics/conditions.ts";
import type { ConditionRule } from "../../protocol/steps.ts";
import { isRefusal } from "../../refusal.ts";
import type { Combatant, Condition } from "../../state/records.ts";
import type { Duration } from "./bands.ts";
import { houseConditions } from "./condition-rules.ts";
import type { CrimsonBlues } from "./game.ts";
import { loseHp } from "./pools.ts";
import type { Settings } from "./settings.ts";
import { isVehicle } from "./sheet.ts";

/** The rules of a combatant's conditions, once for each instance. */
export function rulesOn({ conditions }: Combatant<CrimsonBlues>, settings: Settings): ConditionRule[] {
  return conditions
    .map(({ id }) => settings.conditions.find((rule) => rule.id === id))
    .filter((rule) => rule !== undefined);
}

export function shrugsOff({ sheet }: Combatant<CrimsonBlues>, id: string, settings: Settings): string | undefined {
  const isSpared = isVehicle(sheet) && settings.conditions.some((rule) => rule.id === id && rule.sparesVehicles);
  return isSpared ? "it does not affect a vehicle" : undefined;
}

/** With no duration it lasts until treated. One that the GM has deleted from the settings is only a marker. */
export function inflictCondition(passage: Passage<CrimsonBlues>, id: string, duration?: Duration, house = false): void {
  const { settings } = passage.play;
  const rule = [...settings.conditions, ...houseConditions].find((each) => each.id === id);
  if (rule) inflict(passage, rule, { rounds: duration && settings.durations[duration], house });
}

export function tickConditions(play: Play<CrimsonBlues>, combatant: Combatant<CrimsonBlues>): void {
  for (const condition of combatant.conditions) {
    const passage = play.passage(combatant, { title: condition.label, source: condition.source, secret: false });
    if (passage.subject.status !== "dead") tick(passage, condition);
  }
}

/** House ruling: so that a burning puddle burns, what would end without ever having ticked ticks once first. */
export function tickBeforeExpiry(passage: Passage<CrimsonBlues>, condition: Condition): void {
  if (!condition.ticked) tick(passage, condition, "It ticks once before it ends");
}

function tick(passage: Passage<CrimsonBlues>, condition: Condition, why?: string): void {
  const text = passage.play.settings.conditions.find(({ id }) => id === condition.id)?.tick;
  const amount = text && parseDice(text);
  if (!amount || isRefusal(amount)) return;
  if (why) passage.note(why, { house: true });
  amend(passage, condition, { ticked: true });
  loseHp(passage, passage.roll(condition.label, amount, { house: true }).total);
}
