// What this window has left to the table. Every page loads this, but only a GM's loads the autopilot itself.
import { recordOf, type View } from "@affray/shared/protocol/view";
import { signal } from "@preact/signals";

/** For how long this window plays the GM's turns. */
export const autopilot = signal<"off" | "untilPlayer" | "always">("off");

function isGms({ combatants }: View, id: string | null): boolean {
  const combatant = recordOf(combatants, id);
  return combatant !== undefined && combatant.controller === undefined && !combatant.playable;
}

export function isGmsTurn(view: View): boolean {
  return isGms(view, view.turn);
}

/** Whether this window answers for a combatant that may react, so that nobody need be asked. */
export function isAnsweredFor(view: View, actor: string): boolean {
  return autopilot.value !== "off" && !view.paused && isGms(view, actor);
}
