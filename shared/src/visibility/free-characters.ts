import type { Combatant } from "../state/records.ts";
import { oldestFirst, type State, tableOf } from "../state/state.ts";
import { whoSees } from "./audience.ts";

/** Whether a player may claim it. Fog hides where it stands, but only hiding it takes it off the list. */
export function isFree(state: State, { playable, controller, scene, hidden, aboard }: Combatant): boolean {
  if (!playable || controller !== null || scene !== tableOf(state).liveScene) return false;
  return !hidden && !(aboard !== null && state.combatants.get(aboard)?.hidden);
}

export function isFreeUnderFog(state: State, combatant: Combatant | undefined): boolean {
  return combatant !== undefined && isFree(state, combatant) && whoSees(state, combatant) !== "everyone";
}

/** All that the table is told of the free characters that it cannot see. */
export function freeUnderFog(state: State): { id: string; name: string }[] {
  const fogged = [...state.combatants.values()].filter((each) => isFreeUnderFog(state, each));
  return oldestFirst(fogged).map(({ id, name }) => ({ id, name }));
}
