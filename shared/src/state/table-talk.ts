import { z } from "zod";
import { pointSchema } from "../board/walls.ts";
import { limits } from "../limits.ts";
import { colourSchema, drawingKindSchema, noteSchema } from "../protocol/table-talk.ts";
import { idSchema, nameSchema } from "../validation.ts";

// These are stored, so a change to one needs its step in migrations.ts. They lie outside undo, as chat does.

export const drawingSchema = z.object({
  id: idSchema,
  /** It may be gone, since undo takes back the making of a scene and leaves what was drawn on it. */
  scene: idSchema,
  /** Null for the GM. */
  seat: idSchema.nullable(),
  kind: drawingKindSchema,
  colour: colourSchema,
  /** At most a square apart, so that a stroke can be cut at the edge of fog by leaving points out. */
  points: z.array(pointSchema).min(1).max(limits.strokePoints),
  text: noteSchema,
  secret: z.boolean(),
});
/** A stroke, a label or a pinned note. */
export type Drawing = z.infer<typeof drawingSchema>;

export const handoutSchema = z.object({
  id: idSchema,
  ordinal: z.int().min(0),
  /** A seat, or null for everyone. */
  to: idSchema.nullable(),
  title: nameSchema,
  text: noteSchema,
  image: idSchema.nullable(),
});
/** A picture or a text that the GM shows. */
export type Handout = z.infer<typeof handoutSchema>;
