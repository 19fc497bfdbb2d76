import { z } from "zod";

const namesakesSchema = z.enum(["replace", "keep"]);
/** What becomes of a kept entry when a different one of the same name is added. */
export type Namesakes = z.infer<typeof namesakesSchema>;

export const additionQuerySchema = z.object({
  namesakes: namesakesSchema
    .optional()
    .describe("For a name that is kept already with other details. Without it, that is a conflict"),
});

export const additionSchema = z.object({
  creatures: z.int().describe("How many the file gave, whether or not the library had them"),
  weapons: z.int(),
  abilities: z.int(),
  notes: z.array(z.string()).describe("What was skipped"),
});
export type Addition = z.infer<typeof additionSchema>;

export const revisionSchema = z.object({ revision: z.coerce.number().int().min(0).describe("The library's") });
