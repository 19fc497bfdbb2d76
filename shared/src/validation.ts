import { z } from "zod";
import { limits } from "./limits.ts";
import { type Refusal, refuse } from "./refusal.ts";
import { nearestHint, plural } from "./wording.ts";

export const nameSchema = z.string().trim().min(1).max(limits.nameLength);
/** Half of a surrogate pair cannot be sent as UTF-8, so an id that kept one could not be named by a client. */
export const idSchema = z
  .string()
  .min(1)
  .max(limits.nameLength)
  .overwrite((id) => id.toWellFormed());
export const countSchema = z.int().min(0).max(limits.number);
export const positiveSchema = z.int().min(1).max(limits.number);
export const bonusSchema = z.int().min(-limits.number).max(limits.number);
export const traitsSchema = z.array(nameSchema.toLowerCase()).max(50).default([]);

/** For a file's lists. It stops at the first bad item, since zod's stack overflows on a hundred thousand faults. */
export function longListOf<Item>(item: z.ZodType<Item>, most = Infinity) {
  return z
    .array(z.unknown())
    .max(most)
    .transform((given, context) => {
      const items: Item[] = [];
      for (const [index, each] of given.entries()) {
        const read = item.safeParse(each);
        if (read.success) items.push(read.data);
        else {
          for (const { path, complaint, code } of complaintsAbout(item, each).slice(0, 1)) {
            const params = { limit: code === "too-large" };
            context.addIssue({ code: "custom", path: [index, ...path], message: complaint, params });
          }
          break;
        }
      }
      return items;
    });
}

/** Checks input against a schema, and words the first fault as a sentence that names its field. */
export function validate<T>(schema: z.ZodType<T>, input: unknown, within?: string): T | Refusal {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  // Asking for the input slows zod down, so only a failed check pays for it.
  const issues = issuesOf(schema, input);
  const issue = issues.find(isPastLimit) ?? issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  if (!issue) return refuse("invalid", "That input is not valid.");
  const field = [...(within ? [within] : []), ...issue.path.map(String)].join(".");
  const subject = field ? `"${field}"` : "The input";
  return refuse(isPastLimit(issue) ? "too-large" : "invalid", `${subject} ${complaint(issue, schema)}.`);
}

/** What is wrong with one field. The complaint follows the field's name: "must be a whole number". */
export interface Complaint {
  path: string[];
  complaint: string;
  code: "invalid" | "too-large";
}

/** Every fault, for a form or a spreadsheet that points at each field itself. */
export function complaintsAbout(schema: z.ZodType, input: unknown): Complaint[] {
  return issuesOf(schema, input).map((issue) => ({
    path: issue.path.map(String),
    complaint: complaint(issue, schema),
    code: isPastLimit(issue) ? "too-large" : "invalid",
  }));
}

function issuesOf(schema: z.ZodType, input: unknown): z.core.$ZodIssue[] {
  return (schema.safeParse(input, { reportInput: true }).error?.issues ?? []).flatMap(withinLikeliestShape);
}

/** Of several shapes of object, the faults against the one whose fields the input comes nearest to, if one does. */
function withinLikeliestShape(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  if (issue.code !== "invalid_union") return [issue];
  const [nearest, next] = issue.errors
    .map((faults) => ({
      faults,
      distance: faults.reduce((sum, fault) => sum + fieldsAmiss(fault, Object(issue.input)), 0),
    }))
    .sort((a, b) => a.distance - b.distance);
  if (!nearest || nearest.distance >= (next?.distance ?? Infinity)) return [issue];
  return nearest.faults.flatMap((fault) => withinLikeliestShape({ ...fault, path: [...issue.path, ...fault.path] }));
}

/** A field that a form has emptied still shows which shape was meant. */
function fieldsAmiss(issue: z.core.$ZodIssue, input: object): number {
  const [field] = issue.path;
  if (field !== undefined) return field in input ? 0 : 1;
  return issue.code === "unrecognized_keys" ? issue.keys.length : Infinity;
}

function isPastLimit(issue: z.core.$ZodIssue): boolean {
  if (issue.code === "custom") return issue.params?.limit === true;
  return issue.code === "too_big" && (issue.origin === "string" || (issue.origin === "array" && issue.maximum > 2));
}

const typeNames: Record<string, string> = {
  int: "a whole number",
  number: "a number",
  string: "text",
  boolean: "true or false",
  array: "a list",
  tuple: "a list",
  object: "an object",
  record: "an object",
};

function complaint(issue: z.core.$ZodIssue, schema: z.ZodType): string {
  switch (issue.code) {
    case "invalid_type":
      return issue.input === undefined ? "is missing" : `must be ${typeNames[issue.expected] ?? issue.expected}`;
    case "too_big":
      return `may be at most ${measure(Number(issue.maximum), issue.origin)}`;
    case "too_small":
      return issue.origin === "string"
        ? "cannot be empty"
        : `must be at least ${measure(Number(issue.minimum), issue.origin)}`;
    case "invalid_value":
      return `must be one of ${issue.values.join(", ")}`;
    case "unrecognized_keys": {
      const key = (issue.keys[0] ?? "").slice(0, limits.nameLength);
      const known = issue.path.length === 0 && schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
      return `has no field "${key}"${nearestHint(key, known)}`;
    }
    case "custom":
    case "invalid_union":
    case "invalid_format":
      return issue.message === "Invalid input" ? "is not valid" : issue.message;
    default:
      return `is not valid (${issue.message})`;
  }
}

function measure(amount: number, origin: string): string {
  if (origin === "string") return `${plural(amount, "character")} long`;
  return origin === "array" ? `${plural(amount, "item")} long` : amount.toLocaleString("en");
}
