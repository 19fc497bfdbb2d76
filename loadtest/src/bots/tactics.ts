import { findPath, noTravel, travelAlong } from "@affray/shared/board/paths";
import type { Region } from "@affray/shared/board/region";
import { hasLineOfSight } from "@affray/shared/board/sight";
import { distance, footprintAt, type Square } from "@affray/shared/board/square";
import type { Dice } from "@affray/shared/dice/dice";
import type { Command } from "@affray/shared/protocol/commands";
import type { CombatantState, RoomState } from "@affray/shared/protocol/room-state";
import { houseConditions } from "@affray/shared/rulesets/crimson-blues/condition-rules";
import { rotated } from "../load/chance.ts";
import type { Fighter, LineUp } from "./line-up.ts";

/** What a bot goes by. It reads the GM's decoded state in place, since building views would load the generator. */
export interface Situation {
  lineUp: LineUp;
  state: RoomState;
  dice: Dice;
}

const longestMove = 3;
const steps = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y): Square => [x, y]));
const hindrances = houseConditions.filter(({ mov }) => mov !== "normal").map(({ id }) => id);

export function nodeOf({ state }: Situation, { id }: Fighter): CombatantState {
  const node = state.combatants.get(id);
  if (!node) throw new Error(`${id} has left the fight.`);
  return node;
}

function squareOf(situation: Situation, fighter: Fighter): Square {
  const { x, y } = nodeOf(situation, fighter);
  return [x, y];
}

/** The dead get no turn, so they are raised at once. The others lie there until their turn comes. */
export function chooseUpkeep(situation: Situation, actor: Fighter): Command | undefined {
  const { fighters, stoppers, ruleset } = situation.lineUp;
  const { status, conditions } = nodeOf(situation, actor);
  const isStopped = status !== "up" || stoppers.some((id) => conditions.has(id));
  const patient = isStopped ? actor : fighters.find((fighter) => nodeOf(situation, fighter).status === "dead");
  if (!patient) return undefined;
  const levels = nodeOf(situation, patient).pools;
  const full = ruleset.pools.flatMap(({ id, within }) =>
    !within && levels?.has(id) ? [[id, levels.get(id)?.max]] : [],
  );
  const commands = [
    { type: "set", target: patient.id, pools: Object.fromEntries(full), status: "up" },
    { type: "rest", target: patient.id, length: "long" },
  ];
  return { type: "batch", commands };
}

export function chooseAttack(situation: Situation, actor: Fighter, withArea: boolean): Command | undefined {
  const { lineUp, state, dice } = situation;
  const { terrain } = lineUp;
  const from = squareOf(situation, actor);
  const smoke: Region[] = [];
  for (const area of state.areas.values()) if (area.smoke) smoke.push(JSON.parse(area.squares));
  // With more than one cloud of smoke, nobody would find a target.
  const arms = rotated(dice, actor.arms).filter((arm) => arm.hasArea === withArea && !(arm.smokes && smoke.length > 0));
  // An area is aimed at a square, which smoke does not hide.
  const screens = withArea ? [] : smoke;
  const enemies = lineUp.fighters.filter(({ isHero }) => isHero !== actor.isHero);
  for (const enemy of rotated(dice, enemies)) {
    const at = squareOf(situation, enemy);
    const away = distance(from, at, terrain.diagonals);
    const arm = arms.find(({ range }) => range >= away);
    if (!arm || nodeOf(situation, enemy).status !== "up" || !hasLineOfSight(terrain, screens, from, at)) continue;
    return { type: "attack", actor: actor.id, weapon: arm.id, ...(withArea ? { at } : { target: enemy.id }) };
  }
  return undefined;
}

export function chooseMove(situation: Situation, actor: Fighter): Command | undefined {
  const { terrain } = situation.lineUp;
  const { conditions } = nodeOf(situation, actor);
  if (hindrances.some((id) => conditions.has(id))) return undefined;
  const from = squareOf(situation, actor);
  for (const [dx, dy] of rotated(situation.dice, steps)) {
    const to: Square = [actor.post[0] + dx, actor.post[1] + dy];
    const path = findPath(terrain, footprintAt(from), to, longestMove);
    if (path?.length && travelAlong(noTravel, from, path, terrain.diagonals).squares <= longestMove) {
      return { type: "move", actor: actor.id, to };
    }
  }
  return undefined;
}
