import { z } from "zod";
import { limits } from "../limits.ts";

/** The rules' only source of chance. */
export interface Dice {
  /** A face from 1 to `sides`, each as likely as the others. */
  roll(sides: number): number;
}

export const purposeSchema = z.enum([
  "initiative",
  "attack",
  "confirm",
  "damage",
  "save",
  "check",
  "frags",
  "critDamage",
  "critEffect",
  "recharge",
]);
export type Purpose = z.infer<typeof purposeSchema>;

export const rollsSchema = z.partialRecord(purposeSchema, z.array(z.int()).max(limits.hitsPerCommand));
export type Rolls = z.infer<typeof rollsSchema>;

const mark = z.literal(true).optional();

export const dieSchema = z.object({
  sides: z.int(),
  face: z.int(),
  entered: mark,
  dropped: mark.describe("It does not count towards the total"),
  exploded: mark.describe("It showed its highest face, and so another was thrown"),
  fudge: mark.describe("A Fudge die, whose face is -1, 0 or 1"),
});
export type Die = z.infer<typeof dieSchema>;

export function sumOf(dice: readonly Die[]): number {
  return dice.reduce((sum, { face, dropped }) => (dropped ? sum : sum + face), 0);
}

/** Random, so that an id says nothing of what was made before it. */
export function rollId(dice: Dice): string {
  return Array.from({ length: 10 }, (_, index) =>
    index === 0 ? (9 + dice.roll(26)).toString(36) : (dice.roll(36) - 1).toString(36),
  ).join("");
}
