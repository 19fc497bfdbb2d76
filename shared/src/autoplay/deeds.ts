import { layShape } from "../board/shapes.ts";
import { gap, type Square } from "../board/square.ts";
import { checkUse, findAbility } from "../commands/abilities.ts";
import { attackCostOf, checkWeapon } from "../commands/attacks.ts";
import type { Play } from "../engine/play.ts";
import { checkAbility, layAbility, rangeOf } from "../mechanics/abilities.ts";
import { checkActions, costOf } from "../mechanics/actions.ts";
import type { Aim, AimedLine, Needs } from "../mechanics/aim.ts";
import { checkUsable, findWeapon, isDirected, reachOf } from "../mechanics/attack.ts";
import { caughtIn } from "../mechanics/occupancy.ts";
import { checkSpends } from "../mechanics/resources.ts";
import { isFor } from "../mechanics/sides.ts";
import { type Ability, isAimless, parseArea } from "../protocol/abilities.ts";
import type { CoreCommand } from "../protocol/commands.ts";
import type { Item } from "../protocol/gear.ts";
import { isRefusal } from "../refusal.ts";
import { asks, pastTestsIn } from "../state/asking.ts";
import type { Combatant, Game } from "../state/records.ts";

/** A weapon, an ability or an item, in the terms that they share. */
export interface Deed extends Needs {
  key: string;
  name: string;
  ability?: Ability;
  item?: Item;
  /** `self` and `around` take no aim. A `burst` is centred on its aim, and a `spray` runs out from the user. */
  aim: "self" | "combatant" | "burst" | "spray" | "around";
  radius: number;
  actions: number;
  /** It uses up something besides actions. */
  isLimited: boolean;
  /** It needs the hit that was the actor's last action, so that any other deed or a step would forfeit it. */
  isFollowUp: boolean;
  /** Some other deed can follow only a hit with it. */
  isOpener?: boolean;
  /** How many different creatures it can be aimed at together. */
  spread: number;
  /** It could be used on this target now, range and line apart. Otherwise it must wait for another turn. */
  isReady(target?: Combatant): boolean;
  commandFor(aim: Aim, others?: readonly Combatant[]): CoreCommand;
  /** Whom its area would reach. */
  caught(user: Combatant, aim: Aim, line: AimedLine | undefined): Combatant[];
}

/** All that the actor has the means for, whether or not it has the actions. */
export function deedsOf(play: Play, actor: Combatant): Deed[] {
  const deeds: (Deed | undefined)[] = [
    ...actor.weapons.map((weapon) => weaponDeed(play, actor, weapon)),
    ...actor.abilities.map((ability) => abilityDeed(play, actor, ability)),
    ...actor.items.map((item) => itemDeed(play, actor, item)),
  ];
  return deeds.filter((deed) => deed !== undefined);
}

function needsHit({ lastHit }: Combatant, tests: Ability["if"]): boolean {
  return !!lastHit && !!tests && ["justHit", "hitsInARow"].some((test) => pastTestsIn(tests).has(test));
}

function aimFields({ target, at }: Aim): { target: string } | { at: Square } {
  return target ? { target: target.id } : { at };
}

function weaponDeed(play: Play, actor: Combatant, weapon: Game["weapon"]): Deed | undefined {
  const armed = findWeapon(play, actor, weapon.id);
  if (isRefusal(armed) || checkUsable(play, actor, weapon, undefined)) return undefined;
  if (weapon.spends && checkSpends(play, actor, [weapon.spends])) return undefined;
  const reach = reachOf(play, armed.profile);
  const cost = attackCostOf(play, actor, weapon);
  return {
    key: `weapon ${weapon.id}`,
    name: weapon.name,
    aim: reach.rings.length === 0 ? "combatant" : isDirected(reach) ? "spray" : "burst",
    radius: Math.max(0, ...reach.rings.map(({ shape }) => shape.radius)),
    range: play.ruleset.rangeOf(weapon, armed.profile, play.settings),
    line: reach.throughWalls ? "none" : "sight",
    actions: cost ?? Infinity,
    isLimited: weapon.spends !== undefined,
    isFollowUp: needsHit(actor, weapon.if),
    isOpener: asks(actor, `justHit ${weapon.id}`),
    spread: 1,
    isReady: (target) => !checkWeapon(play, actor, weapon, cost, target),
    commandFor: (aim) => ({ type: "attack", actor: actor.id, weapon: weapon.id, ...aimFields(aim) }),
    caught(user, aim, line) {
      const areas = reach.rings.map(({ shape }) => layShape(shape, line?.from ?? user.at, line?.to ?? aim.at));
      return [...new Set(areas.flatMap((area) => caughtIn(play, area).map(({ combatant }) => combatant)))];
    },
  };
}

