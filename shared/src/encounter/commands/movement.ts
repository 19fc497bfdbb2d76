import { findPath, noTravel, stepsOn, travelAlong } from "../../board/paths.ts";
import { areAdjacent, distance, formatSquare, type Square } from "../../board/square.ts";
import { limits } from "../../limits.ts";
import { commandSchemas } from "../../protocol/commands.ts";
import { isRefusal, type Refusal, refuse } from "../../refusal.ts";
import { plural } from "../../wording.ts";
import { both, either, gmOnly } from "../audience.ts";
import { actionsToTravel, checkCanAct, isBudgeted, spend, squaresLeft } from "../budget.ts";
import { returnAllowances, standInClouds } from "../clouds.ts";
import { rule } from "../command-rule.ts";
import { disembark, relocate } from "../crew.ts";
import { checkFree, checkOnBoard, occupantsOf } from "../occupancy.ts";
import type { Play } from "../play.ts";
import type { Combatant } from "../records.ts";
import { guarded } from "../report.ts";

const move = rule(commandSchemas.move, {
  who: "players",
  run(play, command) {
    const goal = command.to ?? command.path?.at(-1);
    if (!goal || (command.to && command.path)) return refuse("invalid", 'A move has either a "path" or a "to".');
    const actor = play.findActor(command.actor);
    if (isRefusal(actor)) return actor;
    const jump = command.path?.find((square, index, path) => !areAdjacent(path[index - 1] ?? actor.at, square));
    if (jump) return refuse("invalid", `${formatSquare(jump)} is not next to the square before it on the path.`);
    const straight = distance(actor.at, goal, play.settings.diagonals);
    if (command.to && straight === 0) return refuse("invalid", `${actor.name} is already there.`);
    const unable = checkCanAct(play, actor);
    if (unable) return unable;

    const path = command.path ?? findPath(play.terrain, actor, goal, limits.pathSquares * 1.5);
    if (path && path.length > limits.pathSquares) {
      return refuse("too-large", `A path may have at most ${limits.pathSquares} squares.`);
    }
    const cost = path
      ? travelAlong(actor.spent, actor.at, path, play.settings.diagonals).squares - actor.spent.squares
      : straight;
    const refusal = checkMovement(play, actor, cost) ?? checkWalls(play, actor, path ?? []);
    if (refusal) return refusal;
    if (!path)
      return (
        checkOnBoard(play, { ...actor, at: goal }) ?? refuse("blocked", `There is no way to ${formatSquare(goal)}.`)
      );
    const occupied = checkFree(play, { ...actor, at: goal }, [actor.id, ...hiddenFrom(play, actor)]);
    if (occupied) return occupied;
    walk(play, actor, path);
  },
});

/** Even when the GM moves it, a creature in plain sight does not know where the hidden stand, its own seat's aside. */
function hiddenFrom(play: Play, mover: Combatant): string[] {
  const isUnknown = ({ hidden, controller }: Combatant): boolean =>
    hidden && !mover.hidden && (controller === null || controller !== mover.controller);
  return [...play.state.combatants.values()].filter(isUnknown).map(({ id }) => id);
}

function checkMovement(play: Play, actor: Combatant, cost: number): Refusal | undefined {
  const allowance = play.ruleset.allowanceOf(actor, play.settings);
  const left = squaresLeft(allowance, actor.spent);
  if (!isBudgeted(play) || cost <= left) return undefined;
  return refuse("no-actions", `That move costs ${plural(cost, "square")}, and ${actor.name} has ${left} left.`);
}

function checkWalls(play: Play, { at, size }: Combatant, path: readonly Square[]): Refusal | undefined {
  const canStep = stepsOn(play.terrain, size);
  const stop = path.find((square, index) => !canStep(path[index - 1] ?? at, square));
  return (
    stop &&
    (checkOnBoard(play, { at: stop, size }) ?? refuse("blocked", `A wall blocks the step to ${formatSquare(stop)}.`))
  );
}

function walk(play: Play, actor: Combatant, path: readonly Square[]): void {
  const allowance = play.ruleset.allowanceOf(actor, play.settings);
  const trail = [{ at: actor.at, circle: play.whoSees(actor) }];
  if (!play.inEncounter) returnAllowances(play, [actor]);
  disembark(play, actor);
  const met = new Set<string>();
  for (const at of path) {
    const mover = relocate(play, play.current(actor), at);
    trail.push({ at, circle: play.whoSees(mover) });
    standInClouds(play, mover, met);
    const { status } = play.current(actor);
    if (status !== actor.status && status !== "up") break;
  }

  const walked = path.slice(0, trail.length - 1);
  const travel = travelAlong(actor.spent, actor.at, walked, play.settings.diagonals);
  spend(play, actor, {
    actions: actionsToTravel(allowance, actor.spent, travel),
    squares: travel.squares - actor.spent.squares,
    diagonals: travel.diagonals - actor.spent.diagonals,
  });

  const length = plural(travelAlong(noTravel, actor.at, walked, play.settings.diagonals).squares, "square");
  const circles = trail.map(({ circle }) => circle);
  const whoSeesAny = circles.reduce(either);
  const told = `${actor.name} ${actor.aboard === null ? "moves" : "climbs out and moves"}`;
  play.announce(guarded(circles.reduce(both), `${told} ${length}`, told), whoSeesAny);
  play.report.cues.push((sees) => {
    const squares = trail.filter(({ circle }) => sees(circle)).map(({ at }) => at);
    return squares.length > 1 ? { kind: "path", combatant: actor.id, squares } : undefined;
  });
  tellOfSharing(play, play.current(actor));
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
  for (const { combatant, at } of moves) {
    const whoSawItLeave = play.whoSees(combatant);
    if (!play.inEncounter) returnAllowances(play, [combatant]);
    disembark(play, combatant);
    const placed = relocate(play, play.current(combatant), at);
    const whoSeesItArrive = play.whoSees(placed);
    const words = guarded(
      whoSeesItArrive,
      `${placed.name} is placed at ${formatSquare(at)}`,
      `${placed.name} is out of sight`,
    );
    play.announce(words, either(whoSawItLeave, whoSeesItArrive));
    standInClouds(play, placed);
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
