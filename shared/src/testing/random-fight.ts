import { seededDice } from "../dice/seeded-dice.ts";
import { knownConditions } from "../engine/known-conditions.ts";
import { Fight, gm } from "./fight.ts";
import { defaultSettingsOf, randomPowers, randomUse } from "./random-abilities.ts";
import { randomRemedy } from "./random-remedy.ts";

/** A combatant with this in its id and name is added hidden, and is never revealed or given to a seat. */
export const lurker = "lurker";

const ids = ["a", "b", "c", "d", "e", "f", "7", "__proto__", "constructor", `${lurker}-1`, `${lurker}-2`];
const wallIds = ["w1", "w2", "w3", "w4", "__proto__"];
const sceneIds = ["main", "cellar", "constructor"];
/** A corner of the board, so that the fight is crowded. */
const arena = 9;

/**
 * A command that a table might see next, and the seat that sends it (null for the GM). About a third are refused.
 * `view` is the GM's, `seats` lists seat ids, and `random` is a `Dice`, such as `seededDice(1)`.
 */
export function randomCommand(view, ruleset, seats, random) {
  const draw = new Draw(view, ruleset, seats, random);
  const [prompt] = Object.values(view.prompts);
  if (prompt && draw.chance(90)) return whileWaiting(draw, prompt);
  if (draw.combatants.length < 4 && draw.chance(70)) return { command: newcomer(draw), seat: null };
  const remedy = randomRemedy(draw);
  if (remedy) return remedy;
  if (draw.chance(view.paused ? 5 : 50)) return deedOf(draw);
  if (draw.chance(10)) return talk(draw);
  if (draw.chance(20 * Object.keys(view.requests).length)) {
    return { command: { type: draw.pick(["allow", "allow", "deny"]), request: draw.request() }, seat: null };
  }
  return { command: draw.weighted([...rulings, ...housekeeping])(draw), seat: null };
}

/** Plays a random fight on a local table with two players. `around` is given each command, and a way to send it. */
export function playRandomFight(ruleset, seed, length, around = (send) => send()) {
  const fight = new Fight(ruleset, {}, seed);
  const players = [fight.seat("Ann"), fight.seat("Bob")];
  const seats = players.map(({ seat }) => seat);
  const random = seededDice(seed + 1);
  for (let step = 0; step < length; step++) {
    const isRedone = fight.checkpoint.head.redo && random.roll(3) === 1;
    const { command, seat } = isRedone
      ? { command: { type: "redo" } }
      : randomCommand(fight.view(), ruleset, seats, random);
    const sender = players.find((player) => player.seat === seat) ?? gm;
    around(() => fight.send(command, sender), { fight, players, command, sender });
  }
  return { fight, players };
}

class Draw {
  constructor(view, ruleset, seats, random) {
    Object.assign(this, { view, ruleset, seats, random });
    this.combatants = Object.entries(view.combatants).map(([id, combatant]) => ({ ...combatant, id }));
    const { sample, typical } = ruleset;
    this.models = [
      ...sample.commands.filter(({ type }) => type === "add"),
      { sheet: typical.sheet, weapons: [{ id: "w", ...typical.weapon }] },
    ];
    this.weapons = this.models.flatMap(({ weapons = [] }) => weapons.map(({ spends: _, ...weapon }) => weapon));
  }

  number(from, to) {
    return from + this.random.roll(to - from + 1) - 1;
  }

  chance(percent) {
    return this.random.roll(100) <= percent;
  }

  pick(list) {
    return list.length > 0 ? list[this.random.roll(list.length) - 1] : undefined;
  }

  weighted(rows) {
    return this.pick(rows.flatMap(([weight, value]) => Array(weight).fill(value)));
  }

  some(list, percent) {
    return list.filter(() => this.chance(percent));
  }

  square() {
    return [this.number(0, arena), this.number(0, arena)];
  }

