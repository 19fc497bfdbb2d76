import { z } from "zod";
import { regionSchema } from "../board/region.ts";
import { limits } from "../limits.ts";
import { idSchema } from "../validation.ts";

export const tacticsSchema = z.enum(["charge", "distance", "hold", "flee"]);
export type Tactics = z.infer<typeof tacticsSchema>;

export const tacticsLabels: Record<Tactics, string> = {
  charge: "Charge",
  distance: "Keep its distance",
  hold: "Hold its ground",
  flee: "Flee when hurt",
};

export const optionSchema = z.object({ command: z.looseObject({ type: z.string() }), text: z.string() });
export type Option = z.infer<typeof optionSchema>;

export const optionsSchema = z.object({
  actions: z.int().describe("The actions that it has left"),
  reachable: regionSchema.describe("The squares that it can move to"),
  commands: z.array(optionSchema),
});
export type Options = z.infer<typeof optionsSchema>;

export const forecastRequestSchema = z.strictObject({
  scene: idSchema.optional().describe("A prepared scene, to which the party is brought; by default, the live one"),
  fights: z
    .int()
    .min(1)
    .refine((fights) => fights <= limits.forecastFights, {
      error: `may be at most ${limits.forecastFights.toLocaleString("en")}`,
      params: { limit: true },
    })
    .default(1_000),
  seed: z.int().default(1).describe("Fixes the dice, so that an unchanged table's forecast repeats"),
});
export type ForecastRequest = z.input<typeof forecastRequestSchema>;

export const forecastSchema = z.object({
  fights: z.int(),
  unfinished: z.int().describe(`Fights that were still going after ${limits.forecastRounds} rounds`),
  draws: z.int().describe("Fights that left nobody standing"),
  seed: z.int(),
  party: z.string().nullable().describe("The side of the players' characters"),
  sides: z.record(
    z.string(),
    z.object({ wins: z.int(), margin: z.number().describe("Half the 95% interval of wins / fights") }),
  ),
  rounds: z.object({
    mean: z.number(),
    median: z.int(),
    min: z.int(),
    max: z.int(),
    counts: z.array(z.int()).describe("At each index, the finished fights that took so many rounds"),
  }),
  combatants: z.record(
    z.string(),
    z.object({
      name: z.string(),
      side: z.string(),
      down: z.int().describe("Fights in which it went down or died"),
      dead: z.int().describe("Fights in which it died"),
      dealt: z.number().describe("Damage dealt to other sides, in the mean fight"),
      taken: z.number().describe("Damage taken, in the mean fight"),
      felled: z.number().describe("Foes brought down, in the mean fight"),
    }),
  ),
  typical: z.int().describe("The number of a middling fight, from 0"),
  worst: z.int().describe("The number of the fight that went worst for the party"),
  unplayed: z
    .array(z.object({ combatant: idSchema, name: z.string(), ability: z.string() }))
    .describe("Abilities that autoplay does not use, apart from passive ones"),
});
export type Forecast = z.infer<typeof forecastSchema>;
