import type { Member } from "../protocol/calls.ts";
import type { Envelope } from "../protocol/commands.ts";
import type { LogEntry } from "../protocol/log.ts";
import { recordOf } from "../protocol/view.ts";
import type { Change } from "./change.ts";
import { type Piece, pieceFor, piecesFor } from "./piece.ts";
import type { Showing } from "./showing.ts";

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
  return counts.public + ((member.role === "player" && recordOf(counts.extra, member.seat)) || 0);
}

/** The entry as it stands in a member's log, if it does. */
export function logEntryFor(entry: Entry, member: Member): LogEntry | undefined {
  const { showing, head, time, original } = entry;
  const heading = pieceFor(showing.heading, member);
  if (!heading) return undefined;
  const seen: LogEntry = {
    seq: seqFor(head.counts, member),
    time,
    type: heading.type,
    text: heading.text,
    ledger: piecesFor(showing.ledger, member),
    cues: piecesFor(showing.cues, member),
    changes: piecesFor(showing.changes, member),
  };
  if (heading.by) seen.by = heading.by;
  if (heading.forced) seen.forced = true;
  if (!showing.heading.public) seen.secret = true;
  if (original && heading.type === entry.command.type) seen.of = seqFor(original, member);
  if (member.role === "gm") seen.next = { undo: stepBackTo(head.undo), redo: stepBackTo(head.redo) };
  return seen;
}

function stepBackTo(mark: Mark | null): { seq: number; text: string } | null {
  return mark && { seq: mark.original, text: mark.text };
}

export function countsAfter(counts: Counts, { heading }: { heading: Piece<object> }): Counts {
  if (heading.public) return { gm: counts.gm + 1, public: counts.public + 1, extra: counts.extra };
  const extra = { ...counts.extra };
  for (const seat in heading.seats) extra[seat] = (extra[seat] ?? 0) + 1;
  return { gm: counts.gm + 1, public: counts.public, extra };
}
