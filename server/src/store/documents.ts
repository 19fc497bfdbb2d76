import { type SavedCheckpoint, savedCheckpointSchema } from "@affray/shared/engine/checkpoint";
import type { Entry } from "@affray/shared/engine/entry";
import type { Library } from "@affray/shared/forms/library";
import { Refused } from "@affray/shared/refusal";
import { formatVersion, isKnownFormat, migrate } from "@affray/shared/state/migrations";
import { idSchema } from "@affray/shared/validation";
import type { z } from "zod";
import type { Access } from "../rooms/access.ts";
import { storageRefusals } from "./troubles.ts";

/** A room's game, and where its journal starts. */
export const foundingSchema = savedCheckpointSchema
  .omit({ state: true })
  .extend({ ruleset: idSchema, opening: savedCheckpointSchema.shape.state });
export type Founding = z.infer<typeof foundingSchema>;

export function foundingOf(ruleset: string, { state, head, shown }: SavedCheckpoint): Founding {
  return { ruleset, opening: state, head, shown };
}

export function startOf({ opening, head, shown }: Founding): SavedCheckpoint {
  return { state: opening, head, shown };
}

/** What a store holds, by kind. */
export interface Documents {
  founding: Founding;
  access: Access;
  snapshot: SavedCheckpoint;
  entry: Entry;
  library: Library;
}

export function encode<Kind extends keyof Documents>(kind: Kind, document: Documents[Kind]): string {
  return `{"format":${formatVersion},"${kind}":${JSON.stringify(document)}}`;
}

/** SQLite notices only damage to its own structure, so text from a damaged page can come back as noise. */
export function parseStored(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refused(storageRefusals.damaged);
  }
}

/** A document of any format up to today's. A store is trusted, so its shape is not checked again. */
export function decode<Kind extends keyof Documents>(kind: Kind, text: string): Documents[Kind] {
  const { format, [kind]: document } = parseStored(text);
  if (isKnownFormat(format)) return Object(migrate(kind, format, document));
  throw new Error(`A stored ${kind} has format ${format}, and this version of Affray reads up to ${formatVersion}.`);
}
