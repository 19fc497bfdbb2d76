import type { Travel } from "../board/paths.ts";
import type { Spent } from "../protocol/view.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { plural } from "../wording.ts";
import { conditionThat } from "./conditions.ts";
import type { Play } from "./play.ts";
import type { Combatant, Game } from "./records.ts";
import type { Allowance } from "./ruleset.ts";
import { whoseTurn } from "./turn-order.ts";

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

/** Whether turn, actions and movement are being counted for this command. */
export function isBudgeted(play: Play): boolean {
  return play.inEncounter && !play.intent.forced;
}

/** Refuses an actor out of its turn, down, or stopped by a condition. */
export function checkCanAct<G extends Game>(play: Play<G>, actor: Combatant<G>): Refusal | undefined {
  if (isBudgeted(play) && whoseTurn(play.clock) !== actor.id) {
    return refuse("not-your-turn", `It is not ${actor.name}'s turn.`);
  }
  if (actor.status === "dead") return refuse("cannot-act", `${actor.name} is dead.`);
  if (play.intent.forced) return undefined;
  if (actor.status === "down") return refuse("cannot-act", `${actor.name} is down.`);
  const stopper = conditionThat("stopsActing", actor, play.ruleset, play.settings);
  return stopper && refuse("cannot-act", `${actor.name} cannot act: ${stopper.label}.`);
}

export function checkActions<G extends Game>(play: Play<G>, actor: Combatant<G>, cost: number): Refusal | undefined {
  const left = actionsLeft(play.ruleset.allowanceOf(actor, play.settings), actor.spent);
  if (!isBudgeted(play) || cost <= left) return undefined;
  if (left === 0) return refuse("no-actions", `${actor.name} has no action left this turn.`);
  return refuse("no-actions", `That takes ${plural(cost, "action")}, and ${actor.name} has ${left} left.`);
}

/** Counts against the actor's turn. What is done out of turn, or in free play, costs nothing. */
export function spend<G extends Game>(play: Play<G>, actor: { id: string }, cost: Partial<Spent>): void {
  if (!play.inEncounter || whoseTurn(play.clock) !== actor.id) return;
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
