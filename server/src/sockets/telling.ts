import { type Entry, logEntryFor, senderId, seqFor } from "@affray/shared/encounter/entry";
import { insidersOf } from "@affray/shared/encounter/showing";
import type { Member } from "@affray/shared/protocol/calls";
import type { LogEntry } from "@affray/shared/protocol/log";
import { packEntry } from "@affray/shared/protocol/packed-entry";
import type { ViewChange } from "@affray/shared/protocol/view";
import { getMessageBytes, Protocol } from "@colyseus/core";

/** An entry as one or more audiences saw it. Each form of its message is encoded once, when first needed. */
export class Telling {
  readonly seen: LogEntry;
  #plain: Uint8Array | undefined;
  #packed: Uint8Array | undefined;

  constructor(seen: LogEntry) {
    this.seen = seen;
  }

  message(isPacked: boolean): Uint8Array {
    if (isPacked) {
      this.#packed ??= getMessageBytes.raw(Protocol.ROOM_DATA, "e", packEntry(this.#forSocket()));
      return this.#packed;
    }
    this.#plain ??= getMessageBytes.raw(Protocol.ROOM_DATA, "entry", this.#forSocket());
    return this.#plain;
  }

  #forSocket(): LogEntry {
    return { ...this.seen, changes: this.seen.changes.filter(isOutsideState) };
  }
}

function isOutsideState({ collection }: ViewChange): boolean {
  return collection === "walls" || collection === "settings";
}

/** An entry on its way to a room's sockets. Those who saw just what the public did share one telling. */
export class News {
  readonly #entry: Entry;
  readonly #insiders: Set<string>;
  readonly #publicBySeq = new Map<number, Telling>();

  constructor(entry: Entry) {
    this.#entry = entry;
    this.#insiders = insidersOf(entry.showing).add("gm");
  }

  tellingFor(member: Member): Telling | undefined {
    // An undo also gives its original's place in the log, which can differ between two logs of the same length.
    const isPublic = !this.#entry.original && !this.#insiders.has(senderId(member));
    const shared = isPublic && this.#publicBySeq.get(seqFor(this.#entry.head.counts, member));
    if (shared) return shared;
    const seen = logEntryFor(this.#entry, member);
    if (!seen) return undefined;
    const telling = new Telling(seen);
    if (isPublic) this.#publicBySeq.set(seen.seq, telling);
    return telling;
  }
}
