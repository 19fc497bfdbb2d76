import { z } from "zod";
import type { Member } from "../protocol/calls.ts";
import type { Envelope } from "../protocol/commands.ts";
import type { LogEntry } from "../protocol/log.ts";
import { recordOf } from "../protocol/view.ts";
import { type Change, changeSchema } from "../state/change.ts";
import { gm } from "../visibility/audience.ts";
import { type PerAudience, seatIdSchema, valueFor, valuesFor } from "../visibility/per-audience.ts";
import { projectionSchema } from "../visibility/projection.ts";

// Entries are stored, so a change to these shapes needs its step in migrations.ts.

const count = z.int().min(0);

const countsSchema = z.object({ gm: count, public: count, extra: z.record(seatIdSchema, count) });
/** The length of every log. A seat's is the public's plus its `extra`, so a new seat inherits the public past. */
export type Counts = z.infer<typeof countsSchema>;

const undoPointerSchema = z.object({
  /** The entry whose changes are to be reversed. */
  reverses: z.int().min(1),
  /** The command that all of this is about, with its line and its scene. */
  original: z.int().min(1),
  text: z.string(),
  scene: z.string().optional(),
});
/** The top of the undo or the redo stack. It numbers entries as the GM's log does. */
export type UndoPointer = z.infer<typeof undoPointerSchema>;

export const headSchema = z.object({
  /** The last entry of the journal. */
  seq: count,
  counts: countsSchema,
  undo: undoPointerSchema.nullable(),
  redo: undoPointerSchema.nullable(),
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

export const entrySchema = z.object({
  /** Its place in the journal. */
  seq: z.int(),
  time: count.max(8.64e15),
  /** A seat, or "gm". */
  sender: z.union([z.literal("gm"), seatIdSchema]),
  command: z.looseObject({ type: z.string(), key: z.string().max(200).optional() }),
  changes: z.array(changeSchema),
  projection: projectionSchema,
  head: headSchema,
  /** What was on top of the stack that this entry went onto. */
  beneath: undoPointerSchema.nullable(),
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
  const { projection, head, time, original } = entry;
  const heading = valueFor(projection.heading, member);
  if (!heading) return undefined;
  const seen: LogEntry = {
    seq: seqFor(head.counts, member),
    time,
    type: heading.type,
    text: heading.text,
    ledger: valuesFor(projection.ledger, member),
    cues: valuesFor(projection.cues, member),
    changes: valuesFor(projection.changes, member),
  };
  if (heading.by) seen.by = heading.by;
  if (heading.to) seen.to = heading.to;
  if (heading.turn) seen.turn = heading.turn;
  if (heading.standing !== undefined) seen.standing = heading.standing;
  if (heading.forced) seen.forced = true;
  if (!projection.heading.public) seen.secret = true;
  if (original && heading.type === entry.command.type) seen.of = seqFor(original, member);
  if (member.role === "gm") seen.next = { undo: stepBackTo(head.undo), redo: stepBackTo(head.redo) };
  return seen;
}

function stepBackTo(pointer: UndoPointer | null): NonNullable<LogEntry["next"]>["undo"] {
  return (
    pointer && {
      seq: pointer.original,
      text: pointer.text,
      ...(pointer.scene !== undefined && { scene: pointer.scene }),
    }
  );
}

/** Undo and redo stop where history has been dropped. `start` is the head there. */
export function markSince(start: Head, pointer: UndoPointer | null): UndoPointer | null {
  return pointer && pointer.original > start.counts.gm ? pointer : null;
}

export function headSince(start: Head, head: Head): Head {
  return { ...head, undo: markSince(start, head.undo), redo: markSince(start, head.redo) };
}

export function countsAfter(counts: Counts, { heading }: { heading: PerAudience<object> }): Counts {
  const forGm = counts.gm + (valueFor(heading, gm) ? 1 : 0);
  if (heading.public) return { gm: forGm, public: counts.public + 1, extra: counts.extra };
  const extra = { ...counts.extra };
  for (const seat in heading.seats) extra[seat] = (extra[seat] ?? 0) + 1;
  return { gm: forGm, public: counts.public, extra };
}
