import { isRefusal, type Refusal } from "../refusal.ts";
import { validate } from "../validation.ts";
import type { Ruleset } from "./ruleset.ts";
import { firstSnapshot, type Snapshot } from "./state.ts";

/** The state of a new room. */
export function openingOf(ruleset: Ruleset, options: { name?: string; settings?: unknown } = {}): Snapshot | Refusal {
  const settings = validate(ruleset.settingsSchema, options.settings ?? {}, "settings");
  return isRefusal(settings) ? settings : firstSnapshot(options.name ?? `${ruleset.name} table`, settings);
}
