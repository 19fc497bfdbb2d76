import { z } from "zod";
import { onceFor } from "../once-for.ts";
import { capitalised } from "../wording.ts";

export type Values = Record<string, unknown>;

interface Labelled {
  key: string;
  title: string;
  description: string | undefined;
  examples: string[];
  /** What its text means or names, such as "profile", "dice", "pool" or "weapon". */
  format: string | undefined;
  required: boolean;
  /** Still read, but no longer offered. */
  deprecated: boolean;
  /** What it is when left out. */
  fallback: unknown;
}

type Kind =
  | { kind: "number"; min: number | undefined; max: number | undefined }
  | { kind: "text" | "number-or-text" | "flag" | "list" }
  /** Rules, such as a list of steps. They may hold one another, so their own fields are not spelled out. */
  | { kind: "blocks" }
  | { kind: "choice"; options: string[] }
  | { kind: "group" | "groups"; fields: Field[] };

/** One field of a ruleset's schema, as a form or a spreadsheet needs to know it. */
export type Field = Labelled & Kind;

type JsonSchema = z.core.JSONSchema.JSONSchema;

const blockFormats = ["steps", "tests", "modifiers", "spends", "conditions"];

/** The fields of each shape that a schema allows. */
export const variantsOf = onceFor((schema: z.ZodType): Field[][] => {
  const root = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  const resolved = (part: JsonSchema): JsonSchema =>
    part.$ref ? { ...root.$defs?.[part.$ref.replace("#/$defs/", "")], ...part } : part;

  function propertiesOf(holder: JsonSchema): Field[] {
    const { properties = {}, required = [] } = resolved(holder);
    return Object.entries(properties).flatMap(([key, given]) => {
      if (typeof given === "boolean") return [];
      const property = resolved(given);
      return {
        key,
        title: property.title ?? capitalised(key),
        description: property.description,
        examples: (property.examples ?? []).map(String),
        format: property.format,
        required: required.includes(key),
        deprecated: property.deprecated === true,
        fallback: property.default,
        ...kindOf(property),
      };
    });
  }

  function kindOf(property: JsonSchema): Kind {
    const { type, items, format = "" } = property;
    if (blockFormats.includes(format)) return { kind: "blocks" };
    if (property.enum) return { kind: "choice", options: property.enum.map(String) };
    if (type === "integer" || type === "number")
      return { kind: "number", min: property.minimum, max: property.maximum };
    if (type === "boolean") return { kind: "flag" };
    if (type === "string") return { kind: "text" };
    if (type === "object") return { kind: "group", fields: propertiesOf(property) };
    if (type !== "array") return { kind: "number-or-text" };
    const holdsObjects = typeof items === "object" && !Array.isArray(items) && resolved(items).type === "object";
    return holdsObjects ? { kind: "groups", fields: propertiesOf(items) } : { kind: "list" };
  }

  return (resolved(root).anyOf ?? [root]).map(propertiesOf);
});

export function fieldsOf(schema: z.ZodType): Field[] {
  return variantsOf(schema)[0] ?? [];
}

export function isValues(value: unknown): value is Values {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/**
 * Splits at commas, semicolons and line breaks that are outside brackets. A defence's qualifier reaches along its
 * commas, so those stay.
 */
export function splitList(text: string, format?: string): string[] {
  const entries: string[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: mark, index } of text.matchAll(/[()[\]{},;\r\n]/g)) {
    if ("([{".includes(mark)) depth++;
    else if (")]}".includes(mark)) depth = Math.max(0, depth - 1);
    else if (depth === 0 && !(mark === "," && format === "defence")) {
      entries.push(text.slice(start, index));
      start = index + 1;
    }
  }
  return [...entries, text.slice(start)].map((entry) => entry.trim()).filter(Boolean);
}
