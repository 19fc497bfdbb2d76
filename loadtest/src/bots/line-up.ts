import { hasLineOfEffect } from "@affray/shared/board/sight";
import { distance, type Square } from "@affray/shared/board/square";
import { barriersOf, type Terrain } from "@affray/shared/board/terrain";
import { knownConditions } from "@affray/shared/engine/known-conditions";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { type Command, type CommandOf, commandSchemas } from "@affray/shared/protocol/commands";
import { granted } from "@affray/shared/refusal";
import { rulesets } from "@affray/shared/rulesets/index";
import { cycled } from "../load/chance.ts";

/** Each is an attack, or the turn's one move. */
export const actionsPerTurn = 3;
const combatantsPerSide = 6;
/** With the samples' own pools someone would fall every few attacks, and upkeep would crowd out the fight. */
const toughness = 3;

/** What it takes in each game to allow such a turn. The others allow it as they are. */
const houseRules: Record<string, { settings?: Record<string, unknown>; sheet?: Record<string, unknown> }> = {
  "crimson-blues": { settings: { attacksPerTurn: actionsPerTurn } },
  wawn: { settings: { actionsPerTurn }, sheet: { attacks: actionsPerTurn } },
};

export interface Arm {
  id: string;
  range: number;
  hasArea: boolean;
  smokes: boolean;
}

export interface Fighter {
  id: string;
  isHero: boolean;
  /** It stays within a step of this square, so that the fight never drifts apart. */
  post: Square;
  arms: Arm[];
  add: CommandOf<"add">;
}

/** A game's sample fight, filled out to six against six. */
export interface LineUp {
  ruleset: Ruleset;
  settings: Record<string, unknown>;
  scenery: Command[];
  terrain: Terrain;
  fighters: Fighter[];
  /** The conditions that stop a combatant from acting. */
  stoppers: string[];
}

export const lineUps: LineUp[] = rulesets.map(lineUpOf);

function lineUpOf(ruleset: Ruleset): LineUp {
  const { settings: house = {}, sheet: extras } = houseRules[ruleset.id] ?? {};
  const settings = ruleset.settingsSchema.parse(house);
  const commands = ruleset.sample?.commands ?? [];
  const terrain = terrainOf(commands);
  const combatants = commands
    .flatMap((command) => commandSchemas.add.safeParse(command).data ?? [])
    .filter(({ size = 1 }) => size === 1);
  const [heroes, foes] = [
    combatants.filter(({ playable }) => playable),
    combatants.filter(({ playable }) => !playable),
  ];

  function openWeapons(weapons: Record<string, unknown>[]): { fields: Record<string, unknown>; arm: Arm }[] {
    return weapons.map(({ spends: _, onHit: __, ...given }) => {
      // A silent attack is kept from most of the table, so it would send less than any other.
      const fields = { ...given, profile: String(given.profile).replace(/ \| silent$|silent, /, "") };
      const weapon = ruleset.weaponSchema.parse(fields);
      const profile = granted(ruleset.parseProfile(weapon.profile, settings));
      const { rings = [] } = ruleset.reachOf?.(profile, settings) ?? {};
      const range = ruleset.rangeOf(weapon, profile, settings);
      const arm = { id: weapon.id, range, hasArea: rings.length > 0, smokes: /smoke|SMK/.test(weapon.profile) };
      return { fields, arm };
    });
  }
  const armoury = openWeapons(combatants.flatMap(({ weapons = [] }) => weapons));
  const areas = armoury.filter(({ arm }) => arm.hasArea);
  const ranged = armoury.filter(({ arm }) => !arm.hasArea && arm.range >= 8);

  const fighters = postsOn(terrain, cycled(foes, 0).at).map((post, index): Fighter => {
    const isHero = index < combatantsPerSide;
    const model = cycled(isHero ? heroes : foes, index);
    const carried = [cycled(areas, index), cycled(ranged, index), ...openWeapons(model.weapons ?? [])];
    const weapons = [...new Map(carried.map((weapon) => [weapon.arm.id, weapon])).values()];
    const id = `${model.id}-${index + 1}`;
    const sheet = { ...toughened(ruleset, model.sheet), ...extras };
    // The benchmark is of plain attacks, so the fighters have no abilities and their weapons no costs or steps.
    const add = {
      ...model,
      abilities: [],
      resources: [],
      id,
      at: post,
      sheet,
      weapons: weapons.map(({ fields }) => fields),
    };
    return { id, isHero, post, arms: weapons.map(({ arm }) => arm), add };
  });
  const stoppers = knownConditions(ruleset, settings).flatMap(({ id, stopsActing }) => (stopsActing ? [id] : []));
  // Every client must get every entry, or the games would send less than the baselines do.
  const scenery = [...commands.filter(({ type }) => type !== "add"), { type: "editScene", sight: "all" }];
  return { ruleset, settings: house, scenery, terrain, fighters, stoppers };
}

function terrainOf(commands: readonly Command[]): Terrain {
  const walls = commands
    .flatMap((command) => commandSchemas.wall.safeParse(command).data ?? [])
    .map((wall) => ({ door: false, window: false, open: false, low: false, ...wall }));
  const { width = 0, height = 0 } = commandSchemas.editScene.parse(commands.find(({ type }) => type === "editScene"));
  return { width, height, diagonals: "alternating", difficult: [], ...barriersOf(walls) };
}

/** Squares three apart around the centre, from west to east. Those in its sight come before those behind a wall. */
function postsOn(terrain: Terrain, centre: Square): Square[] {
  const squares: Square[] = [];
  for (let x = 1; x < terrain.width - 1; x += 3) for (let y = 1; y < terrain.height - 1; y += 3) squares.push([x, y]);
  const remoteness = (square: Square): number =>
    distance(square, centre, terrain.diagonals) + (hasLineOfEffect(terrain, square, centre) ? 0 : 6);
  return squares
    .sort((a, b) => remoteness(a) - remoteness(b))
    .slice(0, 2 * combatantsPerSide)
    .sort(([a], [b]) => a - b);
}

function toughened({ pools }: Ruleset, sheet: Record<string, unknown>): Record<string, unknown> {
  const raised = pools.flatMap(({ id }) => (typeof sheet[id] === "number" ? [[id, sheet[id] * toughness]] : []));
  return { ...sheet, ...Object.fromEntries(raised) };
}
