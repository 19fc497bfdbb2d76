// How Foundry's pf2e system writes plain values. A field that is unset may be missing, null or "".
import { limits } from "@affray/shared/limits";
import { bonusSchema, countSchema, longListOf } from "@affray/shared/validation";
import { z } from "zod";
import { plainText } from "../markup/markup.ts";

function unlessUnset(value: unknown): unknown {
  return value === null || value === "" ? undefined : value;
}

export function optional<Value>(schema: z.ZodType<Value>) {
  return z.preprocess(unlessUnset, schema.optional()).optional();
}

/** An object whose fields all have defaults, and which may be left out. */
export function group<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.preprocess((value) => unlessUnset(value) ?? {}, z.object(shape)).prefault({});
}

/** Its sheets have stored some numbers as they were typed, such as "+4". */
export const whole = z.preprocess(
  (value) => (typeof value === "string" && /^\s*[+-]?\d{1,9}\s*$/.test(value) ? Number(value) : value),
  bonusSchema,
);

export const feet = whole.pipe(countSchema);

export const text = z
  .preprocess(
    (value) => (typeof value === "number" ? String(value) : (value ?? "")),
    z.string().max(limits.foundryText),
  )
  .prefault("");

export function cut(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1).replace(/\p{Cs}$/u, "")}…` : text;
}

export function nameOf(text: string): string {
  return cut(text.replace(/\s+/g, " ").trim(), limits.nameLength);
}

/** "cold-iron" as "cold iron". */
export function spaced(slug: string): string {
  return slug.replace(/(?<!\b(?:non|low|off))-/g, " ");
}

function unmarked(given: string): string {
  return /[<&@[]/.test(given) ? plainText(given) : given.trim();
}

export const plain = text.transform(unmarked);
export const name = plain.transform((given) => nameOf(given) || "Unnamed");

/** A slug, such as a trait or a damage type. */
export const word = z
  .string()
  .max(limits.foundryText)
  .overwrite((given) => unmarked(given).toLowerCase().slice(0, limits.nameLength));

export function list<Item>(item: z.ZodType<Item>, most: number = limits.foundryList) {
  return z.preprocess((value) => unlessUnset(value) ?? [], longListOf(item, most)).prefault([]);
}

/** An object with keys of the file's own choosing. */
export function keyed<Value>(value: z.ZodType<Value>) {
  const isShort = (given: unknown): boolean => Object.keys(given ?? {}).length <= limits.foundryList;
  return z
    .preprocess(
      (given) => (Array.isArray(given) ? { ...given } : (unlessUnset(given) ?? {})),
      z
        .unknown()
        .refine(isShort, { error: `may have at most ${limits.foundryList} entries`, params: { limit: true } })
        .pipe(z.record(z.string(), value)),
    )
    .prefault({});
}

export const words = list(word).transform((given) => given.filter(Boolean));
export const wrappedText = group({ value: text }).transform(({ value }) => value);
export const wrappedWords = group({ value: words }).transform(({ value }) => value);
export const wrappedNumber = group({ value: optional(whole) }).transform(({ value }) => value);
export const flag = z.preprocess((value) => value ?? false, z.boolean()).prefault(false);
