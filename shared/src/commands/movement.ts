import {
  findPath,
  type Hindrance,
  hindranceAlong,
  noTravel,
  stepsOn,
  type Travel,
  travelAlong,
  travelOver,
} from "../board/paths.ts";
import { areAdjacent, distance, formatSquare, type Square } from "../board/square.ts";
import { barriersOf, type Terrain } from "../board/terrain.ts";
import { rule } from "../engine/command-rule.ts";
import type { Play } from "../engine/play.ts";
import { limits } from "../limits.ts";
import {
  actionsToTravel,
  allowanceOf,
  checkCanAct,
  checkCanMove,
  spend,
  squaresLeft,
  unlessForced,
} from "../mechanics/actions.ts";
import { returnAllowances, standInClouds } from "../mechanics/clouds.ts";
import { isStopped } from "../mechanics/conditions.ts";
import { disembark, relocate, seatCrew } from "../mechanics/crew.ts";
import { knownTerrain, trueTerrain } from "../mechanics/known-terrain.ts";
import { checkFree, checkOnBoard, occupantsOf } from "../mechanics/occupancy.ts";
import { type Scouting, scoutingOf } from "../mechanics/scouting.ts";
import { commandSchemas } from "../protocol/commands.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Combatant } from "../state/records.ts";
import { both, either, gmOnly, type Visibility } from "../visibility/audience.ts";
import { guarded } from "../visibility/report.ts";
import { plural } from "../wording.ts";

const move = rule(commandSchemas.move, {
  who: "players",
  run(play, command) {
    const goal = command.to ?? command.path?.at(-1);
    if (!goal || (command.to && command.path)) return refuse("invalid", 'A move has either a "path" or a "to".');
    const actor = play.findActor(command.actor);
    if (isRefusal(actor)) return actor;
    const jump = command.path?.find((square, index, path) => !areAdjacent(path[index - 1] ?? actor.at, square));
    if (jump) return refuse("invalid", `${formatSquare(jump)} is not next to the square before it on the path.`);
    if (command.to && distance(actor.at, goal, "equal") === 0)
      return refuse("invalid", `${actor.name} is already there.`);
    if (command.careful) return stepCarefully(play, actor, command.path ?? [goal]);
    const path = checkCanAct(play, actor) ?? planWalk(play, actor, { path: command.path, to: goal });
    if (isRefusal(path)) return path;
    walk(play, actor, path);
  },
});

function stepCarefully(play: Play, actor: Combatant, [to, ...rest]: Square[]): Refusal | undefined {
  if (!to || rest.length > 0 || !areAdjacent(actor.at, to)) return refuse("invalid", "A careful step is one square.");
  const allowance = allowanceOf(play, actor);
  const squares = Math.max(1, allowance.speed);
  const unable =
    checkCanAct(play, actor) ?? checkCanMove(play, actor) ?? checkMovement(play, actor, squares, undefined);
  const path = unable ?? planWalk(play, actor, { path: [to], to }, squares);
  if (isRefusal(path)) return path;
  const travel = { ...actor.spent, squares: actor.spent.squares + squares };
  spend(play, actor, { actions: actionsToTravel(allowance, actor.spent, travel), squares });
  walk(play, actor, path, squares, true);
}

/** The ground as it is for this mover. */
export function terrainFor(play: Play, mover: Combatant, terrain: Terrain): Terrain {
  return play.ruleset.phases?.(mover) ? { ...terrain, ...noWalls } : terrain;
}

const noWalls = barriersOf([]);

/** The path of a walk that the sender can tell is open. `free` is the length of one that costs the turn nothing. */
export function planWalk(
  play: Play,
  actor: Combatant,
  { path: given, to: goal }: { path?: Square[] | undefined; to: Square },
  free?: number,
): Square[] | Refusal {
  const held = checkCanMove(play, actor);
  if (held) return held;
  const known = terrainFor(play, actor, knownTerrain(play));
  const path = given ?? findPath(known, actor, goal, limits.pathSquares * 1.5);
  if (path && path.length > limits.pathSquares) {
    return refuse("too-large", `A path may have at most ${limits.pathSquares} squares.`);
  }
  const before = free === undefined ? actor.spent : noTravel;
  const cost = path
    ? travelOver(known, actor, before, path).squares - before.squares
    : distance(actor.at, goal, play.settings.diagonals);
  const refusal = checkMovement(play, actor, cost, free) ?? checkWalls(play, known, actor, path ?? []);
  if (refusal) return refusal;
  if (!path)
    return checkOnBoard(play, { ...actor, at: goal }) ?? refuse("blocked", `There is no way to ${formatSquare(goal)}.`);
  return checkLanding(play, actor, goal) ?? path;
}

function checkLanding(play: Play, mover: Combatant, at: Square): Refusal | undefined {
  return checkFree(play, { ...mover, at }, [mover.id, ...hiddenFrom(play, mover)]);
}

