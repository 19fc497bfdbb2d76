import {
  type Checkpoint,
  loadCheckpoint,
  type Outcome,
  replay,
  saveCheckpoint,
} from "@affray/shared/engine/checkpoint";
import { type Entry, type Head, headSince, logEntryFor, markSince, seqFor } from "@affray/shared/engine/entry";
import { limits } from "@affray/shared/limits";
import type { Member } from "@affray/shared/protocol/calls";
import type { LogEntry, LogPage } from "@affray/shared/protocol/log";
import { Refused, refuse } from "@affray/shared/refusal";
import { gm } from "@affray/shared/visibility/audience";
import type { Access } from "../rooms/access.ts";
import { decode, encode, type Founding, foundingOf, startOf } from "./documents.ts";
import { type Appended, type FencingToken, type OpenedRoom, readBudget, type Store } from "./store.ts";
import { heaviest, isTooHeavy } from "./weight.ts";

/** A snapshot is taken once the entries since the last one outweigh it, so opening costs about two snapshots. */
const leastBetweenSnapshots = 200_000;

const tooHeavy = refuse("too-large", `One entry may hold at most ${heaviest}. Do that in smaller steps.`);

/** Which entries to drop: those up to `seq` that are from `before` this time. */
export interface Cut {
  seq: number;
  before: number;
}

export interface Reopened {
  journal: Journal;
  ruleset: string;
  access: Access;
  checkpoint: Checkpoint;
}

export function checkpointOf(founding: Founding, { snapshot, tail }: OpenedRoom): Checkpoint {
  const saved = snapshot === null ? startOf(founding) : decode("snapshot", snapshot);
  const entries = tail.map((text) => decode("entry", text));
  return replay(loadCheckpoint(saved), entries);
}

/** One room's documents in a store, for as long as this process is the room's writer. */
export class Journal {
  readonly store: Store;
  readonly fencingToken: FencingToken;
  /** The head before the oldest entry that is kept. */
  #start: Head;
  #untilSnapshot: number;

  static async open(store: Store, room: string): Promise<Reopened | undefined> {
    const opened = await store.open(room);
    if (!opened) return undefined;
    const founding = decode("founding", opened.founding);
    const tailSize = opened.tail.reduce((size, text) => size + text.length, 0);
    const untilSnapshot = Math.max(leastBetweenSnapshots, opened.snapshot?.length ?? 0) - tailSize;
    const checkpoint = checkpointOf(founding, opened);
    return {
      journal: new Journal(store, { room, epoch: opened.epoch }, founding.head, untilSnapshot),
      ruleset: founding.ruleset,
      access: decode("access", opened.access),
      checkpoint: { ...checkpoint, head: headSince(founding.head, checkpoint.head) },
    };
  }

  private constructor(store: Store, fencingToken: FencingToken, start: Head, untilSnapshot: number) {
    this.store = store;
    this.fencingToken = fencingToken;
    this.#start = start;
    this.#untilSnapshot = untilSnapshot;
  }

  get start(): Head {
    return this.#start;
  }

  async append(outcome: Outcome): Promise<Appended> {
    const { entry } = outcome;
    const { seq, sender, command } = entry;
    const document = encode("entry", entry);
    if (isTooHeavy(document)) throw new Refused(tooHeavy);
    const key = retryKeyOf(sender, command);
    const appended = await this.store.append(this.fencingToken, { seq, key, document }, mayUseReserve(entry));
    if (appended !== "stored") return appended;
    this.#untilSnapshot -= document.length;
    if (this.#untilSnapshot <= 0) {
      const snapshot = encode("snapshot", saveCheckpoint(outcome));
      this.#untilSnapshot = Math.max(leastBetweenSnapshots, snapshot.length);
      // A snapshot only shortens the next opening, so nobody waits for it and losing it loses nothing.
      this.store.saveSnapshot(this.fencingToken, seq, snapshot).catch(() => {});
    }
    return appended;
  }

  saveAccess(access: Access): Promise<boolean> {
    return this.store.saveAccess(this.fencingToken, encode("access", access));
  }

  async findByKey(sender: string, key: string): Promise<Entry | undefined> {
    const text = await this.store.findByKey(this.fencingToken.room, keyOf(sender, key));
    return text === undefined ? undefined : this.#decode(text);
  }

  /** The entry that has this number in the GM's log. */
  async recall(head: Head, seq: number): Promise<Entry> {
    return this.#entry((await this.#skipTo(head, gm, seq - 1)) + 1);
  }

