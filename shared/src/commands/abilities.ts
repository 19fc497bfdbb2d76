import { overlap, type Square } from "../board/square.ts";
import { rule } from "../engine/command-rule.ts";
import { conditionsOn } from "../engine/known-conditions.ts";
import type { Play } from "../engine/play.ts";
import { type Aimed, checkAbility, performAbility, rangeOf } from "../mechanics/abilities.ts";
import { isLyingDown } from "../mechanics/ability-wording.ts";
import { charge, checkActions, checkCanAct, costOf, spend, unlessForced } from "../mechanics/actions.ts";
import { type Aim, aimAt, findAim, findLine } from "../mechanics/aim.ts";
import { saveAgainst } from "../mechanics/condition-clock.ts";
import { conditionThat, cure, isCalled } from "../mechanics/conditions.ts";
import { isSuccess } from "../mechanics/saves.ts";
import { isFor } from "../mechanics/sides.ts";
import { type Ability, isPassive, isTriggered, parseArea } from "../protocol/abilities.ts";
import { commandSchemas } from "../protocol/commands.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Combatant } from "../state/records.ts";
import { whoControls } from "../visibility/audience.ts";
import { plural } from "../wording.ts";
import { planWalk, walk } from "./movement.ts";

interface Aiming {
  target?: string | undefined;
  targets?: string[] | undefined;
  at?: Square | undefined;
  to?: Square | undefined;
}

export function findAbility(user: Combatant, id: string): Ability | Refusal {
  const ability = user.abilities.find((each) => each.id === id);
  if (!ability) return refuse("not-found", `${user.name} has no such ability.`);
  if (isTriggered(ability))
    return refuse("invalid", `${ability.name} is a reaction, and is offered when its moment comes.`);
  return isPassive(ability) ? refuse("invalid", `${ability.name} always holds, and is not used.`) : ability;
}

export function findAims(play: Play, user: Combatant, ability: Ability, aiming: Aiming): Aim[] | Refusal {
  const { name, who } = ability;
  const { target, targets = target === undefined ? [] : [target], at, to } = aiming;
  const kind = parseArea(ability.area)?.kind;
  if ([target, aiming.targets, at].filter((each) => each !== undefined).length > 1)
    return refuse("invalid", 'Aim at a "target", at "targets" or at a square ("at"), and only one of them.');
  if (to && !ability.move) return refuse("invalid", `${name} has no move.`);
  if (targets.length > ability.targets)
    return refuse("invalid", `${name} takes at most ${plural(ability.targets, "target")}.`);
  if (ability.distinct && new Set(targets).size < targets.length)
    return refuse("invalid", `${name} takes each target only once.`);
  if (kind === "around") return [];
  if (at && !kind) return refuse("invalid", `${name} has no area, so it must be aimed at a combatant.`);

  const found = at ? [findAim(play, { at })] : targets.map((id) => findAim(play, { target: id }));
  const unknown = found.find(isRefusal);
  if (unknown) return unknown;
  const named = found.flatMap((aim) => (isRefusal(aim) ? [] : aim.target?.id === user.id ? aimAt(user) : aim));
  const wrong = (named.length > 0 || kind ? named : [aimAt(user)]).find(
    (aim) => aim.target && !isFor(ability, user, aim.target),
  );
  if (wrong) return refuse("invalid", `${name} is for ${who}, and ${wrong.target?.name} is not one.`);
  const aims = named.length > 0 ? named : [aimAt(user)];
  const isOnItself = (kind === "cone" || kind === "line") && aims.some((aim) => overlap(user, aim));
  return isOnItself ? refuse("invalid", `Aim ${name} away from ${user.name}'s own square.`) : aims;
}

function findLines(play: Play, user: Combatant, ability: Ability, aims: readonly Aim[]): Aimed[] | Refusal {
  const range = rangeOf(play, user, ability);
  const aimed: Aimed[] = [];
  for (const aim of aims) {
    const line = aim.target?.id === user.id ? undefined : findLine(play, user, aim, { range, line: "sight" });
    if (isRefusal(line)) return line;
    aimed.push({ ...aim, ...(line && { line }) });
  }
  return aimed;
}

/** What stops an ability, before its range and its line are looked at. */
export function checkUse(
  play: Play,
  user: Combatant,
  ability: Ability,
  aims: readonly Aim[] = [],
): Refusal | undefined {
  const targets = ability.area ? [] : aims.flatMap(({ target }) => target ?? []);
  return (
    checkAble(play, user, ability) ??
    checkAbility(play, user, ability, ...targets) ??
    checkActions(play, user, actionsFor(play, user, ability))
  );
}

