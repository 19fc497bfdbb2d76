import { z } from "zod";
import { rollsSchema } from "../dice/dice.ts";
import { idSchema } from "../validation.ts";

// These are stored, so a change to one needs its step in migrations.ts.

const commandSchema = z.record(z.string(), z.unknown());

export const requestSchema = z.object({
  id: idSchema,
  seat: idSchema,
  command: commandSchema,
  text: z.string(),
  reason: z.string(),
  /** The objections that its player cannot know of. */
  gmReason: z.string(),
});
/** A command that a player has asked the GM to allow. */
export type Request = z.infer<typeof requestSchema>;

const senderSchema = z.discriminatedUnion("role", [
  z.object({ role: z.literal("gm") }),
  z.object({ role: z.literal("player"), seat: idSchema, name: z.string() }),
]);
export type Sender = z.infer<typeof senderSchema>;

const decisionSchema = z.object({
  /** Tells this chance to react from the command's others. */
  chance: z.string(),
  /** `unasked`: it would have been asked, had that not given it away. */
  choice: z.enum(["use", "pass", "unasked"]),
  /** Null when the ability's own `answer` decided. */
  response: z.object({ by: senderSchema, rolls: rollsSchema }).nullable(),
});
export type Decision = z.infer<typeof decisionSchema>;

export const promptSchema = z.object({
  id: idSchema,
  actor: idSchema,
  ability: idSchema,
  /** Fit for any player, since the actor may change hands while the table waits. */
  text: z.string(),
  gmText: z.string(),
  chance: z.string(),
  sender: senderSchema,
  command: commandSchema,
  /** Those that the command allowed. They have left the table, and it needs them to run again. */
  requests: z.array(requestSchema),
  /** The sides and the face of each die rolled so far. No view has them. */
  dice: z.array(z.tuple([z.int().min(1), z.int().min(1)]).refine(([sides, face]) => face <= sides)),
  decisions: z.array(decisionSchema),
});
/** A command that waits for an answer, with all that it takes to run it again as far as the question. */
export type Prompt = z.infer<typeof promptSchema>;
