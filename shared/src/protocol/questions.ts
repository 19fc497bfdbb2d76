import { z } from "zod";
import { regionSchema } from "../board/region.ts";
import { squareSchema } from "../board/square.ts";
import { refusalSchema } from "../refusal.ts";
import { idSchema } from "../validation.ts";

export const optionsQuerySchema = z.object({ actor: idSchema.describe("A combatant that you control") });

export const meSchema = z.object({
  role: z.enum(["gm", "player", "spectator"]),
  seat: z.string().nullable(),
  name: z.string().optional().describe("The seat's"),
  helper: z.literal(true).optional().describe("The seat is on the GM's side"),
  combatants: z.array(z.string()).describe("The ids of those that you play; for the GM, all that no seat controls"),
});
export type Me = z.infer<typeof meSchema>;

const chance = z.number().describe("From 0 to 1");

const combatantOddsSchema = z.object({
  id: z.string(),
  hit: chance,
  harm: chance,
  critical: chance,
  down: chance.optional(),
  damage: z.array(z.object({ amount: z.number(), chance })),
  mean: z.number(),
  apart: z.array(z.object({ label: z.string(), mean: z.number() })),
  healed: z.number(),
  saves: z.array(z.object({ degree: z.string(), chance })),
  conditions: z.array(z.object({ label: z.string(), chance })),
  defencesUnknown: z.boolean().describe("The figures assume the ruleset's typical creature"),
});

export const previewSchema = z.object({
  refusal: refusalSchema.optional().describe("What the command would get. There is then no other field"),
  path: z.array(squareSchema).optional().describe("The walk, without its start"),
  squares: regionSchema.optional().describe("What its areas would cover"),
  odds: z.object({ combatants: z.array(combatantOddsSchema), trials: z.int(), exact: z.boolean() }).optional(),
});
export type Preview = z.infer<typeof previewSchema>;
