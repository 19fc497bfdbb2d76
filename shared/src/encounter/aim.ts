import { hasLineOfEffect, hasLineOfSight, type Line, shortestClearLine } from "../board/sight.ts";
import { type Footprint, footprintAt, formatSquare, gap, type Square } from "../board/square.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import { plural } from "../wording.ts";
import { whoKnowsOf } from "./audience.ts";
import { conditionThat } from "./conditions.ts";
import { checkOnBoard, isSheltered } from "./occupancy.ts";
import type { Play } from "./play.ts";
import type { Combatant, Game } from "./records.ts";

/** A creature or a square that something is aimed at. */
export interface Aim<G extends Game = Game> extends Footprint {
  target: Combatant<G> | undefined;
}

export function aimAt<G extends Game>(target: Combatant<G>): Aim<G> {
  return { target, at: target.at, size: target.size };
}

export function checkOneAim({ target, at }: { target?: string; at?: Square }): Refusal | undefined {
  if ((target === undefined) !== (at === undefined)) return undefined;
  return refuse("invalid", 'Aim at either a "target" or a square ("at").');
}

export function findAim<G extends Game>(
  play: Play<G>,
  { target, at }: { target?: string; at?: Square },
): Aim<G> | Refusal {
  if (at) return { target: undefined, ...footprintAt(at) };
  const found = play.find(target ?? "");
  return isRefusal(found) ? found : aimAt(found);
}

export interface Needs {
  range: number;
  /** `sight` applies to a creature; a square needs only line of effect. */
  line: "sight" | "effect" | "none";
}

/** The line along which the actor reaches its aim, or why it cannot. */
export function findLine<G extends Game>(
  play: Play<G>,
  actor: Combatant<G>,
  aim: Aim<G>,
  needs: Needs,
): Line | Refusal {
  const { terrain } = play;
  const { target } = aim;
  const name = target?.name ?? formatSquare(aim.at);
  const range = play.intent.forced ? Infinity : needs.range;
  const away = gap(actor, aim, terrain.diagonals);
  if (away > range)
    return refuse("out-of-range", `${name} is ${plural(away, "square")} away, and the range is ${range}.`);
  const offBoard = target ? undefined : checkOnBoard(play, aim);
  if (offBoard) return offBoard;

  const lineWhere = (isClear: (from: Square, to: Square) => boolean): Line | undefined => {
    const line = shortestClearLine(terrain, actor, aim, isClear);
    return line && line.length <= range ? line : undefined;
  };
  const isWaived = play.intent.forced || needs.line === "none";
  const line = lineWhere((from, to) => isWaived || hasLineOfEffect(terrain, from, to));
  if (!line) return refuse("no-line-of-sight", `A wall is between ${actor.name} and ${name}.`);
  if (isWaived || needs.line === "effect" || !target) return line;

  if (isSheltered(play.state, target) && target.aboard !== actor.aboard) {
    return refuse("no-line-of-sight", `${name} is inside a vehicle.`);
  }
  const smoke = play.clouds().filter((cloud) => cloud.smoke && play.senderSees(whoKnowsOf(play.state, cloud)));
  if (smoke.length === 0 || conditionThat("seenThroughSmoke", target, play.ruleset, play.settings)) return line;
  const regions = smoke.map(({ squares }) => squares);
  const sightLine = lineWhere((from, to) => hasLineOfSight(terrain, regions, from, to));
  return sightLine ?? refuse("no-line-of-sight", `Smoke hides ${name} from ${actor.name}.`);
}
