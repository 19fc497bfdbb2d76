// Where the pf2e system kept things before Pathfinder's remaster.
import { isValues, type Values } from "@affray/shared/forms/fields";
import { slug } from "@affray/shared/wording";
import type { FoundryCreature } from "./creature-file.ts";
import type { OtherItem } from "./items.ts";

export function at(value: unknown, ...path: string[]): unknown {
  return path.reduce((within, key) => (isValues(within) ? within[key] : undefined), value);
}

/** Before version 4.6 defences were free-form, and would be misread. */
export function isTooOld(actor: Values): boolean {
  const hasOldDefences = ["di", "dr", "dv"].some((list) => at(actor, "system", "traits", list));
  return hasOldDefences || at(actor, "data", "saves") !== undefined;
}

/** Perception was an attribute, and senses and languages were among the traits. */
export function withPresentShapes(system: unknown): unknown {
  if (!isValues(system) || system.perception !== undefined) return system;
  const senses = at(system, "traits", "senses", "value");
  const seesInDark = typeof senses === "string" && /\bdarkvision\b/i.test(senses);
  const languages = at(system, "traits", "languages");
  return {
    ...system,
    perception: {
      mod: at(system, "attributes", "perception", "value"),
      details: senses,
      senses: seesInDark ? [{ type: "darkvision" }] : [],
    },
    details: {
      languages: { value: at(languages, "value"), details: at(languages, "custom") },
      ...(isValues(system.details) && system.details),
    },
  };
}

/** Every skill was an item, as a lore still is. */
export function skillsAmong(items: readonly OtherItem[]): FoundryCreature["skills"] {
  const lores = items.filter(({ type }) => type === "lore");
  return Object.fromEntries(lores.map(({ name, mod }) => [slug(name), { base: mod, note: "", special: [] }]));
}
