import { xorshift128plus } from "pure-rand/generator/xorshift128plus";
import { findPath, noTravel, travelOver } from "../board/paths.ts";
import { type Region, touches } from "../board/region.ts";
import { type Area, layShape, regionOf } from "../board/shapes.ts";
import { bestLine } from "../board/sight.ts";
import type { Square } from "../board/square.ts";
import { actionsFor, checkUse, escapesOf, findAbility, findAims } from "../commands/abilities.ts";
import { actionRegistryOf } from "../commands/action-registry.ts";
import { attackCostOf, checkWeapon, lineOfDamage } from "../commands/attacks.ts";
import { planWalk, terrainFor } from "../commands/movement.ts";
import { attempt, checkPause } from "../engine/attempt.ts";
import { authorise, fieldOf, readCommand, sceneOf } from "../engine/dispatch.ts";
import { Play, type Setup } from "../engine/play.ts";
import type { Reach } from "../engine/ruleset.ts";
import { checkPrompt } from "../engine/suspension.ts";
import { layAbility, rangeOf } from "../mechanics/abilities.ts";
import {
  actionsLeft,
  allowanceOf,
  checkActions,
  checkCanAct,
  checkCanMove,
  costOf,
  squaresLeft,
} from "../mechanics/actions.ts";
import { type Aim, findAim, findLine } from "../mechanics/aim.ts";
import { findWeapon, reachOf } from "../mechanics/attack.ts";
import { coverOf } from "../mechanics/cover.ts";
import { isNear } from "../mechanics/flanking.ts";
import { caughtIn } from "../mechanics/occupancy.ts";
import { areAllies } from "../mechanics/sides.ts";
import { threatsTo } from "../mechanics/triggers.ts";
import { isAimless } from "../protocol/abilities.ts";
import type { Command, CoreCommand } from "../protocol/commands.ts";
import { foremost, isRefusal, type Refusal } from "../refusal.ts";
import type { Combatant } from "../state/records.ts";
import type { State } from "../state/state.ts";
import { capitalised } from "../wording.ts";
import { type Knowledge, predictState } from "./predicted-table.ts";

/** An attack, the use of an ability, or the GM's `damage`. */
export type StrikeCommand = Extract<CoreCommand, { type: "attack" | "use" | "damage" }>;

export interface MovePreview {
  /** Not counting the start; empty when there is no way. */
  path: Square[];
  cost: number;
  /** The squares of movement left afterwards: below 0 when it is too far, and null outside a fight. */
  left: number | null;
  /** The ids of the clouds that the path runs through. */
  clouds: string[];
  /** The ids of those who could react to it, as far as the viewer knows their sheets. */
  provokes: string[];
  refusal?: Refusal;
}

export interface StrikePreview {
  range?: number;
  line?: { from: Square; to: Square };
  rings: { label: string; squares: Region }[];
  /** An ally is the attacker itself, or on its side. */
  caught: { id: string; ally: boolean }[];
  /** What an attack's target shelters behind: "a low wall", or a name. */
  cover?: string;
  refusal?: Refusal;
}

export interface WeaponPreview {
  id: string;
  range: number;
  explanation: string;
  aimsAtSquare: boolean;
  /** What an attack with it costs; null when there is no attack left. */
  actions: number | null;
  refusal?: Refusal;
}

/** One that is used by command: neither a passive nor a reaction that something sets off. */
export interface AbilityPreview {
  id: string;
  range: number;
  actions: number;
  /** `self` takes no aim. `area` takes a square or a combatant. */
  aim: "self" | "combatant" | "area";
  refusal?: Refusal;
}

export interface EscapePreview {
  condition: string;
  actions: number;
  refusal?: Refusal;
}

export interface TurnPreview {
  actions: number;
  actionsLeft: number;
  speed: number;
  squaresLeft: number;
  /** Why it cannot move, though it can act. */
  held?: Refusal;
  /** The actions that the next attack costs; null when it has no attack left. */
  attackCost: number | null;
  /** An enemy is known to be able to react to its next step, or stands next to it with a closed sheet. */
  isThreatened: boolean;
  weapons: WeaponPreview[];
  abilities: AbilityPreview[];
  /** What each healing item costs. */
  items: { id: string; actions: number }[];
  escapes: EscapePreview[];
  refusal?: Refusal;
}

/** What these act on is in the journal, the request or the prompt, which no view holds. */
const beyondTheView = ["undo", "redo", "allow", "respond"];

export function predictSetup({ ruleset }: Knowledge): Setup {
  // No refusal rests on how fair these are, and the fair ones are much more code for a page to load.
  const generator = xorshift128plus(1);
  const dice = { roll: (sides: number) => 1 + ((generator.next() >>> 0) % sides) };
  return { ruleset, registry: actionRegistryOf(ruleset), dice, seats: new Map() };
}

