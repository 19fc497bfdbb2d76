import type { Entry, Head } from "@affray/shared/encounter/entry";
import type { Change, Snapshot } from "@affray/shared/encounter/state";
import type { Access } from "../rooms/access.ts";

/** Raise it, and migrate older documents in `decode`, whenever anything below changes shape. */
export const formatVersion = 1;

/** A change whose record is there before and after keeps, of `after`, only the fields that differ. */
type StoredChange = Change & { changed?: object };

/** What a store holds, by kind. */
export interface Documents {
  founding: { ruleset: string; opening: Snapshot };
  access: Access;
  snapshot: { state: Snapshot; head: Head };
  entry: Omit<Entry, "changes"> & { changes: StoredChange[] };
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

export function encodeEntry(entry: Entry): string {
  return encode("entry", { ...entry, changes: entry.changes.map(shortened) });
}

export function decodeEntry(text: string): Entry {
  const entry = decode("entry", text);
  return { ...entry, changes: entry.changes.map(inFull) };
}

/** Records are never changed in place and never lose a field, so a field that is the same object is the same. */
function shortened(change: Change): StoredChange {
  const { before, after } = change;
  if (!before || !after) return change;
  const changed = Object.entries(after).filter(([field, value]) => value !== Reflect.get(before, field));
  return { ...change, after: null, changed: Object.fromEntries(changed) };
}

export function inFull<Short extends { before: unknown; after: unknown; changed?: object }>(change: Short): Short {
  const { changed, before } = change;
  return changed ? { ...change, after: Object.assign({}, before, changed) } : change;
}
