import type { Ruleset } from "@affray/shared/engine/ruleset";

const apart = new Map<string, () => Promise<Ruleset>>([
  ["crimson-blues", async () => (await import("@affray/shared/rulesets/crimson-blues/index")).crimsonBlues],
  ["vitality", async () => (await import("@affray/shared/rulesets/vitality/index")).vitality],
  ["aggravated", async () => (await import("@affray/shared/rulesets/aggravated/index")).aggravated],
  ["wawn", async () => (await import("@affray/shared/rulesets/wawn/index")).wawn],
  ["d20", async () => (await import("@affray/shared/rulesets/own-d20/index")).ownD20],
]);

/** Fetches one game's code. Any that is not listed above comes with all the others. */
export async function loadRuleset(id: string): Promise<Ruleset | undefined> {
  return apart.get(id)?.() ?? (await import("./added-games.ts")).findRuleset(id);
}

/** For a game that was given to `startServer` as an object. */
export function noPageFor(id: string): string {
  return `The game "${id}" was not added with --game, so it has no pages.`;
}
