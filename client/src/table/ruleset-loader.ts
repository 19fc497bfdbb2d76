import type { Ruleset } from "@affray/shared/engine/ruleset";

/** A table has no use for its game's sample fight, so these come without it. */
const apart = new Map<string, () => Promise<{ ruleset: Ruleset }>>([
  ["crimson-blues", () => import("@affray/shared/rulesets/crimson-blues/ruleset")],
  ["vitality", () => import("@affray/shared/rulesets/vitality/ruleset")],
  ["aggravated", () => import("@affray/shared/rulesets/aggravated/ruleset")],
  ["wawn", () => import("@affray/shared/rulesets/wawn/ruleset")],
  ["d20", () => import("@affray/shared/rulesets/own-d20/ruleset")],
]);

/** Fetches one game's code. Any that is not listed above comes with all the others. */
export async function loadRuleset(id: string): Promise<Ruleset | undefined> {
  return (await apart.get(id)?.())?.ruleset ?? (await import("./added-games.ts")).findRuleset(id);
}

/** For a game that was given to `startServer` as an object. */
export function noPageFor(id: string): string {
  return `The game "${id}" was not added with --game, so it has no pages.`;
}