/** Even when the GM moves it, a creature in plain sight does not know where the hidden stand, its own seat's aside. */
function hiddenFrom(play: Play, mover: Combatant): string[] {
  const isUnknown = ({ hidden, controller }: Combatant): boolean =>
    hidden && !mover.hidden && (controller === null || controller !== mover.controller);
  return [...play.state.combatants.values()].filter(isUnknown).map(({ id }) => id);
}

function movementLeft(play: Play, actor: Combatant, free: number | undefined): number {
  return free ?? (play.inFight ? squaresLeft(allowanceOf(play, actor), actor.spent) : Infinity);
}

function checkMovement(play: Play, actor: Combatant, cost: number, free: number | undefined): Refusal | undefined {
  const left = movementLeft(play, actor, free);
  if (cost <= left) return undefined;
  const tooFar = `That move costs ${plural(cost, "square")}, and ${actor.name} has ${left} left.`;
  return unlessForced(play, refuse(free === undefined ? "no-actions" : "out-of-range", tooFar));
}

/** The path as far as the first step that a wall or the edge blocks. */
function openPart(terrain: Terrain, { at, size }: Combatant, path: readonly Square[]): readonly Square[] {
  const canStep = stepsOn(terrain, size);
  const blocked = path.findIndex((square, index) => !canStep(path[index - 1] ?? at, square));
  return blocked === -1 ? path : path.slice(0, blocked);
}

function checkWalls(play: Play, known: Terrain, actor: Combatant, path: readonly Square[]): Refusal | undefined {
  const stop = path[openPart(known, actor, path).length];
  return (
    stop &&
    (checkOnBoard(play, { ...actor, at: stop }) ??
      refuse("blocked", `A wall blocks the step to ${formatSquare(stop)}.`))
  );
}

/** House ruling: a move that is cut short ends on the last square where the mover could have chosen to stop. */
function toLastFree(play: Play, mover: Combatant, path: readonly Square[]): readonly Square[] {
  return path.slice(0, path.findLastIndex((at) => !checkLanding(play, mover, at)) + 1);
}

/** The path as far as the mover can pay for it, now that it meets ground that the sender did not know of. */
function affordablePart(
  play: Play,
  terrain: Terrain,
  actor: Combatant,
  path: readonly Square[],
  free: number | undefined,
): readonly Square[] {
  if (play.intent.forced) return path;
  let travel: Travel = free === undefined ? actor.spent : noTravel;
  const most = travel.squares + movementLeft(play, actor, free);
  const tooFar = path.findIndex((square, index) => {
    travel = travelOver(terrain, { at: path[index - 1] ?? actor.at, size: actor.size }, travel, [square]);
    return travel.squares > most;
  });
  return tooFar === -1 ? path : path.slice(0, tooFar);
}

/** A square that a mover stood on, and who saw it there. */
interface Footstep {
  at: Square;
  visibility: Visibility;
}

/** Takes the steps one by one, for as long as the mover lasts and sees no new enemy, and gives those that it keeps. */
function takeSteps(
  play: Play,
  actor: Combatant,
  path: readonly Square[],
  scouting: Scouting,
  isCareful: boolean,
): Footstep[] {
  if (path.length === 0) return [];
  const vehicle = actor.aboard === null ? undefined : play.current({ id: actor.aboard });
  if (!play.inFight) returnAllowances(play, [actor]);
  disembark(play, actor);
  const met = new Set<string>();
  const stepTo = (at: Square): Footstep => {
    const mover = relocate(play, play.current(actor), at);
    scouting.lookAround();
    standInClouds(play, mover, met);
    return { at, visibility: play.whoSees(mover) };
  };
  const steps: Footstep[] = [];
  for (const at of path) {
    const leaving = play.current(actor);
    if (!isCareful) play.reactions.toStep(leaving);
    // A reaction or a cloud that has pushed it has the last word on where it stands.
    if (play.current(actor).at !== leaving.at) return steps;
    if (isStopped(play, actor, "stopsMoving")) break;
    steps.push(stepTo(at));
    if (play.current(actor).at !== at) return steps;
    if (isStopped(play, actor, "stopsMoving")) break;
    // House ruling: one who is passing through another's square goes on to the next that is free.
    if (scouting.halt && !checkLanding(play, actor, at)) break;
  }
  const kept = steps.slice(0, toLastFree(play, actor, path.slice(0, steps.length)).length);
  if (vehicle && kept.length === 0) seatCrew(play, play.update(vehicle, { sheet: vehicle.sheet }), []);
  if (kept.length < steps.length) stepTo(kept.at(-1)?.at ?? actor.at);
  return kept;
}

const halts = { enemy: "and stops on seeing an enemy", "too-far": "and stops to look around" };

