import type { Ruleset } from "@affray/shared/engine/ruleset";

const apart = new Map<string, () => Promise<Ruleset>>([
  ["crimson-blues", async () => (await import("@affray/shared/rulesets/crimson-blues/index")).crimsonBlues],
  ["vitality", async () => (await import("@affray/shared/rulesets/vitality/index")).vitality],
  ["aggravated", async () => (await import("@affray/shared/rulesets/aggravated/index")).aggravated],
  ["wawn", async () => (await import("@affray/shared/rulesets/wawn/index")).wawn],
  ["d20", async () => (await import("@affray/shared/rulesets/own-d20/index")).ownD20],
]);

/** Fetches one game's code. A game that someone has added to the list of rulesets comes with all the others. */
export async function loadRuleset(id: string): Promise<Ruleset | undefined> {
  return apart.get(id)?.() ?? (await import("@affray/shared/rulesets/index")).rulesets.find((each) => each.id === id);
}