export function actionsFor(play: Play, user: Combatant, { when, actions }: Ability): number {
  return when ? 0 : costOf(play, user, actions);
}

/** A reaction that is used by command needs no turn. */
function checkAble(play: Play, user: Combatant, { when, free }: Ability): Refusal | undefined {
  if (!when) return checkCanAct(play, user);
  const stopper = !free && conditionThat(play, "stopsReacting", user);
  const isSpent = !free && play.inFight && user.reacted;
  return (
    checkCanAct(play, user, true) ||
    (stopper && unlessForced(play, refuse("cannot-act", `${user.name} cannot react: ${stopper.label}.`))) ||
    (isSpent ? unlessForced(play, refuse("no-actions", `${user.name} has used its reaction.`)) : undefined)
  );
}

const use = rule(commandSchemas.use, {
  who: "players",
  run(play, command) {
    const actor = play.findActor(command.actor);
    if (isRefusal(actor)) return actor;
    const ability = findAbility(actor, command.ability);
    if (isRefusal(ability)) return ability;
    const arrived = { ...actor, at: command.to ?? actor.at };
    const aims = findAims(play, arrived, ability, command);
    if (isRefusal(aims)) return aims;
    const unable = checkUse(play, arrived, ability, aims);
    if (unable) return unable;
    const isWalking = command.to && String(command.to) !== String(actor.at);
    const path = isWalking ? planWalk(play, actor, { to: arrived.at }, ability.move) : [];
    if (isRefusal(path)) return path;
    const aimed = findLines(play, arrived, ability, aims);
    if (isRefusal(aimed)) return aimed;

    charge(play, actor, { actions: actionsFor(play, actor, ability) });
    if (ability.when && !ability.free && play.inFight) play.update(actor, { reacted: true });
    if (path.length > 0) {
      walk(play, actor, path, ability.move);
      useAfterWalking(play, play.current(actor), ability, command);
    } else performAbility(play, play.current(actor), ability, aimed, { isReaction: !!ability.when });
    // Its tests could still ask about the hit before it.
    if (actor.lastHit && play.current(actor).lastHit === actor.lastHit) play.update(actor, { lastHit: null });
  },
});

/** House ruling: one whom the walk has left unable to finish loses the actions, and keeps the resources. */
function useAfterWalking(play: Play, user: Combatant, ability: Ability, aiming: Aiming): void {
  const aims = checkCanAct(play, user, !!ability.when) ?? findAims(play, user, ability, aiming);
  const aimed = isRefusal(aims) ? aims : findLines(play, user, ability, aims);
  if (isRefusal(aimed)) play.mention(`${user.name} cannot finish ${ability.name}`, whoControls(user));
  else performAbility(play, user, ability, aimed, { isReaction: !!ability.when });
}

/** The conditions that a combatant knows it has, and may try to escape. */
export function escapesOf(play: Play, bearer: Combatant) {
  return conditionsOn(play, bearer).flatMap(({ rule, instance, isImplied }) =>
    rule.escape && !isImplied && !instance.secret ? { instance, ...rule.escape } : [],
  );
}

const breakFree = rule(commandSchemas.escape, {
  who: "players",
  run(play, command) {
    const actor = play.findActor(command.actor);
    if (isRefusal(actor)) return actor;
    const held = actor.conditions.find((each) => !each.secret && isCalled(each, command.condition));
    if (!held) return refuse("not-found", `${actor.name} has no such condition.`);
    const way = escapesOf(play, actor).find(({ instance }) => instance === held);
    if (!way) return refuse("invalid", `There is no escaping ${held.label}.`);
    const actions = costOf(play, actor, way.actions);
    const refusal = checkCanAct(play, actor) ?? checkActions(play, actor, actions);
    if (refusal) return refusal;

    spend(play, actor, { actions });
    const passage = play.passage(actor, "Escape");
    const isFree = way.save === undefined || isSuccess(saveAgainst(passage, held, way.save, way.dc));
    const [success, failure] = isLyingDown(held.label)
      ? ["stands up", "fails to stand up"]
      : ["gets free", `fails to get free of ${held.label}`];
    play.announce(`${actor.name} ${isFree ? success : failure}`, play.whoSees(actor), { focus: actor.id });
    if (isFree) cure(passage, held);
  },
});

export const abilityRules = [use, breakFree];