  /** Usually someone on the live scene, and sometimes nobody at all. */
  combatant() {
    const present = this.combatants.filter(({ scene }) => scene === this.view.scene);
    return this.pick(this.chance(90) ? present : this.combatants) ?? { id: "nobody", at: [0, 0], conditions: {} };
  }

  id() {
    return this.combatant().id;
  }

  idInSight() {
    return this.pick(this.combatants.filter(({ id }) => !id.includes(lurker)))?.id ?? "nobody";
  }

  aim() {
    return this.chance(70) ? { target: this.id() } : { at: this.square() };
  }

  area() {
    return this.pick(Object.keys(this.view.areas)) ?? "none";
  }

  request() {
    return this.pick(Object.keys(this.view.requests)) ?? "none";
  }

  /** Low faces, which most dice have, and which make for criticals. */
  rolls() {
    const faces = () => Array.from({ length: 3 }, () => this.number(1, 3));
    return this.chance(25) ? { rolls: { save: faces(), damage: faces() } } : {};
  }
}

/** Usually the answer, and otherwise something that goes on while the table waits. */
function whileWaiting(draw, { actor, ability }) {
  if (draw.chance(20)) {
    const command = draw.pick([
      { type: "undo" },
      { type: "assign", target: draw.idInSight(), controller: draw.pick([null, ...draw.seats]) },
      { type: "answer", actor, ability, answer: draw.pick(["ask", "always", "never"]) },
    ]);
    return { command, seat: null };
  }
  const seat = (draw.chance(60) && !draw.view.paused && draw.view.combatants[actor].controller) || null;
  return { command: { type: "respond", actor, use: draw.chance(70), ...(!seat && draw.rolls()) }, seat };
}

function newcomer(draw) {
  const id = draw.pick(ids.filter((each) => !Object.hasOwn(draw.view.combatants, each))) ?? "a";
  const { sheet, weapons = [], items, size, abilities = [], resources = [] } = draw.pick(draw.models);
  const powers = draw.ruleset.typical.effects && draw.chance(75) ? randomPowers(draw) : undefined;
  const { crew } = draw.ruleset;
  const isLurker = id.includes(lurker);
  return {
    type: "add",
    id,
    name: `Name of ${id}`,
    at: draw.square(),
    size,
    side: draw.pick(["red", "blue"]),
    sheet: crew ? crew.with(sheet, [...new Set([draw.id(), draw.id()])]) : sheet,
    weapons: [...weapons, { ...draw.pick(draw.weapons), id: "spare", ...powers?.spare }],
    abilities: [...abilities, ...(powers?.abilities ?? [])],
    resources: [...resources, ...(powers?.resources ?? [])],
    items,
    ...draw.pick([{}, {}, { light: 3 }, { darkvision: 4 }]),
    hidden: isLurker || draw.chance(10),
    playable: !isLurker && draw.chance(30),
    controller: !isLurker && draw.chance(50) ? draw.pick(draw.seats) : undefined,
    ...(draw.chance(10) && { scene: draw.pick(Object.keys(draw.view.scenes)) }),
  };
}

/** Something that a combatant does, usually on its turn and sent by its own seat. */
function deedOf(draw) {
  const { view, ruleset, seats } = draw;
  const actor = (draw.chance(85) && draw.combatants.find(({ id }) => id === view.turn)) || draw.combatant();
  const own = (ruleset.commands ?? []).map(({ schema }) => [1, () => commandFor(draw, schema, actor)]);
  const command = { ...draw.weighted([...deeds, ...own])(draw, actor), actor: actor.id };
  const seat = draw.chance(5) ? draw.pick(seats) : actor.controller;
  if (seat && draw.chance(70)) return { command: draw.chance(12) ? { type: "ask", command } : command, seat };
  return { command: { ...command, ...draw.rolls(), ...(draw.chance(60) && { force: true }) }, seat: null };
}

