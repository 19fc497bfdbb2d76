import { z } from "zod";
import { cueSchema, passageSchema } from "../ledger/steps.ts";
import { viewChangeSchema } from "./view.ts";

const stepBackSchema = z
  .object({ seq: z.int(), text: z.string(), scene: z.string().optional().describe("Where it happened") })
  .nullable();

/** An entry as one viewer saw it. It is fixed when the entry is stored. */
export const logEntrySchema = z.object({
  seq: z.int().describe("Counts 1, 2, 3... in this viewer's own log"),
  time: z.int().describe("Milliseconds since 1970"),
  type: z.string().describe('The command\'s type, or "event" when this viewer saw only its effects'),
  text: z.string(),
  by: z.object({ seat: z.string().nullable(), name: z.string() }).optional().describe("The sender; the GM has no seat"),
  to: z.object({ seat: z.string(), name: z.string() }).optional().describe("Whom a whisper is for"),
  forced: z.literal(true).optional(),
  secret: z.literal(true).optional().describe("Not everyone at the table saw this entry"),
  of: z.int().optional().describe("For an undo or a redo: the entry that it takes back or restores"),
  turn: z.object({ round: z.int(), actor: z.string() }).optional().describe("The turn that this entry starts"),
  standing: z.string().optional().describe("The one side that this entry leaves standing, of those in view"),
  ledger: z.array(passageSchema),
  lines: z.array(z.string()).optional().describe("With `words=true`: the ledger in words"),
  cues: z.array(cueSchema),
  changes: z.array(viewChangeSchema),
  next: z
    .object({ undo: stepBackSchema, redo: stepBackSchema })
    .optional()
    .describe("GM only: what undo and redo would act on after this entry"),
});
export type LogEntry = z.infer<typeof logEntrySchema>;

export const logPageSchema = z.object({ entries: z.array(logEntrySchema), next: z.int().nullable() });
export type LogPage = z.infer<typeof logPageSchema>;
