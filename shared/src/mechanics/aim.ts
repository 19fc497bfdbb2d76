import { without } from "../board/region.ts";
import {
  bestLine,
  hasLineOfEffect,
  hasLineOfSight,
  type Line,
  lastSquareReached,
  linesBetween,
} from "../board/sight.ts";
import { type Footprint, footprintAt, formatSquare, gap, type Square } from "../board/square.ts";
import type { Play } from "../engine/play.ts";
import { onceFor } from "../once-for.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Cloud, Combatant, Game } from "../state/records.ts";
import { terrainOf } from "../state/state.ts";
import { gmOnly, whoKnowsOf } from "../visibility/audience.ts";
import { squaresHiding } from "../visibility/covered-squares.ts";
import { plural } from "../wording.ts";
import { WorkBudget } from "../work-budget.ts";
import { spend, unlessForced } from "./actions.ts";
import { conditionThat } from "./conditions.ts";
import { knownTerrain, trueTerrain } from "./known-terrain.ts";
import { checkOnBoard, isSheltered } from "./occupancy.ts";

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

export interface AimedLine extends Line {
  /** Where it ends, if a wall or smoke that the sender did not know of keeps it from its aim. */
  stop?: Square;
}

/** The line along which the actor tries to reach its aim, or why the sender can tell that it cannot. */
export function findLine<G extends Game>(
  play: Play<G>,
  actor: Combatant<G>,
  aim: Aim<G>,
  needs: Needs,
): AimedLine | Refusal {
  const away = gap(actor, aim, play.settings.diagonals);
  if (away > needs.range) {
    const words = `${nameOf(aim)} is ${plural(away, "square")} away, and the range is ${needs.range}.`;
    return (
      unlessForced(play, refuse("out-of-range", words)) ?? findLine(play, actor, aim, { ...needs, range: Infinity })
    );
  }
  const offBoard = aim.target ? undefined : checkOnBoard(play, aim);
  if (offBoard) return offBoard;

  const throughWalls = (): Line => bestLine(knownTerrain(play), actor, aim, true);
  if (needs.line === "none") return throughWalls();
  const line = findClearLine(play, actor, aim, needs);
  return isRefusal(line) ? (unlessForced(play, line) ?? throughWalls()) : line;
}

function nameOf({ target, at }: Aim): string {
  return target?.name ?? formatSquare(at);
}

function findClearLine<G extends Game>(
  play: Play<G>,
  actor: Combatant<G>,
  aim: Aim<G>,
  needs: Needs,
): AimedLine | Refusal {
  const name = nameOf(aim);
  const known = knownTerrain(play);
  const lines = linesBetween(actor, aim, known.diagonals).filter(({ length }) => length <= needs.range);
  const open = lines.find(({ from, to }) => hasLineOfEffect(known, from, to));
  if (!open) return refuse("no-line-of-sight", `A wall is between ${actor.name} and ${name}.`);

  const watched = needs.line === "sight" ? aim.target : undefined;
  if (watched && isSheltered(play.state, watched) && watched.aboard !== actor.aboard) {
    return refuse("no-line-of-sight", `${name} is inside a vehicle.`);
  }
  const clouds = watched ? smokeHiding(play, watched) : [];
  const smoke = clouds.map(({ squares }) => squares);
  const knownSmoke = clouds
    .map((cloud) => without(cloud.squares, play.senderSees(gmOnly) ? [] : squaresHiding(play.state, cloud)))
    .filter(({ length }) => length > 0);
  const line =
    knownSmoke.length === 0 ? open : lines.find(({ from, to }) => hasLineOfSight(known, knownSmoke, from, to));
  if (!line) return refuse("no-line-of-sight", `Smoke hides ${name} from ${actor.name}.`);

  const truth = trueTerrain(play);
  if (!truth) return line;
  const clear = lines.find(({ from, to }) => hasLineOfSight(truth, smoke, from, to));
  if (clear) return clear;
  const unseen = refuse("no-line-of-sight", "A wall or smoke that the party has not seen is in the way.");
  return unlessForced(play, unseen, gmOnly) ? { ...line, stop: lastSquareReached(truth, line) } : line;
}

const watchersBudgetOf = onceFor((_: Play) => new WorkBudget());

/** On the board as it is. Its work has a budget of its own, since a refusal would tell of walls and watchers unseen. */
export function hasSightOf(play: Play, watcher: Combatant, watched: Combatant): boolean {
  if (isSheltered(play.state, watched) && watched.aboard !== watcher.aboard) return false;
  const workBudget = watchersBudgetOf(play);
  workBudget.spend("test", play.state.clouds.size);
  if (workBudget.isExhausted) return false;
  play.draft.seal("walls");
  const terrain = terrainOf(play.state, play.intent.scene, workBudget);
  const smoke = smokeHiding(play, watched).map(({ squares }) => squares);
  const lines = linesBetween(watcher, watched, terrain.diagonals);
  return lines.some(({ from, to }) => hasLineOfSight(terrain, smoke, from, to));
}

function smokeHiding<G extends Game>(play: Play<G>, target: Combatant<G>): Cloud[] {
  const smoke = play.clouds().filter((cloud) => cloud.smoke && play.senderSees(whoKnowsOf(play.state, cloud)));
  if (smoke.length === 0 || conditionThat(play, "seenThroughSmoke", target)) return [];
  return smoke;
}

/** Spends the actions of a deed whose line has a `stop`, and tells the table that nothing came of it. */
export function fallShort<G extends Game>(play: Play<G>, actor: Combatant<G>, actions: number): undefined {
  spend(play, actor, { actions });
  play.announce(`${actor.name} finds something unseen in the way`, play.whoSees(actor), { actor });
}