const deeds = [
  [10, (draw, { weapons = [] }) => ({ type: "attack", weapon: draw.pick(weapons)?.id ?? "none", ...draw.aim() })],
  [10, randomUse],
  [1, (draw, { conditions }) => ({ type: "escape", condition: draw.pick(Object.keys(conditions)) ?? "prone" })],
  [3, (draw) => ({ type: "move", to: draw.square() })],
  [4, (draw, { at }) => ({ type: "move", path: ramble(draw, at) })],
  [1, (draw, { at }) => ({ type: "move", path: ramble(draw, at).slice(0, 1), careful: true })],
  [8, (draw) => (draw.view.round > 0 ? { type: "endTurn" } : { type: "move", to: draw.square() })],
  [1, (draw) => ({ type: "delay", after: draw.id() })],
  [1, () => ({ type: "act", text: "Looks around" })],
  [1, (draw) => ({ type: "door", wall: draw.pick(wallIds), open: draw.chance(60) })],
  [1, (draw, { items = [] }) => ({ type: "heal", item: draw.pick(items)?.id ?? "none", target: draw.id() })],
];

function ramble(draw, start) {
  let [x, y] = start;
  return Array.from({ length: draw.number(1, 4) }, () => {
    const [dx, dy] = draw.pick([-1, 0, 1].flatMap((a) => [-1, 0, 1].flatMap((b) => (a || b ? [[a, b]] : []))));
    [x, y] = [x + dx, y + dy];
    return [x, y];
  });
}

/** One of a ruleset's own commands, filled in by the names of its fields and by what their schemas accept. */
function commandFor(draw, schema, actor) {
  const target = draw.pick(draw.combatants.filter(({ conditions }) => Object.keys(conditions).length > 0)) ?? actor;
  const words = Object.keys(target.conditions).map((id) => id.split("-").at(-1));
  const byName = { target: target.id, weapon: draw.pick(actor.weapons ?? [])?.id, area: draw.area() };
  const command = { type: schema.shape.type.value };
  for (const [field, shape] of Object.entries(schema.shape)) {
    if (["type", "key", "rolls", "force", "scene"].includes(field)) continue;
    const isWanted = !shape.safeParse(undefined).success || draw.chance(field in byName ? 60 : 35);
    const choices = field in byName ? [byName[field]] : [...words, true, draw.number(1, 3), draw.square()];
    if (isWanted) command[field] = draw.pick(choices.filter((choice) => shape.safeParse(choice).success));
  }
  return command;
}

function talk(draw) {
  const command = draw.pick([
    { type: "chat", text: "Hello", secret: draw.chance(50) },
    { type: "roll", dice: "2d6+1", secret: draw.chance(50) },
    { type: "claim", target: draw.id() },
    condition(draw),
    { type: "deny", request: draw.request() },
  ]);
  return { command, seat: draw.pick([null, ...draw.seats]) };
}

function damage(draw) {
  const { profile } = draw.pick(draw.weapons);
  return { type: "damage", profile, ...draw.aim(), from: draw.square() };
}

function condition(draw) {
  const { ruleset } = draw;
  const { id, conditions } = draw.combatant();
  const held = draw.pick(Object.keys(conditions));
  if (held && draw.chance(50)) return { type: "condition", target: id, name: held, remove: true };
  const name = draw.pick(knownConditions(ruleset, defaultSettingsOf(ruleset))).id;
  return {
    type: "condition",
    target: id,
    name,
    rounds: draw.pick([undefined, 1, 2]),
    value: draw.pick([undefined, 2]),
  };
}

function correction(draw) {
  const { id, pools = { none: 0 } } = draw.combatant();
  const status = draw.pick([undefined, undefined, "up", "down", "dead"]);
  return { type: "set", target: id, pools: { [draw.pick(Object.keys(pools))]: draw.number(0, 20) }, status };
}

function startOrFinish(draw) {
  if (draw.view.round > 0) return { type: draw.chance(12) ? "finish" : "endTurn" };
  const present = draw.combatants.filter(({ scene }) => scene === draw.view.scene).map(({ id }) => id);
  return { type: "start", ...(draw.chance(50) && { order: draw.some(present, 90).reverse() }) };
}

