import { gm } from "@affray/shared/encounter/audience";
import { type Entry, type Head, logEntryFor, seqFor } from "@affray/shared/encounter/entry";
import { checkpointOf, type Outcome, type Position, positionOf, replay } from "@affray/shared/encounter/position";
import type { Member } from "@affray/shared/protocol/calls";
import type { LogEntry, LogPage } from "@affray/shared/protocol/log";
import type { Access } from "../rooms/access.ts";
import { decode, encode, startOf } from "./documents.ts";
import { type Appended, readBudget, type Store, type Tenure } from "./store.ts";

/** A snapshot is taken once the entries since the last one outweigh it, so opening costs about two snapshots. */
const leastBetweenSnapshots = 200_000;

export interface Reopened {
  journal: Journal;
  ruleset: string;
  access: Access;
  position: Position;
}

/** One room's documents in a store, for as long as this process is the room's writer. */
export class Journal {
  readonly store: Store;
  readonly tenure: Tenure;
  #untilSnapshot: number;

  static async open(store: Store, room: string): Promise<Reopened | undefined> {
    const opened = await store.open(room);
    if (!opened) return undefined;
    const founding = decode("founding", opened.founding);
    const checkpoint = opened.snapshot === null ? startOf(founding) : decode("snapshot", opened.snapshot);
    const tail = opened.tail.map((text) => decode("entry", text));
    const tailSize = opened.tail.reduce((size, text) => size + text.length, 0);
    const untilSnapshot = Math.max(leastBetweenSnapshots, opened.snapshot?.length ?? 0) - tailSize;
    return {
      journal: new Journal(store, { room, epoch: opened.epoch }, untilSnapshot),
      ruleset: founding.ruleset,
      access: decode("access", opened.access),
      position: replay(positionOf(checkpoint), tail),
    };
  }

  private constructor(store: Store, tenure: Tenure, untilSnapshot: number) {
    this.store = store;
    this.tenure = tenure;
    this.#untilSnapshot = untilSnapshot;
  }

  async append(outcome: Outcome): Promise<Appended> {
    const { entry } = outcome;
    const { seq, sender, command } = entry;
    const document = encode("entry", entry);
    const key = command.key === undefined ? null : keyOf(sender, command.key);
    const appended = await this.store.append(this.tenure, { seq, key, document });
    if (appended !== "stored") return appended;
    this.#untilSnapshot -= document.length;
    if (this.#untilSnapshot <= 0) {
      const snapshot = encode("snapshot", checkpointOf(outcome));
      this.#untilSnapshot = Math.max(leastBetweenSnapshots, snapshot.length);
      // A snapshot only shortens the next opening, so nobody waits for it and losing it loses nothing.
      this.store.saveSnapshot(this.tenure, seq, snapshot).catch(() => {});
    }
    return appended;
  }

  saveAccess(access: Access): Promise<boolean> {
    return this.store.saveAccess(this.tenure, encode("access", access));
  }

  async findByKey(sender: string, key: string): Promise<Entry | undefined> {
    const text = await this.store.findByKey(this.tenure.room, keyOf(sender, key));
    return text === undefined ? undefined : decode("entry", text);
  }

  /** The entry that has this number in the GM's log. */
  async recall(head: Head, seq: number): Promise<Entry> {
    return this.#entry((await this.#skipTo(head, gm, seq - 1)) + 1);
  }

  async #entry(seq: number): Promise<Entry> {
    const [text] = await this.store.read(this.tenure.room, seq - 1, 1);
    if (text === undefined) throw new Error(`Entry ${seq} is missing from the journal.`);
    return decode("entry", text);
  }

  /** A page of one member's log, going no further than `head`. */
  async page(head: Head, member: Member, after: number, limit: number): Promise<LogPage> {
    const last = seqFor(head.counts, member);
    const wanted = Math.min(limit, last - after);
    const entries: LogEntry[] = [];
    let cursor = wanted > 0 ? await this.#skipTo(head, member, after) : 0;
    for (let size = 0; entries.length < wanted && size <= readBudget; ) {
      const texts = await this.store.read(this.tenure.room, cursor, Math.max(wanted - entries.length, 20));
      if (texts.length === 0) throw new Error(`Entry ${cursor + 1} is missing from the journal.`);
      cursor += texts.length;
      for (const text of texts) {
        const seen = entries.length < wanted && size <= readBudget && logEntryFor(decode("entry", text), member);
        if (!seen) continue;
        entries.push(seen);
        // By what this member is sent, so that where a page ends says nothing of what it is not.
        size += JSON.stringify(seen).length;
      }
    }
    const end = after + entries.length;
    return { entries, next: end < last ? end : null };
  }

  /** The journal's last entry before the member's entry `after + 1`. */
  async #skipTo(head: Head, member: Member, after: number): Promise<number> {
    const unseen = head.seq - seqFor(head.counts, member);
    let [low, high] = [after, after + unseen];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (seqFor((await this.#entry(middle)).head.counts, member) <= after) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

/** As JSON, so that a key with a lone surrogate survives the store's UTF-8. */
export function keyOf(sender: string, key: string): string {
  return JSON.stringify([sender, key]);
}
