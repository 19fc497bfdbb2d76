import { z } from "zod";
import { pointSchema } from "../board/walls.ts";
import { limits } from "../limits.ts";

export const colourSchema = z.enum(["ink", "red", "gold", "green", "blue"]);
export type Colour = z.infer<typeof colourSchema>;

export const drawingKindSchema = z.enum(["stroke", "label", "note"]);

export const noteSchema = z.string().trim().max(limits.noteLength);

export const drawingViewSchema = z.object({
  scene: z.string(),
  kind: drawingKindSchema,
  colour: colourSchema,
  parts: z
    .array(z.array(pointSchema))
    .describe("A label's or a note's one point, or a stroke's line, which fog may cut into several"),
  text: z.string().optional(),
  seat: z.string().optional().describe("Whose it is; absent for the GM's"),
  secret: z.boolean().optional().describe("GM only: nobody else sees it"),
});
export type DrawingView = z.infer<typeof drawingViewSchema>;

export const handoutViewSchema = z.object({
  title: z.string(),
  text: z.string(),
  image: z.string().optional(),
  to: z.string().optional().describe("The one seat that is shown it"),
});
export type HandoutView = z.infer<typeof handoutViewSchema>;
