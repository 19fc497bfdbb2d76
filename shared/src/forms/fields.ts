import { z } from "zod";
import { onceFor } from "../once-for.ts";
import { capitalised } from "../wording.ts";

export type Values = Record<string, unknown>;

interface Labelled {
  key: string;
  title: string;
  description: string | undefined;
  examples: string[];
  /** "profile", "dice", "pool", "combatants" or "defence". */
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
  | { kind: "choice"; options: string[] }
  | { kind: "group" | "groups"; fields: Field[] };

/** One field of a ruleset's schema, as a form or a spreadsheet needs to know it. */
export type Field = Labelled & Kind;

type JsonSchema = z.core.JSONSchema.JSONSchema;

export const fieldsOf = onceFor((schema: z.ZodType): Field[] =>
  propertiesOf(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" })),
);

function propertiesOf({ properties = {}, required = [] }: JsonSchema): Field[] {
  return Object.entries(properties).flatMap(([key, schema]) => {
    if (typeof schema === "boolean") return [];
    return {
      key,
      title: schema.title ?? capitalised(key),
      description: schema.description,
      examples: (schema.examples ?? []).map(String),
      format: schema.format,
      required: required.includes(key),
      deprecated: schema.deprecated === true,
      fallback: schema.default,
      ...kindOf(schema),
    };
  });
}

function kindOf(schema: JsonSchema): Kind {
  const { type, items } = schema;
  if (schema.enum) return { kind: "choice", options: schema.enum.map(String) };
  if (type === "integer" || type === "number") return { kind: "number", min: schema.minimum, max: schema.maximum };
  if (type === "boolean") return { kind: "flag" };
  if (type === "string") return { kind: "text" };
  if (type === "object") return { kind: "group", fields: propertiesOf(schema) };
  if (type !== "array") return { kind: "number-or-text" };
  const holdsObjects = typeof items === "object" && !Array.isArray(items) && items.type === "object";
  return holdsObjects ? { kind: "groups", fields: propertiesOf(items) } : { kind: "list" };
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
