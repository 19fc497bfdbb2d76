import { deepEqual } from "fast-equals";
import type { Member } from "../protocol/calls.ts";
import type { Envelope } from "../protocol/commands.ts";
import type { LogEntry } from "../protocol/log.ts";
import { type Sees, viewerOf } from "./audience.ts";
import type { Report } from "./report.ts";
import type { Change } from "./state.ts";
import { type Transition, viewChangesOf } from "./view-changes.ts";

/** The length of every log. A seat's is the public's plus its `extra`, so a new seat inherits the public past. */
export interface Counts {
  gm: number;
  public: number;
  extra: Readonly<Record<string, number>>;
}

/** The top of the undo or the redo stack. */
export interface Mark {
  /** The entry whose changes are to be reversed. */
  reverses: number;
  /** The command that all of this is about, and its line in the GM's log. */
  original: number;
  text: string;
}

/** All that the next command needs of the journal so far. */
export interface Head {
  counts: Counts;
  undo: Mark | null;
  redo: Mark | null;
}

export const firstHead: Head = { counts: { gm: 0, public: 0, extra: {} }, undo: null, redo: null };

/** What some audience saw of an entry. */
export type Copy = Omit<LogEntry, "seq" | "time" | "of" | "next" | "secret">;

/** Each distinct copy once, and which of them each audience saw. Seats that are not listed saw the public's. */
export interface Showing {
  copies: Copy[];
  gm: number;
  public: number | null;
  seats: Readonly<Record<string, number>>;
}

/** One command and its outcome, as stored. It never changes. */
export interface Entry {
  /** The GM sees every entry, so this is also its number in the GM's log. */
  seq: number;
  time: number;
  /** A seat, or "gm". */
  sender: string;
  command: Envelope;
  changes: Change[];
  showing: Showing;
  head: Head;
  /** What was on top of the stack that this entry went onto. */
  beneath: Mark | null;
  /** For an undo or a redo: where the original stands in each log. */
  original?: Counts;
}

export function senderId(member: Member): string {
  return member.role === "player" ? member.seat : member.role;
}

export function seqFor(counts: Counts, member: Member): number {
  if (member.role === "gm") return counts.gm;
  return counts.public + (member.role === "player" ? (counts.extra[member.seat] ?? 0) : 0);
}

export function copyFor({ copies, ...shown }: Showing, member: Member): Copy | undefined {
  if (member.role === "gm") return copies[shown.gm];
  const index = (member.role === "player" ? shown.seats[member.seat] : undefined) ?? shown.public;
  return index === null ? undefined : copies[index];
}

/** The entry as it stands in a member's log, if it does. */
export function logEntryFor(entry: Entry, member: Member): LogEntry | undefined {
  const copy = copyFor(entry.showing, member);
  if (!copy) return undefined;
  const { counts, undo, redo } = entry.head;
  const stepBack = (mark: Mark | null) => mark && { seq: mark.original, text: mark.text };
  return {
    seq: seqFor(counts, member),
    time: entry.time,
    ...copy,
    ...(entry.showing.public === null && { secret: true }),
    ...(entry.original && copy.type === entry.command.type && { of: seqFor(entry.original, member) }),
    ...(member.role === "gm" && { next: { undo: stepBack(undo), redo: stepBack(redo) } }),
  };
}

/** Fixes what each audience sees of a command. */
export function show(report: Report, transition: Transition, sender: Member): Showing {
  const by = sender.role === "player" ? { seat: sender.seat, name: sender.name } : { seat: null, name: "GM" };
  const copyOf = (sees: Sees): Copy & { isEmpty: boolean } => {
    const { text, lead, ledger, cues, isEmpty } = report.accountFor(sees);
    const changes = viewChangesOf(transition, sees);
    return {
      type: lead?.type ?? "event",
      text,
      ...(lead && sees(lead.whoKnowsSender) && { by, ...(lead.forced && { forced: true }) }),
      ledger,
      cues,
      changes,
      isEmpty: isEmpty && changes.length === 0,
    };
  };

  const copies: Copy[] = [];
  const keep = ({ isEmpty: _, ...copy }: ReturnType<typeof copyOf>): number => {
    const same = copies.findIndex((kept) => deepEqual(kept, copy));
    return same === -1 ? copies.push(copy) - 1 : same;
  };
  const gm = keep(copyOf(() => true));

  // A seat's copy can differ from the public's only if the public was kept from a circle that the seat is in.
  const insiders = new Set(sender.role === "player" ? [sender.seat] : []);
  const publicCopy = copyOf((circle) => {
    if (circle !== "everyone") for (const seat of circle) insiders.add(seat);
    return circle === "everyone";
  });
  const shownToPublic = publicCopy.isEmpty ? null : keep(publicCopy);

  const seats: Record<string, number> = {};
  for (const seat of insiders) {
    const copy = copyOf(viewerOf({ role: "player", seat, name: "" }));
    if (copy.isEmpty && shownToPublic === null && seat !== senderId(sender)) continue;
    const index = keep(copy);
    if (index !== shownToPublic) seats[seat] = index;
  }
  return { copies, gm, public: shownToPublic, seats };
}

export function countsAfter(counts: Counts, showing: Showing): Counts {
  if (showing.public !== null) return { gm: counts.gm + 1, public: counts.public + 1, extra: counts.extra };
  const extra = { ...counts.extra };
  for (const seat of Object.keys(showing.seats)) extra[seat] = (extra[seat] ?? 0) + 1;
  return { gm: counts.gm + 1, public: counts.public, extra };
}