  async oldest(): Promise<Entry | undefined> {
    const [text] = await this.store.read(this.fencingToken.room, this.#start.seq, 1);
    return text === undefined ? undefined : this.#decode(text);
  }

  /** Folds some of the oldest entries of the cut into the founding, as one write. */
  async dropOldest({ seq, before }: Cut): Promise<"dropped" | "none-left" | "stale"> {
    const stored = await this.store.readRoom(this.fencingToken.room);
    if (!stored) return "stale";
    const founding = decode("founding", stored.founding);
    const entries: Entry[] = [];
    // At least as much is dropped as is written in its place, so the whole takes time in step with the log.
    for (let size = 0; size < Math.max(leastBetweenSnapshots, stored.founding.length); ) {
      const after = founding.head.seq + entries.length;
      const texts = await this.store.read(
        this.fencingToken.room,
        after,
        Math.max(0, Math.min(limits.logPage, seq - after)),
      );
      const read = texts.map((text) => decode("entry", text));
      const firstKept = read.findIndex(({ time }) => time >= before);
      entries.push(...(firstKept < 0 ? read : read.slice(0, firstKept)));
      if (firstKept >= 0 || read.length === 0) break;
      size += texts.reduce((sum, text) => sum + text.length, 0);
    }
    if (entries.length === 0) return "none-left";
    const checkpoint = replay(loadCheckpoint(startOf(founding)), entries);
    const head = headSince(checkpoint.head, checkpoint.head);
    const document = encode("founding", foundingOf(founding.ruleset, saveCheckpoint({ ...checkpoint, head })));
    const keys = entries.flatMap(({ sender, command }) => retryKeyOf(sender, command) ?? []);
    if (!(await this.store.dropEntries(this.fencingToken, { seq: head.seq, document }, keys))) return "stale";
    this.#start = head;
    return "dropped";
  }

  /** A page of one member's log, going no further than `head`. It starts no earlier than the history that is kept. */
  async page(head: Head, member: Member, asked: number, limit: number): Promise<LogPage> {
    const last = seqFor(head.counts, member);
    const after = Math.max(asked, seqFor(this.#start.counts, member));
    const wanted = Math.min(limit, last - after);
    const entries: LogEntry[] = [];
    let cursor = wanted > 0 ? await this.#skipTo(head, member, after) : 0;
    for (let size = 0; entries.length < wanted && size <= readBudget; ) {
      const texts = await this.#read(cursor, Math.max(wanted - entries.length, 20));
      cursor += texts.length;
      for (const text of texts) {
        const seen = entries.length < wanted && size <= readBudget && logEntryFor(this.#decode(text), member);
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
    const unseenAt = ({ seq, counts }: Head): number => seq - seqFor(counts, member);
    let [low, high] = [after + unseenAt(this.#start), after + unseenAt(head)];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (seqFor((await this.#entry(middle)).head.counts, member) <= after) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  async #entry(seq: number): Promise<Entry> {
    return this.#decode((await this.#read(seq - 1, 1))[0]);
  }

  async #read(after: number, limit: number): Promise<[string, ...string[]]> {
    const [first, ...rest] = await this.store.read(this.fencingToken.room, after, limit);
    if (first === undefined) throw new Error(`Entry ${after + 1} is missing from the journal.`);
    return [first, ...rest];
  }

  #decode(text: string): Entry {
    const entry = decode("entry", text);
    entry.head = headSince(this.#start, entry.head);
    entry.beneath = markSince(this.#start, entry.beneath);
    return entry;
  }
}

/** What a full table still takes: the GM's undoing and removing of things, and showing that to the others. */
function mayUseReserve({ sender, command: { type }, changes }: Entry): boolean {
  if (sender !== "gm") return false;
  if (/^(undo|redo|disclose|unseat|remove)/.test(type)) return true;
  const made = changes.filter(({ collection }) => collection !== "sight");
  const takesAway = made.some(({ after }) => after === null || Object.values(after).every((value) => value === null));
  return takesAway && made.every(({ before }) => before !== null);
}

/** As JSON, so that a key with a lone surrogate survives the store's UTF-8. */
function keyOf(sender: string, key: string): string {
  return JSON.stringify([sender, key]);
}

export function retryKeyOf(sender: string, { key }: { key?: string | undefined }): string | null {
  return key === undefined ? null : keyOf(sender, key);
}