export function walk(play: Play, actor: Combatant, path: readonly Square[], free?: number, isCareful = false): void {
  const allowance = allowanceOf(play, actor);
  const unknown = trueTerrain(play);
  const truth = unknown && terrainFor(play, actor, unknown);
  const open = truth ? affordablePart(play, truth, actor, openPart(truth, actor, path), free) : path;
  const start = { at: actor.at, visibility: play.whoSees(actor) };
  const scouting = scoutingOf(play, actor);
  const steps = takeSteps(play, actor, toLastFree(play, actor, open), scouting, isCareful);
  const [mover, trail, walked] = [play.current(actor), [start, ...steps], steps.map(({ at }) => at)];
  const terrain = terrainFor(play, actor, trueTerrain(play) ?? play.terrain);
  const travel = travelOver(terrain, actor, actor.spent, walked);
  if (free === undefined)
    spend(play, actor, {
      actions: actionsToTravel(allowance, actor.spent, travel),
      squares: travel.squares - actor.spent.squares,
      diagonals: travel.diagonals - actor.spent.diagonals,
    });

  const length = plural(travelAlong(noTravel, actor.at, walked, play.settings.diagonals).squares, "square");
  const visibilities = trail.map(({ visibility }) => visibility);
  const [whoSeesAny, whoSeesAll] = [visibilities.reduce(either), visibilities.reduce(both)];
  const told = `${actor.name} ${actor.aboard === mover.aboard ? "moves" : "climbs out and moves"}`;
  const deed = walked.length > 0 ? `${told} ${length}${isCareful ? ", carefully" : ""}` : `${actor.name} tries to move`;
  const isCutShort = walked.length < path.length && mover.status === actor.status;
  const obstacle = open.length < path.length ? "but something unseen is in the way" : undefined;
  const ending = isCutShort && (scouting.halt ? halts[scouting.halt] : obstacle);
  play.announce(guarded(whoSeesAll, ending ? `${deed}, ${ending}` : deed, told), whoSeesAny);
  explainHindrance(play, mover, hindranceAlong(terrain, actor, walked), whoSeesAll);
  play.report.cues.push((sees) => {
    const squares = trail.filter(({ visibility }) => sees(visibility)).map(({ at }) => at);
    return squares.length > 1 ? { kind: "path", combatant: actor.id, squares } : undefined;
  });
  if (walked.length > 0) tellOfSharing(play, mover);
}

function explainHindrance(play: Play, mover: Combatant, { ground, walls }: Hindrance, visibility: Visibility): void {
  if (ground + walls === 0) return;
  const passage = play.passage(mover, "Move");
  for (const [what, squares] of [
    ["Difficult ground", ground],
    ["Crossing low walls", walls],
  ] as const) {
    if (squares > 0)
      passage.note(guarded(visibility, `${what} costs ${plural(squares, "more square")}`), { house: true });
  }
}

function tellOfSharing(play: Play, mover: Combatant): void {
  for (const other of occupantsOf(play, mover, [mover.id])) {
    play.mention(`${mover.name} now shares a square with ${other.name}`, gmOnly);
  }
}

/** Teleports combatants as one step, so that none is in another's way. */
function teleport(play: Play, moves: readonly { combatant: Combatant; at: Square }[]): Refusal | undefined {
  const movers = moves.map(({ combatant }) => combatant.id);
  for (const { combatant, at } of moves) {
    const refusal = checkFree(play, { ...combatant, at }, movers);
    if (refusal) return refusal;
  }
  const departures = moves.map((move) => ({ ...move, whoSawItLeave: play.whoSees(move.combatant) }));
  for (const { combatant, at } of moves) {
    if (!play.inFight) returnAllowances(play, [combatant]);
    disembark(play, combatant);
    relocate(play, play.current(combatant), at);
  }
  play.lookout.look();
  for (const { combatant, at, whoSawItLeave } of departures) {
    const whoSeesItArrive = play.whoSees(combatant);
    const words = guarded(
      whoSeesItArrive,
      `${combatant.name} is placed at ${formatSquare(at)}`,
      `${combatant.name} is out of sight`,
    );
    play.announce(words, either(whoSawItLeave, whoSeesItArrive));
    standInClouds(play, play.current(combatant));
  }
  return undefined;
}

const place = rule(commandSchemas.place, {
  who: "gm",
  run(play, { target, at }) {
    const combatant = play.find(target);
    return isRefusal(combatant) ? combatant : teleport(play, [{ combatant, at }]);
  },
});

const shift = rule(commandSchemas.shift, {
  who: "gm",
  run(play, { targets, by: [dx, dy] }) {
    const combatants = play.findAll(targets);
    if (isRefusal(combatants)) return combatants;
    const afoot = combatants.filter(({ aboard }) => aboard === null || !targets.includes(aboard));
    return teleport(
      play,
      afoot.map((combatant) => ({ combatant, at: [combatant.at[0] + dx, combatant.at[1] + dy] })),
    );
  },
});

export const movementRules = [move, place, shift];