function abilityDeed(play: Play, actor: Combatant, ability: Ability): Deed | undefined {
  if (ability.when || ability.manual || isRefusal(findAbility(actor, ability.id)) || checkAbility(play, actor, ability))
    return undefined;
  const { kind, radius = 0 } = parseArea(ability.area) ?? {};
  const aim = kind === "cone" || kind === "line" ? "spray" : (kind ?? (isAimless(ability) ? "self" : "combatant"));
  const command = { type: "use", actor: actor.id, ability: ability.id } as const;
  return {
    key: `ability ${ability.id}`,
    name: ability.name,
    ability,
    aim,
    radius,
    range: aim === "around" ? radius : rangeOf(play, actor, ability),
    line: "sight",
    actions: costOf(play, actor, ability.actions),
    isLimited: ability.spends !== undefined || ability.recharge !== undefined,
    isFollowUp: needsHit(actor, ability.if),
    spread: aim === "combatant" && ability.distinct ? ability.targets : 1,
    isReady(target) {
      if (target && aim === "combatant" && !isFor(ability, actor, target)) return false;
      return !checkUse(play, actor, ability, target ? [{ ...target, target }] : []);
    },
    commandFor(at, others = []) {
      if (aim === "self" || aim === "around") return command;
      const { target } = at;
      if (target && others.length > 0) return { ...command, targets: [target, ...others].map(({ id }) => id) };
      const isRepeated = target && aim === "combatant" && ability.targets > 1 && !ability.distinct;
      if (isRepeated) return { ...command, targets: Array.from({ length: ability.targets }, () => target.id) };
      return { ...command, ...aimFields(at) };
    },
    caught: (user, at, line) => layAbility(play, user, ability, [{ ...at, ...(line && { line }) }]).reached,
  };
}

function itemDeed(play: Play, actor: Combatant, item: Item): Deed | undefined {
  const { id, name, range, uses, pool } = item;
  if (uses === 0) return undefined;
  const actions = costOf(play, actor, item.actions);
  return {
    key: `item ${id}`,
    name,
    item,
    aim: "combatant",
    radius: 0,
    range,
    line: "effect",
    actions,
    isLimited: uses !== undefined,
    isFollowUp: false,
    spread: 1,
    isReady: (target) => !checkActions(play, actor, actions) && (!target || !pool || Object.hasOwn(target.pools, pool)),
    commandFor: ({ target = actor }) => ({ type: "heal", actor: actor.id, item: id, target: target.id }),
    caught: () => [],
  };
}

/**
 * Squares worth aiming an area at: each of the creatures, midway between two that it could catch together, and past
 * one on the far side from whoever is to be spared.
 */
export function squaresToAimAt(deed: Deed, creatures: readonly Combatant[], spared: readonly Combatant[]): Aim[] {
  const squares = new Map<string, Square>(creatures.map(({ at }) => [String(at), at]));
  for (const [index, one] of creatures.entries()) {
    const near = deed.aim === "burst" && spared.find((each) => gap(one, each, "equal") <= deed.radius);
    if (near) {
      const further = deed.radius + 1 - gap(one, near, "equal");
      const past = (axis: 0 | 1): number => one.at[axis] + Math.sign(one.at[axis] - near.at[axis]) * further;
      squares.set(String([past(0), past(1)]), [past(0), past(1)]);
    }
    for (const other of creatures.slice(0, index)) {
      const apart = gap(one, other, "equal");
      if (apart < 2 || apart > 2 * deed.radius) continue;
      const at: Square = [Math.round((one.at[0] + other.at[0]) / 2), Math.round((one.at[1] + other.at[1]) / 2)];
      squares.set(String(at), at);
    }
  }
  return [...squares.values()].map((at) => ({ at, size: 1, target: undefined }));
}