function wall(draw) {
  const kind = draw.pick([
    {},
    { door: true, locked: draw.chance(20), secret: draw.chance(30) },
    { window: true },
    { low: true },
  ]);
  return { type: "wall", id: draw.pick(wallIds), from: draw.square(), to: draw.square(), ...kind };
}

function settings(draw) {
  const flags = { openSheets: draw.chance(30), playerRolls: draw.chance(50) };
  return { type: "settings", settings: { ...flags, diagonals: draw.pick(["alternating", "equal"]) } };
}

function changeOfScene(draw) {
  const scene = draw.pick(sceneIds);
  if (!Object.hasOwn(draw.view.scenes, scene)) return { type: "addScene", id: scene, name: "A scene" };
  return draw.pick([
    { type: "goToScene", scene, at: draw.square() },
    { type: "removeScene", scene },
    { type: "editScene", scene, width: draw.number(arena - 1, 2 * arena), height: draw.number(arena - 1, 2 * arena) },
  ]);
}

function lighting(draw) {
  const boxes = [[draw.square(), draw.square()]];
  return draw.weighted([
    [5, { type: "editScene", sight: draw.chance(85) ? "party" : "all", dark: draw.chance(40), sightRange: 12 }],
    [2, { type: "light", id: draw.pick(wallIds), at: draw.square(), radius: draw.number(1, 5) }],
    [1, { type: "removeLight", light: draw.pick(wallIds) }],
    [2, { type: "ground", difficult: draw.chance(60), boxes }],
    [1, { type: "forget" }],
  ]);
}

/** What the GM may send alone or in a batch. */
const rulings = [
  [8, newcomer],
  [14, damage],
  [14, startOrFinish],
  [4, condition],
  [3, correction],
  [4, wall],
  [8, lighting],
  [1, settings],
  [3, changeOfScene],
  [2, (draw) => ({ type: "remove", target: draw.id() })],
  [2, (draw) => ({ type: draw.pick(["hide", "reveal", "reveal", "study"]), target: draw.idInSight() })],
  [1, (draw) => ({ type: "edit", target: draw.id(), size: draw.number(1, 2), sheet: draw.pick(draw.models).sheet })],
  [3, (draw) => ({ type: "place", target: draw.id(), at: draw.square() })],
  [1, (draw) => ({ type: "shift", targets: [draw.id(), draw.id()], by: [draw.number(-1, 1), draw.number(-1, 1)] })],
  [3, (draw) => ({ type: "heal", target: draw.id(), amount: "2d6", magical: draw.chance(50) })],
  [2, (draw) => ({ type: "rest", length: draw.pick(["short", "long"]) })],
  [2, (draw) => ({ type: "reorder", target: draw.id(), before: draw.pick([null, draw.id()]) })],
  [1, (draw) => ({ type: "leaveOrder", target: draw.id() })],
  [2, (draw) => ({ type: "fog", covered: draw.chance(50), boxes: [[draw.square(), draw.square()]] })],
  [1, (draw) => ({ type: "editWall", wall: draw.pick(wallIds), to: draw.square() })],
  [1, (draw) => ({ type: "removeWalls", walls: [draw.pick(wallIds)] })],
  [1, (draw) => ({ type: "editCloud", area: draw.area(), at: draw.square(), rounds: draw.number(1, 3) })],
  [1, (draw) => ({ type: "removeCloud", area: draw.area() })],
];

const housekeeping = [
  [7, () => ({ type: "undo" })],
  [2, () => ({ type: "redo" })],
  [2, (draw) => ({ type: "pause", paused: draw.chance(20) })],
  [2, (draw) => ({ type: "assign", target: draw.idInSight(), controller: draw.pick([null, ...draw.seats]) })],
  [3, (draw) => ({ type: "batch", commands: [1, 2].map(() => draw.weighted(rulings)(draw)) })],
];
