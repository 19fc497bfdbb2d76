import { rule } from "../engine/command-rule.ts";
import { knownConditions } from "../engine/known-conditions.ts";
import type { Play } from "../engine/play.ts";
import type { ConditionInfo } from "../engine/ruleset.ts";
import { cure, inflict, isCalled } from "../mechanics/conditions.ts";
import { give } from "../mechanics/steps.ts";
import { type CommandOf, commandSchemas } from "../protocol/commands.ts";
import { foremost, isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Combatant, Condition } from "../state/records.ts";
import { both, whoKnowsOf } from "../visibility/audience.ts";
import { nearestHint, slug } from "../wording.ts";

function findCondition({ ruleset, settings }: Play, name: string): ConditionInfo | Refusal {
  const known = knownConditions(ruleset, settings);
  const info = known.find(({ id }) => id === slug(name)) ?? known.find((each) => isCalled(each, name));
  if (info) return info;
  const ids = known.map(({ id }) => id);
  const nearest = nearestHint(slug(name), ids);
  return refuse("invalid", `There is no condition "${name}"${nearest}. More can be added in the settings.`);
}

function seatOf({ intent: { sender } }: Play): string | undefined {
  return sender.role === "player" ? sender.seat : undefined;
}

function nameOfSender({ intent: { sender } }: Play): string {
  return sender.role === "player" ? sender.name : "The GM";
}

const condition = rule(commandSchemas.condition, {
  who: "players",
  run(play, command) {
    const { target, targets: ids = target === undefined ? [] : [target], name } = command;
    if ((target === undefined) === (command.targets === undefined))
      return refuse("invalid", 'A condition is for either a "target" or "targets".');
    const targets = play.findAll(ids);
    const info = findCondition(play, name);
    if (isRefusal(targets)) return foremost(info, targets);
    const anothers = targets.find((each) => !play.senderControls(each));
    if (anothers) return refuse("forbidden", `You do not control ${anothers.name}.`);
    if (command.remove) return removeFrom(play, targets, name, info);
    return isRefusal(info) ? info : giveTo(play, targets, info, command);
  },
});

function giveTo(
  play: Play,
  targets: readonly Combatant[],
  info: ConditionInfo,
  { rounds, value }: CommandOf<"condition">,
): Refusal | undefined {
  const seat = seatOf(play);
  if (seat !== undefined && play.ruleset.conditions?.(play.settings).some(({ id }) => id === info.id))
    return refuse("forbidden", `Only the GM and the rules give ${info.label}.`);
  const details = { rounds, ...(value && { value }), ...(seat !== undefined && { seat }) };
  for (const target of targets) {
    const title = seat === undefined ? "Correction" : "Condition";
    const passage = play.passage(target, { title, source: null, secret: info.secret ?? false });
    play.announce(`${nameOfSender(play)} marks ${target.name}`, passage.visibility, { focus: target.id });
    // A marker, or one of the game's own, has no value unless it is given one.
    if (play.settings.conditions.includes(info)) give(passage, info, details);
    else inflict(passage, info, details);
  }
  return undefined;
}

/** It is taken from those of the targets that have it. One that is no longer in the settings can still be removed. */
function removeFrom(
  play: Play,
  targets: readonly Combatant[],
  name: string,
  info: ConditionInfo | Refusal,
): Refusal | undefined {
  const seat = seatOf(play);
  const bearers = targets.flatMap((target) => {
    const held = target.conditions.filter((each) => isCalled(each, isRefusal(info) ? name : info.id));
    // A known instance goes before a secret one, or its staying would give the secret away.
    const known = held.filter(({ secret }) => !secret);
    const oldest = seat === undefined ? (known[0] ?? held[0]) : (known.find((each) => each.seat === seat) ?? known[0]);
    return oldest ? { target, oldest } : [];
  });
  if (bearers.length === 0) {
    const who = targets.length === 1 ? `${targets[0]?.name} does not have` : "None of them has";
    return isRefusal(info) ? info : refuse("not-found", `${who} ${info.label}.`);
  }
  const imposed = bearers.find(({ oldest }) => seat !== undefined && oldest.seat !== seat);
  if (imposed)
    return refuse("forbidden", `Only the GM can remove that ${imposed.oldest.label}, since you did not give it.`);
  for (const { target, oldest } of bearers) treat(play, target, oldest);
  return undefined;
}

function treat(play: Play, target: Combatant, instance: Condition): void {
  const origin = { source: null, secret: instance.secret };
  const visibility = both(play.whoSees(target), whoKnowsOf(play.state, origin));
  play.announce(`${nameOfSender(play)} treats ${target.name}`, visibility, { focus: target.id });
  const passage = play.passage(target, { title: "Correction", ...origin });
  cure(passage, instance);
  play.ruleset.treat?.(passage, instance);
}

export const conditionRules = [condition];
