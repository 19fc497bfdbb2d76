import { z } from "zod";
import { diagonalsSchema } from "../board/square.ts";
import { nameSchema } from "../validation.ts";
import { conditionsSetting } from "./steps.ts";

export function markersSetting(defaults: string[]) {
  return z
    .array(nameSchema)
    .max(100)
    .default(defaults)
    .meta({ title: "Markers", description: "Reminders that the GM can put on a combatant. They have no rules." });
}

export function coverSetting(usual: number) {
  return z.int().min(0).max(20).default(usual).meta({
    title: "Cover bonus",
    description: "What a low wall, or a larger creature or vehicle in the way, adds to a defence.",
  });
}

/** The settings of every room. A ruleset extends them with its house numbers. */
export const coreSettingsSchema = z.strictObject({
  diagonals: diagonalsSchema.default("alternating").meta({
    title: "Diagonals",
    description: "Alternating diagonals count 1, then 2. Equal ones always count 1.",
  }),
  playerRolls: z.boolean().default(false).meta({
    title: "Players may enter real dice",
    description: "Entered faces are marked in the log.",
  }),
  openSheets: z.boolean().default(false).meta({
    title: "Open sheets",
    description: "Everyone sees the numbers, sheet and weapons of every combatant in view.",
  }),
  playersEdit: z.boolean().default(true).meta({
    title: "Players make and edit their own characters",
    description: "Each change is in your log, and you can undo it.",
  }),
  playersAdd: z
    .boolean()
    .default(false)
    .meta({ title: "Players may add their own combatants", description: "Any number, such as summons." }),
  coverBonus: coverSetting(2),
  markers: markersSetting(["Prone", "Grabbed", "Frightened", "Blinded", "Slowed", "Marked"]),
  conditions: conditionsSetting([]),
});
export type CoreSettings = z.infer<typeof coreSettingsSchema>;
