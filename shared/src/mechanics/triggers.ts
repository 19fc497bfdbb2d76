// Whether a moment sets off a reaction.
import { gap } from "../board/square.ts";
import type { Play } from "../engine/play.ts";
import { type Ability, isTriggered } from "../protocol/abilities.ts";
import type { Member } from "../protocol/calls.ts";
import type { Combatant } from "../state/records.ts";
import { oldestFirst } from "../state/state.ts";
import { gm, isHidden, playerIn, viewerOf, whoSees } from "../visibility/audience.ts";
import { checkAbility, rangeOf } from "./abilities.ts";
import { holds } from "./ability-tests.ts";
import { hasSightOf } from "./aim.ts";
import { conditionThat } from "./conditions.ts";
import { areAllies, isFor } from "./sides.ts";

export interface Trigger {
  when: NonNullable<Ability["when"]>;
  /** The creature that sets it off. */
  cause: Combatant;
  /** Whom a hit is about to hurt. */
  victim?: Combatant;
  /** What `tag` tests find in that hit. */
  tags?: readonly string[];
}

/** The scene's combatants that have any reaction, in the order of adding. */
export function reactorsIn({ state, intent }: Play): Combatant[] {
  const reactors: Combatant[] = [];
  for (const each of state.combatants.values())
    if (each.abilities.length > 0 && each.scene === intent.scene && each.abilities.some(isTriggered))
      reactors.push(each);
  return oldestFirst(reactors);
}

export function controllerOf({ controller }: Combatant): Member {
  return controller === null ? gm : playerIn(controller);
}

/** A reaction goes by what its own player knows, and the GM's leave for the command does not extend to it. */
export function asController<Result>(play: Play, reactor: Combatant, deed: () => Result): Result {
  const { intent } = play;
  play.intent = { ...intent, sender: controllerOf(reactor), forced: false };
  const result = deed();
  play.intent = intent;
  return result;
}

/** The GM sees all, but the GM's combatants are as unaware of the hidden as anyone's. */
function isAwareOf({ state }: Play, reactor: Combatant, other: Combatant): boolean {
  return reactor.controller === null ? !isHidden(state, other) : viewerOf(controllerOf(reactor))(whoSees(state, other));
}

/** For `goes-down`, the reactor is given as it was while it stood. */
export function isSetOff(play: Play, reactor: Combatant, ability: Ability, trigger: Trigger): boolean {
  if (ability.when !== trigger.when) return false;
  if (reactor.status !== "up" && !(ability.whileDown && reactor.status === "down")) return false;
  if (!ability.free && (!play.inFight || reactor.reacted)) return false;
  const isOwn = trigger.when === "goes-down" || (isOfTurn(trigger.when) && ability.range === 0);
  if (isOwn !== (trigger.cause.id === reactor.id)) return false;
  if (isOwn ? isNeedless(play, reactor, ability) : !reaches(play, reactor, ability, trigger)) return false;

  const target = isOwn && (ability.area || trigger.when === "goes-down") ? undefined : trigger.cause;
  const tags = [...(ability.tags ?? []), ...(trigger.tags ?? [])];
  return asController(
    play,
    reactor,
    () =>
      (ability.free || !conditionThat(play, "stopsReacting", reactor)) &&
      (!target || holds(play, ability.if, { self: reactor, target, tags })) &&
      !checkAbility(play, reactor, { ...ability, tags }, ...(target ? [target] : [])),
  );
}

/** A free one that only heals an unhurt owner. Where wounds can be secret it runs, or its line would tell of them. */
function isNeedless({ ruleset }: Play, { pools, status }: Combatant, { free, area, do: steps }: Ability): boolean {
  if (!free || status !== "up" || area || ruleset.correctInSecret) return false;
  const isFull = ruleset.pools.every(({ id, within }) => within || pools[id]?.value === pools[id]?.max);
  return isFull && steps?.length === 1 && steps.every((step) => "heal" in step && !step.restoration);
}

export function isOfTurn(when: Trigger["when"]): boolean {
  return when === "turn-starts" || when === "turn-ends";
}

function reaches(play: Play, reactor: Combatant, ability: Ability, { when, cause, victim }: Trigger): boolean {
  const isWithin = (other: Combatant, range: number): boolean => gap(reactor, other, play.settings.diagonals) <= range;
  if (!isFor(ability, reactor, cause) || (when === "enemy-moves" && areAllies(reactor, cause))) return false;
  if (when !== "damaged" && !isAwareOf(play, reactor, cause)) return false;
  if (when === "ally-damaged" && victim) {
    if (!areAllies(reactor, victim) || !isAwareOf(play, reactor, victim) || !isWithin(victim, ability.range))
      return false;
  }
  const isNearOnly = when === "enemy-moves" || isOfTurn(when);
  if (isNearOnly && !isWithin(cause, rangeOf(play, reactor, ability))) return false;
  // A riposte is not spent on an archer.
  const onlyStrikes = !ability.grants?.length && ability.do?.every((step) => "strike" in step);
  if (onlyStrikes && !isWithin(cause, rangeOf(play, reactor, { ...ability, range: Infinity }))) return false;
  return hasSightOf(play, reactor, cause);
}

/** Those who could react if the mover left the square that it stands on. */
export function threatsTo(play: Play, mover: Combatant): Combatant[] {
  const trigger = { when: "enemy-moves", cause: mover } as const;
  return reactorsIn(play).filter((reactor) =>
    reactor.abilities.some((each) => (each.free || each.answer !== "never") && isSetOff(play, reactor, each, trigger)),
  );
}
