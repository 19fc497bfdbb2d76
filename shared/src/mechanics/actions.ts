import type { Travel } from "../board/paths.ts";
import { conditionsOn } from "../engine/known-conditions.ts";
import type { Play } from "../engine/play.ts";
import type { Allowance } from "../engine/ruleset.ts";
import type { Spent } from "../protocol/view.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { Combatant, Game } from "../state/records.ts";
import { whoseTurn } from "../state/state.ts";
import type { Visibility } from "../visibility/audience.ts";
import { plural } from "../wording.ts";
import { conditionThat } from "./conditions.ts";
import { tallyOf, totalOf } from "./modifiers.ts";
import { forgetHit } from "./recent-past.ts";

const speedShares = { normal: 1, halved: 1 / 2, none: 0 };

/** What the game allows a combatant in a turn, with those of its modifiers and conditions that the sender knows of. */
export function allowanceOf(play: Play, combatant: Combatant): Allowance {
  const allowance = play.ruleset.allowanceOf(combatant, play.settings);
  const { counted } = tallyOf(play, combatant, ["actions", "speed"]);
  if (counted.length === 0 && combatant.conditions.length === 0) return allowance;
  const modified = (to: "actions" | "speed"): number =>
    Math.max(0, allowance[to] + totalOf(counted.filter((each) => each.to === to && play.senderSees(each.visibility))));
  const speed = conditionsOn(play, combatant)
    .filter(({ instance }) => !instance.secret)
    .reduce((left, { rule }) => Math.floor(left * speedShares[rule.mov ?? "normal"]), modified("speed"));
  return { ...allowance, actions: modified("actions"), speed };
}

export function costOf({ ruleset, settings }: Play, actor: Combatant, actions: number): number {
  return Math.min(actions, ruleset.allowanceOf(actor, settings).highestCost ?? actions);
}

export function actionsLeft(allowance: Allowance, spent: Spent): number {
  return Math.max(0, allowance.actions - spent.actions);
}

export function squaresLeft(allowance: Allowance, spent: Spent): number {
  const { speed, movingTakesActions } = allowance;
  if (!movingTakesActions) return Math.max(0, speed - spent.squares);
  if (speed === 0) return 0;
  return (Math.ceil(spent.squares / speed) + actionsLeft(allowance, spent)) * speed - spent.squares;
}

/** The actions that it costs to bring this turn's movement up to `travel`. */
export function actionsToTravel({ speed, movingTakesActions }: Allowance, spent: Spent, travel: Travel): number {
  if (!movingTakesActions || speed === 0) return 0;
  return Math.ceil(travel.squares / speed) - Math.ceil(spent.squares / speed);
}

/** An objection that the GM can waive. A forced command goes on, and a request for it lists what was waived. */
export function unlessForced<G extends Game>(
  play: Play<G>,
  objection: Refusal,
  visibility: Visibility = "everyone",
): Refusal | undefined {
  if (!play.intent.forced) return objection;
  play.report.waived.push({ text: objection.error.message, visibility });
  return undefined;
}

/** Refuses an actor out of its turn, down, or stopped by a condition. */
export function checkCanAct<G extends Game>(
  play: Play<G>,
  actor: Combatant<G>,
  isReaction = false,
): Refusal | undefined {
  const { id, name, status } = actor;
  const isOutOfTurn = !isReaction && play.inFight && whoseTurn(play.clock) !== id;
  const stopper = conditionThat(play, "stopsActing", actor);
  return (
    (isOutOfTurn && unlessForced(play, refuse("not-your-turn", `It is not ${name}'s turn.`))) ||
    (status === "dead" && refuse("cannot-act", `${name} is dead.`)) ||
    (status === "down" && unlessForced(play, refuse("cannot-act", `${name} is down.`))) ||
    (stopper && unlessForced(play, refuse("cannot-act", `${name} cannot act: ${stopper.label}.`)))
  );
}

export function checkCanMove(play: Play, mover: Combatant): Refusal | undefined {
  const stopper = conditionThat(play, "stopsMoving", mover);
  return stopper && unlessForced(play, refuse("cannot-act", `${mover.name} cannot move: ${stopper.label}.`));
}

export function checkActions<G extends Game>(play: Play<G>, actor: Combatant<G>, cost: number): Refusal | undefined {
  if (!play.inFight) return undefined;
  const left = actionsLeft(allowanceOf(play, actor), actor.spent);
  if (cost <= left) return undefined;
  const shortfall =
    left === 0
      ? `${actor.name} has no action left this turn.`
      : `That takes ${plural(cost, "action")}, and ${actor.name} has ${left} left.`;
  return unlessForced(play, refuse("no-actions", shortfall));
}

/** Pays for a deed that is no attack, after which the actor has no longer just hit. */
export function spend<G extends Game>(play: Play<G>, actor: { id: string }, cost: Partial<Spent>): void {
  forgetHit(play, actor);
  charge(play, actor, cost);
}

/** Counts against the actor's turn. What is done out of turn, or in free play, costs nothing. */
export function charge<G extends Game>(play: Play<G>, actor: { id: string }, cost: Partial<Spent>): void {
  if (!play.inFight || whoseTurn(play.clock) !== actor.id) return;
  const { actions, attacks, squares, diagonals } = play.current(actor).spent;
  play.update(actor, {
    spent: {
      actions: actions + (cost.actions ?? 0),
      attacks: attacks + (cost.attacks ?? 0),
      squares: squares + (cost.squares ?? 0),
      diagonals: diagonals + (cost.diagonals ?? 0),
    },
  });
}
