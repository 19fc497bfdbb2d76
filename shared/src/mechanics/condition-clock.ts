// What conditions do as time passes: at the start and the end of their bearer's turn, and when their source lets go.

import { gap } from "../board/square.ts";
import { readAmount } from "../dice/expression.ts";
import { conditionsOn, type InForce, ruleOf } from "../engine/known-conditions.ts";
import type { Passage } from "../engine/passage.ts";
import type { Play } from "../engine/play.ts";
import type { ConditionRule } from "../protocol/steps.ts";
import { isRefusal } from "../refusal.ts";
import type { Combatant, Condition } from "../state/records.ts";
import { amend, causeOf, endConditions } from "./conditions.ts";
import { type Degree, defaultDc, isSuccess, rollSave } from "./saves.ts";
import { runStage, runSteps, useOfCondition } from "./steps.ts";

/** The instance as it now is, unless an earlier step has ended it or killed its bearer. */
function stillOn(play: Play, bearer: { id: string }, { id, instance }: Condition): Condition | undefined {
  const { status, conditions } = play.current(bearer);
  return status === "dead" ? undefined : conditions.find((each) => each.id === id && each.instance === instance);
}

function end(passage: Passage, { instance }: Condition, why?: string): void {
  endConditions(passage, (each) => each.instance === instance, why);
}

export function runEachTurn(play: Play, bearer: Combatant): void {
  for (const { rule, instance } of conditionsOn(play, play.current(bearer))) {
    if (rule.tick && stillOn(play, bearer, instance)) tick(play.passage(bearer, causeOf(instance)), { rule, instance });
    if (rule.eachTurn && stillOn(play, bearer, instance))
      runSteps(play, rule.eachTurn, useOfCondition(bearer, instance), [bearer]);
  }
}

/** House ruling: so that a burning puddle burns, what would end without ever having ticked ticks once first. */
export function tickBeforeExpiry(passage: Passage, instance: Condition): void {
  const rule = ruleOf(passage.play, instance);
  if (!rule.tick || instance.ticked) return;
  passage.note("It ticks once before it ends", { house: true });
  tick(passage, { rule, instance });
}

function tick(passage: Passage, { rule, instance }: Pick<InForce, "rule" | "instance">): void {
  const amount = readAmount(rule.tick ?? 0);
  if (isRefusal(amount)) return;
  amend(passage, instance, { ticked: true });
  passage.play.ruleset.drain?.(passage, passage.roll(rule.label, amount, { house: true }).total);
}

/** The end of a turn: each condition, oldest first, is saved against, fades, or runs out. */
export function wearOff(play: Play, bearer: Combatant): void {
  for (const borne of play.current(bearer).conditions) {
    const rule = ruleOf(play, borne);
    const act = (deed: (passage: Passage, instance: Condition, rule: ConditionRule) => void): void => {
      const instance = stillOn(play, bearer, borne);
      if (instance) deed(play.passage(bearer, causeOf(instance)), instance, rule);
    };
    if (rule.shakeOff) act(shakeOff);
    if (rule.fades) act(fade);
    if (borne.turnEnds) act(countTurn);
  }
}

export function saveAgainst(passage: Passage, instance: Condition, save: string, dc: number | undefined): Degree {
  const { id, source, secret, tags = [] } = instance;
  const target = source === null ? undefined : passage.play.state.combatants.get(source);
  return rollSave(passage, save, dc ?? instance.dc ?? defaultDc, { target, tags: [id, ...tags], secret });
}

function shakeOff(passage: Passage, instance: Condition, { shakeOff, stages }: ConditionRule): void {
  if (!shakeOff) return;
  const degree = saveAgainst(passage, instance, shakeOff.save, shakeOff.dc);
  const value = Math.min(stages?.length ?? 1, (instance.value ?? 1) + degree.stages);
  if (stages ? value < 1 : isSuccess(degree)) end(passage, instance, "it is shaken off");
  else if (stages) {
    amend(passage, instance, { value });
    passage.note(`${instance.label} is at stage ${value}`);
    runStage(passage, { ...instance, value });
  }
}

function fade(passage: Passage, instance: Condition): void {
  const value = (instance.value ?? 1) - 1;
  if (value < 1) end(passage, instance, "it has faded");
  else {
    amend(passage, instance, { value });
    passage.note(`${instance.label} fades to ${value}`);
  }
}

function countTurn(passage: Passage, instance: Condition): void {
  const { turnEnds = 1 } = instance;
  if (turnEnds > 1) amend(passage, instance, { turnEnds: turnEnds - 1 });
  else end(passage, instance, "its time is up");
}

/** What was given as a turn ended, to last until the next one does, has missed this turn's count. */
export function countEndedTurn(play: Play, bearer: Combatant): void {
  for (const instance of play.current(bearer).conditions)
    if ((instance.turnEnds ?? 0) > 1) countTurn(play.passage(bearer, causeOf(instance)), instance);
}

/** Ends each hold whose source is down, gone or out of reach. It follows every command that moves or hurts anyone. */
export function releaseHolds(play: Play): void {
  const { state, draft } = play;
  if (state.combatants === draft.before.combatants) return;
  for (const bearer of state.combatants.values()) {
    for (const instance of bearer.conditions) {
      const { source, reach } = instance;
      if (source === null || reach === undefined) continue;
      const holder = state.combatants.get(source);
      const isNear = holder?.scene === bearer.scene && gap(holder, bearer, play.settings.diagonals) <= reach;
      if (!isNear || holder.status !== "up") end(play.passage(bearer, causeOf(instance)), instance, "it is let go");
    }
  }
}
