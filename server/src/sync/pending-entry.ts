import { type Entry, logEntryFor, senderId, seqFor } from "@affray/shared/engine/entry";
import type { Member } from "@affray/shared/protocol/calls";
import type { LogEntry } from "@affray/shared/protocol/log";
import { isInState } from "@affray/shared/protocol/state-mapping";
import { insidersOf } from "@affray/shared/visibility/projection";
import { getMessageBytes, Protocol } from "@colyseus/core";

/** An entry as one or more audiences saw it, and its `entry` message. */
export interface EncodedEntry {
  seen: LogEntry;
  frame: Uint8Array;
}

/** An entry on its way to a room's sockets. Those who saw just what the public did share one encoding. */
export class PendingEntry {
  readonly #entry: Entry;
  readonly #insiders: Set<string>;
  readonly #publicBySeq = new Map<number, EncodedEntry>();

  constructor(entry: Entry) {
    this.#entry = entry;
    this.#insiders = insidersOf(entry.projection).add("gm");
  }

  encodedFor(member: Member): EncodedEntry | undefined {
    // An undo also gives its original's place in the log, which can differ between two logs of the same length.
    const isPublic = !this.#entry.original && !this.#insiders.has(senderId(member));
    const shared = isPublic && this.#publicBySeq.get(seqFor(this.#entry.head.counts, member));
    if (shared) return shared;
    const seen = logEntryFor(this.#entry, member);
    if (!seen) return undefined;
    const message = { ...seen, changes: seen.changes.filter((change) => !isInState(change)) };
    const encoded = { seen, frame: getMessageBytes.raw(Protocol.ROOM_DATA, "entry", message) };
    if (isPublic) this.#publicBySeq.set(seen.seq, encoded);
    return encoded;
  }
}
