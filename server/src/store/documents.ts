import type { Entry, Head } from "@affray/shared/encounter/entry";
import type { Snapshot } from "@affray/shared/encounter/state";
import type { Access } from "../rooms/access.ts";

/** Raise it, and migrate older documents in `decode`, whenever anything below changes shape. */
export const formatVersion = 1;

/** What a store holds, by kind. */
export interface Documents {
  founding: { ruleset: string; opening: Snapshot };
  access: Access;
  snapshot: { state: Snapshot; head: Head };
  entry: Entry;
}

export function encode<Kind extends keyof Documents>(kind: Kind, document: Documents[Kind]): string {
  return `{"format":${formatVersion},"${kind}":${JSON.stringify(document)}}`;
}

export function decode<Kind extends keyof Documents>(kind: Kind, text: string): Documents[Kind] {
  const stored: Documents & { format: number } = JSON.parse(text);
  if (stored.format !== formatVersion) {
    throw new Error(`A stored ${kind} has format ${stored.format}, and this version of Affray reads ${formatVersion}.`);
  }
  return stored[kind];
}
