import { z } from "zod";
import { forecastRequestSchema, forecastSchema } from "./autoplay.ts";
import { openingAnswerSchema } from "./calls.ts";
import { logPageSchema } from "./log.ts";

export const forecastCallSchema = forecastRequestSchema.extend({
  replays: z.boolean().default(false).describe("Also give the logs of the typical and the worst fight"),
});
export type ForecastCall = z.input<typeof forecastCallSchema>;

const forecastReplaySchema = z.object({ opening: openingAnswerSchema, entries: logPageSchema.shape.entries });
export type ForecastReplay = z.infer<typeof forecastReplaySchema>;

export const forecastAnswerSchema = forecastSchema.extend({
  replays: z.object({ typical: forecastReplaySchema, worst: forecastReplaySchema }).optional(),
});
export type ForecastAnswer = z.infer<typeof forecastAnswerSchema>;

export interface ForecastProgress {
  done: number;
  fights: number;
  /** How many of those that are done the party has won. It is absent where there is no party. */
  won?: number;
}
