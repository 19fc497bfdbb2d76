import type { Ruleset } from "../engine/ruleset.ts";
import * as toolkit from "./toolkit.ts";

/** A server's game modules, bundled. It imports nothing, so it runs on the copy of the core that it is handed. */
export type GamesScript = (rules: typeof toolkit) => Record<string, unknown>[];

export const toolkitNames: readonly string[] = Object.keys(toolkit);

const telltales = ["blurb", "sheetSchema", "typical"];

/** Loose, so that an unfinished game is told what it lacks. The server checks each in full before it serves any. */
function isMeantAsRuleset(value: unknown): value is Ruleset {
  return typeof value === "object" && value !== null && telltales.some((member) => member in value);
}

/** Runs the modules, and gives the rulesets that each exports. */
export function rulesetsByModule(script: GamesScript): Ruleset[][] {
  return script(toolkit).map((exports) => [...new Set(Object.values(exports))].filter(isMeantAsRuleset));
}
