import { z } from "zod";
import { isSameJson } from "../protocol/plain-json.ts";
import { type Collection, collectionSchema, type Records } from "./records.ts";

/** A record that was added or removed is given whole. Of one that was edited, both sides give the fields that differ. */
type Sides<T> = { before: null; after: T } | { before: T; after: null } | { before: Partial<T>; after: Partial<T> };

export type Change<Of extends Collection = Collection> = {
  [C in Of]: { collection: C; id: string } & Sides<Records[C]>;
}[Of];

const sideSchema = z.record(z.string(), z.unknown()).nullable();

/** A side may be part of a record, so what it holds can be checked only against the state that it changes. */
export const changeSchema = z.object({
  collection: collectionSchema,
  id: z.string(),
  before: sideSchema,
  after: sideSchema,
});

export function changeOf<C extends Collection>(
  collection: C,
  id: string,
  was: Records[C] | undefined,
  is: Records[C] | undefined,
): Change<C> | undefined {
  if (!was) return is && { collection, id, before: null, after: is };
  if (!is) return { collection, id, before: was, after: null };
  const [before, after]: [Partial<Records[C]>, Partial<Records[C]>] = [{}, {}];
  let hasChanged = false;
  for (const field in is) {
    if (isSameJson(is[field], was[field])) continue;
    before[field] = was[field];
    after[field] = is[field];
    hasChanged = true;
  }
  return hasChanged ? { collection, id, before, after } : undefined;
}

/** The record as it is on one side of a change, given the record as it is on the other. */
export function recordOn<T extends object>(side: "before" | "after", change: Sides<T>, other: T | undefined): T | null {
  if (isWhole(change)) return change[side];
  if (!other) throw new Error("A change edits a record that is not there.");
  return { ...other, ...change[side] };
}

function isWhole<T>(change: Sides<T>): change is { before: null; after: T } | { before: T; after: null } {
  return change.before === null || change.after === null;
}