/** `rehearse`, on a state that is predicted already. Without a `registry`, it knows only the actions on the board. */
export function rehearseOn(
  state: State,
  knowledge: Knowledge,
  command: Command,
  registry = actionRegistryOf(knowledge.ruleset),
): Refusal | undefined {
  const { member } = knowledge;
  // A view lists no seats, so any that is named is taken to exist.
  const seats = [fieldOf(member, "seat"), fieldOf(command, "controller"), fieldOf(command, "to")].filter(
    (seat) => typeof seat === "string",
  );
  const setup = { ...predictSetup(knowledge), registry, seats: new Map(seats.map((seat) => [seat, ""])) };
  // Autoplay is refused just when ending the turn is, and a client need not load it to know that.
  const parsed = readCommand(setup.registry, command.type === "autoplay" ? { ...command, type: "endTurn" } : command);
  if (isRefusal(parsed)) return parsed;
  const play = new Play(setup, state, member, parsed.command.rolls);
  const forbidden = authorise(play, member, parsed);
  return forbidden || beyondTheView.includes(command.type) ? forbidden : attempt(play, member, parsed);
}

/** A play on the scene that the command is about. */
export function stage(state: State, knowledge: Knowledge, command: Command): Play {
  const play = new Play(predictSetup(knowledge), state, knowledge.member);
  const scene = sceneOf(state, knowledge.member, command);
  play.intent = { ...play.intent, forced: command.force === true, ...(state.scenes.has(scene) && { scene }) };
  return play;
}

/** `free` is the squares that an ability lets it walk, in place of its own movement. */
export function previewMove(knowledge: Knowledge, actor: string, to: Square, free?: number): MovePreview {
  const state = predictState(knowledge);
  const play = stage(state, knowledge, { type: "move", actor });
  const mover = state.combatants.get(actor);
  const terrain = mover ? terrainFor(play, mover, play.terrain) : play.terrain;
  const path = (mover && findPath(terrain, mover, to)) ?? [];
  const refusal =
    mover && free !== undefined
      ? foremost(planWalk(play, mover, { to }, free))
      : rehearseOn(state, knowledge, { type: "move", actor, ...(path.length > 0 ? { path } : { to }) });
  if (!mover) return { path, cost: 0, left: null, clouds: [], provokes: [], refusal };
  const { size } = mover;
  const spent = free === undefined ? mover.spent : noTravel;
  const cost = travelOver(terrain, mover, spent, path).squares - spent.squares;
  const most = free ?? (play.inFight ? squaresLeft(allowanceOf(play, mover), mover.spent) : null);
  const left = most === null ? null : most - cost;
  const clouds = play.clouds().filter(({ squares }) => path.some((step) => touches(squares, { at: step, size })));
  const leaves = [mover.at, ...path].slice(0, -1);
  const provokes = [...new Set(leaves.flatMap((at) => threatsTo(play, { ...mover, at }).map(({ id }) => id)))];
  return { path, cost, left, clouds: clouds.map(({ id }) => id), provokes, ...(refusal && { refusal }) };
}

/** Shows what a strike would cover even when it is refused, as for range or a wall. */
export function previewStrike(knowledge: Knowledge, command: StrikeCommand): StrikePreview {
  const state = predictState(knowledge);
  const refusal = rehearseOn(state, knowledge, command);
  const play = stage(state, knowledge, command);
  const { attacker, range, reach, line, areas = [], caught = [] } = layStrike(play, command) ?? {};
  const target = reach && !reach.lands ? caught.find(({ id }) => id === command.target) : undefined;
  const cover = attacker && target && line && coverOf(play, attacker, target, line);
  return {
    ...(cover && { cover: cover.behind }),
    ...(range !== undefined && { range }),
    ...(line && { line: { from: line.from, to: line.to } }),
    rings: areas.map(({ label, area }) => ({ label, squares: regionOf(play.terrain, area) })),
    caught: caught.map((combatant) => ({
      id: combatant.id,
      ally: attacker !== undefined && areAllies(attacker, combatant),
    })),
    ...(refusal && { refusal }),
  };
}

interface Course {
  reach: Reach;
  attacker?: Combatant;
  range?: number;
  line: { from: Square; to: Square };
}

export interface LaidStrike extends Partial<Course> {
  areas: { label: string; area: Area }[];
  caught: Combatant[];
}

/** Where a strike would fall. Undefined when its aim, attacker or profile cannot be made out. */
export function layStrike(play: Play, command: StrikeCommand): LaidStrike | undefined {
  if (command.type === "use") return layUse(play, command);
  const aim = findAim(play, command);
  const course = isRefusal(aim) ? undefined : courseOf(play, command, aim);
  if (!course || isRefusal(aim)) return undefined;
  const { from, to } = course.line;
  const areas = course.reach.rings.map(({ label, shape }) => ({ label, area: layShape(shape, from, to) }));
  const reached = new Set(areas.flatMap(({ area }) => caughtIn(play, area).map(({ combatant }) => combatant.id)));
  const caught = play.combatants().filter(({ id }) => reached.has(id) || id === aim.target?.id);
  return { ...course, areas, caught };
}

