import { z } from "zod";
import { cueSchema, passageSchema } from "../ledger/steps.ts";
import type { Member } from "../protocol/calls.ts";
import type { Envelope } from "../protocol/commands.ts";
import { type LogEntry, logEntrySchema } from "../protocol/log.ts";
import { recordOf, viewChangeSchema } from "../protocol/view.ts";
import { type Change, changeSchema } from "../state/change.ts";
import { gm } from "../visibility/audience.ts";
import { type Piece, pieceFor, pieceSchema, piecesFor, seatIdSchema } from "../visibility/per-audience.ts";

// Entries are stored, so a change to these shapes needs its step in migrations.ts.

const count = z.int().min(0);

const countsSchema = z.object({ gm: count, public: count, extra: z.record(seatIdSchema, count) });
/** The length of every log. A seat's is the public's plus its `extra`, so a new seat inherits the public past. */
export type Counts = z.infer<typeof countsSchema>;

const markSchema = z.object({
  /** The entry whose changes are to be reversed. */
  reverses: z.int().min(1),
  /** The command that all of this is about, with its line and its scene. */
  original: z.int().min(1),
  text: z.string(),
  scene: z.string().optional(),
});
/** The top of the undo or the redo stack. It numbers entries as the GM's log does. */
export type Mark = z.infer<typeof markSchema>;

export const headSchema = z.object({
  /** The last entry of the journal. */
  seq: count,
  counts: countsSchema,
  undo: markSchema.nullable(),
  redo: markSchema.nullable(),
  /** The GM has prepared something that the others have yet to be shown. */
  withheld: z.boolean(),
});
/** All that the next command needs of the journal so far. */
export type Head = z.infer<typeof headSchema>;

export const firstHead: Head = {
  seq: 0,
  counts: { gm: 0, public: 0, extra: {} },
  undo: null,
  redo: null,
  withheld: false,
};

const headingSchema = logEntrySchema.pick({ type: true, text: true, by: true, forced: true }).strict();
export type Heading = z.infer<typeof headingSchema>;

const showingSchema = z.object({
  heading: pieceSchema(headingSchema),
  ledger: z.array(pieceSchema(passageSchema)),
  cues: z.array(pieceSchema(cueSchema)),
  changes: z.array(pieceSchema(viewChangeSchema)),
});
/** What each audience saw of an entry. One with no heading saw nothing, and the entry is not in its log. */
export type Showing = z.infer<typeof showingSchema>;

export const entrySchema = z.object({
  /** Its place in the journal. */
  seq: z.int(),
  time: count.max(8.64e15),
  /** A seat, or "gm". */
  sender: z.union([z.literal("gm"), seatIdSchema]),
  command: z.looseObject({ type: z.string(), key: z.string().max(200).optional() }),
  changes: z.array(changeSchema),
  showing: showingSchema,
  head: headSchema,
  /** What was on top of the stack that this entry went onto. */
  beneath: markSchema.nullable(),
  /** For an undo or a redo: where the original stands in each log. */
  original: countsSchema.optional(),
});
/** One command and its outcome, as stored. It never changes. */
export interface Entry extends Omit<z.infer<typeof entrySchema>, "command" | "changes"> {
  command: Envelope;
  changes: Change[];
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

function stepBackTo(mark: Mark | null): NonNullable<LogEntry["next"]>["undo"] {
  return mark && { seq: mark.original, text: mark.text, ...(mark.scene !== undefined && { scene: mark.scene }) };
}

/** Undo and redo stop where history has been dropped. `start` is the head there. */
export function markSince(start: Head, mark: Mark | null): Mark | null {
  return mark && mark.original > start.counts.gm ? mark : null;
}

export function headSince(start: Head, head: Head): Head {
  return { ...head, undo: markSince(start, head.undo), redo: markSince(start, head.redo) };
}

export function countsAfter(counts: Counts, { heading }: { heading: Piece<object> }): Counts {
  const forGm = counts.gm + (pieceFor(heading, gm) ? 1 : 0);
  if (heading.public) return { gm: forGm, public: counts.public + 1, extra: counts.extra };
  const extra = { ...counts.extra };
  for (const seat in heading.seats) extra[seat] = (extra[seat] ?? 0) + 1;
  return { gm: forGm, public: counts.public, extra };
}
