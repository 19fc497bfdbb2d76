import type { Condition, Game, Pools } from "../state/records.ts";

/** The part of a `Ruleset` that drawing a view needs. */
export interface ViewRules<G extends Game = Game> {
  id: string;
  /** The pools of an unhurt combatant. */
  poolsOf(sheet: G["sheet"]): Pools;
  /** How well it is, from 0 to 1, for the health band. By default, its emptiest pool. */
  vigourOf?(pools: Pools): number;
  /** The fields that the players see once the GM marks a combatant as studied. */
  loreOf?(sheet: G["sheet"]): Record<string, unknown>;
  crew?: { of(sheet: G["sheet"]): readonly string[]; with(sheet: G["sheet"], crew: string[]): G["sheet"] };
  /** Those of a bearer's conditions that count now. The others are outranked, and wait. By default, all count. */
  inForce?(conditions: readonly Condition[], settings: G["settings"]): readonly Condition[];
}