function layUse(play: Play, command: Extract<StrikeCommand, { type: "use" }>): LaidStrike | undefined {
  const actor = play.find(command.actor);
  const ability = isRefusal(actor) ? actor : findAbility(actor, command.ability);
  if (isRefusal(actor) || isRefusal(ability)) return undefined;
  const attacker = { ...actor, at: command.to ?? actor.at };
  const aims = findAims(play, attacker, ability, command);
  if (isRefusal(aims)) return undefined;
  const range = rangeOf(play, attacker, ability);
  const aimed = aims.map((aim) => {
    const clear = findLine(play, attacker, aim, { range, line: "sight" });
    return { ...aim, line: isRefusal(clear) ? bestLine(play.terrain, attacker, aim) : clear };
  });
  const { areas, reached } = layAbility(play, attacker, ability, aimed);
  const line = aimed.findLast(({ target }) => target?.id !== actor.id)?.line;
  const rings = areas.map((area) => ({ label: ability.lingers ? "Cloud" : capitalised(area.kind), area }));
  return { attacker, range, ...(line && { line }), areas: rings, caught: [...new Set(reached)] };
}

function courseOf(play: Play, command: Exclude<StrikeCommand, { type: "use" }>, aim: Aim): Course | undefined {
  const { ruleset, settings, terrain } = play;
  if (command.type === "damage") {
    const profile = ruleset.parseProfile(command.profile, settings);
    if (isRefusal(profile)) return undefined;
    const reach = reachOf(play, profile);
    return { reach, line: lineOfDamage(play, aim, reach, command.from) };
  }
  const attacker = play.find(command.actor);
  const armed = isRefusal(attacker) ? attacker : findWeapon(play, attacker, command.weapon);
  if (isRefusal(attacker) || isRefusal(armed)) return undefined;
  const reach = reachOf(play, armed.profile);
  const range = ruleset.rangeOf(armed.weapon, armed.profile, settings);
  const clear = findLine(play, attacker, aim, { range, line: reach.throughWalls ? "none" : "sight" });
  const line = isRefusal(clear) ? bestLine(terrain, attacker, aim, reach.throughWalls) : clear;
  return { reach, attacker, range, line };
}

/** For the action bar: its refusals are those that hold whatever the target. Undefined if the sheet is closed. */
export function turnOf(knowledge: Knowledge, id: string): TurnPreview | undefined {
  const { ruleset, member, view } = knowledge;
  const play = stage(predictState(knowledge), knowledge, { type: "endTurn", actor: id });
  const actor = play.state.combatants.get(id);
  if (!actor || !view.combatants[id]?.sheet) return undefined;
  const { settings } = play;
  const allowance = allowanceOf(play, actor);
  const { actions, speed, attackCost = 1 } = allowance;
  const barred = checkPrompt(play) ?? foremost(checkPause(play, member), play.findActor(id));
  const refusal = checkPrompt(play) ?? foremost(barred, checkCanAct(play, actor));
  const weapons = actor.weapons.flatMap((weapon) => {
    const profile = ruleset.parseProfile(weapon.profile, settings, actor.sheet);
    if (isRefusal(profile)) return [];
    const cost = attackCostOf(play, actor, weapon);
    const objection = refusal ?? checkWeapon(play, actor, weapon, cost);
    return {
      id: weapon.id,
      range: ruleset.rangeOf(weapon, profile, settings),
      explanation: ruleset.explainProfile(profile, settings),
      aimsAtSquare: reachOf(play, profile).rings.length > 0,
      actions: cost,
      ...(objection && { refusal: objection }),
    };
  });
  const held = refusal ? undefined : checkCanMove(play, actor);
  const mayThreaten = (other: Combatant): boolean =>
    other.status === "up" &&
    !view.combatants[other.id]?.sheet &&
    !areAllies(actor, other) &&
    isNear(play, actor, other, 1);
  return {
    actions,
    actionsLeft: actionsLeft(allowance, actor.spent),
    speed,
    squaresLeft: held ? 0 : squaresLeft(allowance, actor.spent),
    ...(held && { held }),
    attackCost,
    isThreatened: play.inFight && (threatsTo(play, actor).length > 0 || play.combatants().some(mayThreaten)),
    weapons,
    abilities: abilitiesOf(play, actor, barred),
    items: actor.items.map((item) => ({ id: item.id, actions: costOf(play, actor, item.actions) })),
    escapes: escapesOf(play, actor).map(({ instance, actions }) => {
      const cost = costOf(play, actor, actions);
      const objection = refusal ?? checkActions(play, actor, cost);
      return { condition: instance.id, actions: cost, ...(objection && { refusal: objection }) };
    }),
    ...(refusal && { refusal }),
  };
}

function abilitiesOf(play: Play, actor: Combatant, refusal: Refusal | undefined): AbilityPreview[] {
  return actor.abilities.flatMap(({ id }) => {
    const ability = findAbility(actor, id);
    if (isRefusal(ability)) return [];
    const objection = refusal ?? checkUse(play, actor, ability);
    return {
      id,
      range: rangeOf(play, actor, ability),
      actions: actionsFor(play, actor, ability),
      aim: isAimless(ability) ? "self" : ability.area ? "area" : "combatant",
      ...(objection && { refusal: objection }),
    };
  });
}
