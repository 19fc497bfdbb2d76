import { z } from "zod";

export const storageSchema = z.object({
  used: z.int().describe("Bytes of history and images"),
  limit: z.int().describe("The table's cap in bytes, or less if the server has less left"),
  images: z.int().describe("The bytes of `used` that are images"),
  unusedImages: z.object({ count: z.int(), bytes: z.int() }).describe("Those that no scene or combatant has now"),
  historySince: z.number().nullable().describe("The time of the oldest entry, or null if there is none"),
  isNearlyFull: z.boolean(),
});
export type Storage = z.infer<typeof storageSchema>;

export const dropHistoryQuerySchema = z.object({
  before: z.coerce.number().min(0).optional().describe("In milliseconds since 1970. Default: all of it"),
});
