import { knownConditions } from "@affray/shared/engine/known-conditions";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import type { Names } from "@affray/shared/mechanics/ability-wording";
import type { Resource } from "@affray/shared/protocol/abilities";
import { type CombatantView, recordOf, type SettingsView } from "@affray/shared/protocol/view";

export function resourcesOf(resources: CombatantView["resources"] = {}): (Resource & { value: number })[] {
  return Object.entries(resources).map(([id, resource]) => ({ id, ...resource }));
}

/** How many more times it can pay that price. Absent if there is none. */
export function usesLeft({ resources = {} }: CombatantView, spends: Record<string, number> = {}): number | undefined {
  const counts = Object.entries(spends).map(([id, each]) => Math.floor((recordOf(resources, id)?.value ?? 0) / each));
  return counts.length > 0 ? Math.min(...counts) : undefined;
}

/** What the rules on a combatant's sheet may name. */
export function namesOn(
  { weapons, abilities, resources }: CombatantView,
  ruleset: Ruleset,
  settings: SettingsView,
): Names {
  const conditions = knownConditions(ruleset, settings);
  return { weapons, abilities, resources: resourcesOf(resources), conditions, pools: ruleset.pools };
}
