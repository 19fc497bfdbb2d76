import { z } from "zod";
import { squareSchema } from "../board/square.ts";
import { dieSchema } from "../dice/dice.ts";

export const statusSchema = z.enum(["up", "down", "dead"]);
export type Status = z.infer<typeof statusSchema>;

export const modifierSchema = z.object({ label: z.string(), amount: z.int() });
export type Modifier = z.infer<typeof modifierSchema>;

const step = z.object({ house: z.literal(true).optional().describe("The step rests on a house ruling") });
const damageType = z.string().optional();

/**
 * In one passage, the `rolled` totals and `adjusted` amounts add up to the `dealt` and `healed` amounts.
 * In one entry, the `applied` steps add up to the change in each pool.
 */
export const stepSchema = z.discriminatedUnion("kind", [
  step.extend({
    kind: z.literal("tested"),
    label: z.string(),
    dice: z.array(dieSchema),
    modifiers: z.array(modifierSchema).optional(),
    total: z.int().optional(),
    needs: z.int().optional(),
    why: z.string().optional(),
    outcome: z.string(),
    mark: z.enum(["critical", "saved"]).optional(),
  }),
  step.extend({
    kind: z.literal("rolled"),
    label: z.string(),
    type: damageType,
    dice: z.array(dieSchema),
    bonus: z.int().optional(),
    divisor: z.int().optional(),
    working: z.string().optional().describe("How the dice make the total, when it is more than a sum and a bonus"),
    total: z.int(),
  }),
  step.extend({ kind: z.literal("adjusted"), label: z.string(), type: damageType, amount: z.int() }),
  step.extend({ kind: z.literal("ignored"), label: z.string(), why: z.string() }),
  step.extend({
    kind: z.literal("dealt"),
    amount: z.int(),
    type: damageType,
    apart: z.string().optional().describe("Names damage that is counted apart from the rest, such as CHP"),
  }),
  step.extend({
    kind: z.literal("revealed"),
    amount: z.int().describe("Secret damage, dealt earlier and not healed since, that everyone now knows of"),
  }),
  step.extend({ kind: z.literal("healed"), amount: z.int() }),
  step.extend({
    kind: z.literal("applied"),
    pool: z.string(),
    label: z.string(),
    from: z.int(),
    to: z.int(),
    max: z.object({ from: z.int(), to: z.int() }).optional(),
  }),
  step.extend({
    kind: z.literal("condition"),
    condition: z.string(),
    label: z.string(),
    gained: z.boolean(),
    rounds: z.int().optional(),
    why: z.string().optional(),
  }),
  step.extend({ kind: z.literal("status"), status: statusSchema }),
  step.extend({ kind: z.literal("noted"), text: z.string() }),
]);
export type Step = z.infer<typeof stepSchema>;

const namedSchema = z.object({ id: z.string(), name: z.string() });

/** One thing that happened, usually to one combatant: a hit, a fragment, a tick. */
export const passageSchema = z.object({
  title: z.string(),
  subject: namedSchema.optional(),
  source: namedSchema.optional().describe("The combatant that caused it"),
  secret: z.literal(true).optional().describe("Only the GM and whoever caused it saw this passage"),
  steps: z.array(stepSchema),
});
export type PassageView = z.infer<typeof passageSchema>;

/** What a client may play on the board. */
export const cueSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("path"), combatant: z.string(), squares: z.array(squareSchema) }),
  z.object({ kind: z.literal("shot"), from: squareSchema, to: squareSchema, missed: z.boolean() }),
  z.object({
    kind: z.literal("blast"),
    shape: z.enum(["burst", "cone", "line"]),
    at: squareSchema,
    towards: squareSchema.optional(),
    radius: z.int(),
    degrees: z.number().optional().describe("A cone's width; 90 if absent"),
  }),
]);
export type Cue = z.infer<typeof cueSchema>;
