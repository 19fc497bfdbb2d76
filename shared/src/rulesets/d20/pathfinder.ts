import type { Ruleset } from "../../engine/ruleset.ts";
import type { Lexicon } from "./lexicon.ts";
import type { D20Sheet } from "./sheet.ts";

/** What a Pathfinder 2e creature has for a game to build its sheet from. */
export interface PathfinderStats {
  shared: Omit<D20Sheet, "vulnerabilities">;
  hp: number;
  constitution: number;
}

/** How a game takes in a creature from Pathfinder 2e. All of it is house rulings. */
export interface FromPathfinder {
  ruleset: Ruleset;
  lexicon: Lexicon;
  /** Pathfinder's types that the game has under another name, besides those that its notation reads as the same. */
  types?: ReadonlyMap<string, string>;
  sheetOf(stats: PathfinderStats): Record<string, unknown>;
  /** What an ability costs at most, if a turn has fewer actions than Pathfinder's three. */
  mostActions?: number;
  /** What the GM is told of it. */
  ruling?: string;
}
