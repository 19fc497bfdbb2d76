// A kept creature carries the house rules that it names, so that it works at a table which lacks them.
import { z } from "zod";
import { limits } from "../limits.ts";
import { plural } from "../wording.ts";
import { isValues, listOf, type Values } from "./fields.ts";

const listSchema = z.enum(["extraTypes", "materials", "conditions"]);
const nouns = { extraTypes: "damage type", materials: "material", conditions: "condition" };

export const needsSchema = z
  .partialRecord(listSchema, z.array(z.unknown()).max(limits.conditionRules))
  .describe("Entries of these settings, which a table that lacks them gains with the creature");
export type Needs = z.infer<typeof needsSchema>;

function wordsIn(text: string): string {
  return ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;
}

function nameOf(entry: unknown): string {
  const name = isValues(entry) ? (entry.id ?? entry.name) : entry;
  return typeof name === "string" ? name : "";
}

const keyOf = (entry: unknown): string => wordsIn(nameOf(entry)).replaceAll(" ", "");

const ownWords = new Set(["id", "name", "label", "text", "note", "notes", "side", "traits", "needs", "picture"]);

function rulesIn(value: unknown): string {
  return wordsIn(JSON.stringify(value, (key, each) => (ownWords.has(key) ? undefined : each)));
}

/** The creature, with those entries of the settings that its rules name, and those that they name in turn. */
export function withNeeds<Creature extends Values>(creature: Creature, settings: Values): Creature & { needs?: Needs } {
  const entries = listSchema.options.flatMap((list) => listOf(settings[list]));
  const named = new Set<unknown>([creature]);
  for (const each of named) {
    const rules = isValues(each) ? rulesIn(each) : "";
    for (const entry of entries) if (rules.includes(wordsIn(nameOf(entry)))) named.add(entry);
  }
  const needs: Needs = {};
  for (const list of listSchema.options) {
    const needed = listOf(settings[list]).filter((entry) => named.has(entry));
    if (needed.length > 0) needs[list] = needed;
  }
  return named.size > 1 ? { ...creature, needs } : creature;
}

/** What the table lacks, each thing once. One that it has by name keeps the table's own rules. */
export function unmetNeeds(settings: Values, creatures: readonly { needs?: Needs | undefined }[]): Needs {
  const unmet: Needs = {};
  for (const list of listSchema.options.filter((each) => each in settings)) {
    const known = new Set(listOf(settings[list]).map(keyOf));
    const lacking = creatures
      .flatMap(({ needs }) => needs?.[list] ?? [])
      .filter((entry) => !known.has(keyOf(entry)) && known.add(keyOf(entry)));
    if (lacking.length > 0) unmet[list] = lacking;
  }
  return unmet;
}

/** The settings that must change for the creatures to work, if any must. */
export function changesFor(settings: Values, creatures: readonly { needs?: Needs | undefined }[]): Values | undefined {
  const unmet = Object.entries(unmetNeeds(settings, creatures));
  if (unmet.length === 0) return undefined;
  return Object.fromEntries(unmet.map(([list, more]) => [list, [...listOf(settings[list]), ...more]]));
}

/** "The table gains 1 damage type (void) and 2 materials (cold iron, holy).", or nothing. */
export function sayGains(unmet: Needs): string[] {
  const gains = listSchema.options.flatMap((list) => {
    const names = unmet[list]?.map(nameOf);
    return names ? `${plural(names.length, nouns[list])} (${names.join(", ")})` : [];
  });
  return gains.length > 0 ? [`The table gains ${new Intl.ListFormat("en").format(gains)}.`] : [];
}
