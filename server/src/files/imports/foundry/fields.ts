// How Foundry's pf2e system writes plain values. A field that is unset may be missing, null or "".
import { limits } from "@affray/shared/limits";
import { bonusSchema, longListOf } from "@affray/shared/validation";
import { z } from "zod";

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

export const text = z
  .preprocess(
    (value) => (typeof value === "number" ? String(value) : (value ?? "")),
    z.string().max(limits.foundryText),
  )
  .prefault("");

/** A slug, such as a trait or a damage type. */
export const word = z.string().trim().toLowerCase().max(limits.nameLength);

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

export const words = list(word);
export const wrappedText = group({ value: text }).transform(({ value }) => value);
export const wrappedWords = group({ value: words }).transform(({ value }) => value);
export const wrappedNumber = group({ value: optional(whole) }).transform(({ value }) => value);
export const flag = z.preprocess((value) => value ?? false, z.boolean()).prefault(false);
