import { z } from "zod";
import { limits } from "../limits.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { idSchema } from "../validation.ts";
import { answerSchema } from "./calls.ts";
import { sightSchema } from "./view.ts";

export const importQuerySchema = z.object({
  scene: idSchema.optional().describe("Default: the live scene"),
  key: z.string().min(1).max(200).optional().describe("A repeat of a key returns the first answer and does nothing"),
});

export const mapQuerySchema = importQuerySchema.extend({
  objects: z.stringbool().optional().describe("Makes walls of the props' outlines in a Universal VTT file"),
  sight: sightSchema.optional().describe("The scene's sight from now on, if the file brings walls"),
});

export const importAnswerSchema = answerSchema.extend({
  notes: z.array(z.string()).describe("What was skipped or assumed"),
});
export type ImportAnswer = z.infer<typeof importAnswerSchema>;

export const pictureAnswerSchema = z.object({
  id: z.string().describe("For a combatant's `picture`, or a handout's `image`"),
});
export type PictureAnswer = z.infer<typeof pictureAnswerSchema>;

export const uploadLimits = {
  map: limits.mapBytes,
  roster: limits.rosterBytes,
  library: limits.libraryFileBytes,
  picture: limits.pictureBytes,
  handout: limits.pictureBytes,
};
export type UploadKind = keyof typeof uploadLimits;

export function tooLargeUpload(kind: UploadKind): Refusal {
  return refuse("too-large", `A ${kind} may be at most ${uploadLimits[kind] / 2 ** 20} MB.`);
}
