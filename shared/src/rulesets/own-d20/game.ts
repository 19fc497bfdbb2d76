import { z } from "zod";
import { positiveSchema } from "../../validation.ts";
import type { Lexicon } from "../d20/lexicon.ts";
import type { Profile } from "../d20/profile.ts";
import {
  criticalMarginSchema,
  criticalMultiplierSchema,
  d20SettingsSchema,
  smallSchema,
  weaknessPercentSetting,
} from "../d20/settings.ts";
import { type D20Weapon, foldVulnerabilities, sheetFields } from "../d20/sheet.ts";

const physical = ["bludgeoning", "piercing", "slashing", "bleed"];
const colours = {
  acid: "#7cb518",
  cold: "#5bb8e8",
  electricity: "#f2d024",
  fire: "#e8552e",
  sonic: "#14a3a3",
  force: "#8f7fe8",
  vitality: "#fff1c2",
  void: "#2b1d3a",
};
const energy = Object.keys(colours);

export const lexicon: Lexicon = {
  types: [...physical, ...energy, "mental", "poison", "spirit"],
  groups: { physical, energy },
  colours,
  tags: [],
  weakness: "weakness",
};

export const sheetSchema = z
  .strictObject({
    hp: positiveSchema.meta({ title: "HP" }),
    ...sheetFields({ traits: ["mindless", "amorphous"] }),
  })
  .overwrite(foldVulnerabilities);

export const settingsSchema = d20SettingsSchema(lexicon, {
  actionsPerTurn: 3,
  attackPenaltySteps: 2,
  nonlethalPenalty: 2,
}).extend({
  freeMovement: z.boolean().default(false).meta({
    title: "Moving costs no action",
    description: "A creature moves up to its speed each turn. Otherwise each action buys that much.",
  }),
  criticalOn: z.enum(["margin", "natural-20"]).default("margin").meta({
    title: "A critical comes from",
    description: "Beating AC by the margin, or a 20 on the die and nothing else.",
  }),
  criticalMargin: criticalMarginSchema,
  criticalDoubles: z.enum(["total", "dice"]).default("total").meta({
    title: "A critical doubles",
    description: "The total that was rolled, or the number of dice, with flat bonuses counted once.",
  }),
  criticalMultiplier: criticalMultiplierSchema,
  weaknessPercent: weaknessPercentSetting(100),
  resistancePercent: smallSchema.default(50).meta({ title: "Percent taken off by a resistance with no number" }),
});

export interface OwnD20 {
  sheet: z.infer<typeof sheetSchema>;
  weapon: D20Weapon;
  settings: z.infer<typeof settingsSchema>;
  profile: Profile;
}
