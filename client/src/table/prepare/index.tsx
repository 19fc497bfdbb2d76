import type { JSX } from "preact";
import type { Seen } from "../table.ts";

/** In the tool rail beside the board. */
export function PrepareTools(): JSX.Element | null {
  return null;
}

/** In the table's menu. */
export function PrepareMenu(): JSX.Element | null {
  return null;
}

/** Among the GM's buttons on a combatant's sheet. */
export function CombatantTools(_props: { combatant: Seen }): JSX.Element | null {
  return null;
}

/** Opens the editor for that combatant, or for a new one. */
export function editCombatant(_id?: string): void {}
