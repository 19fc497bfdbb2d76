import { z } from "zod";
import { positiveSchema } from "../../validation.ts";
import type { Lexicon } from "../d20/lexicon.ts";
import type { Profile } from "../d20/profile.ts";
import { criticalMarginSchema, criticalMultiplierSchema, d20SettingsSchema } from "../d20/settings.ts";
import { type D20Weapon, foldVulnerabilities, sheetFields } from "../d20/sheet.ts";

const physical = ["ballistic", "bludgeoning", "piercing", "slashing", "bleed"];
const energy = ["acid", "cold", "electric", "fire", "sonic", "force"];
const flavours = ["aggravated", "superficial"];

export const lexicon: Lexicon = {
  types: [...physical, ...energy, "mental", "poison", "spiritual"],
  groups: { physical, energy },
  tags: flavours,
  rivalTags: flavours,
  weakness: "vulnerability",
};

export const sheetSchema = z
  .strictObject({
    health: positiveSchema.meta({ title: "Health" }),
    ...sheetFields({ traits: ["mindless", "amorphous"], weaknesses: "Vulnerabilities" }),
  })
  .overwrite(foldVulnerabilities);

export const settingsSchema = d20SettingsSchema(lexicon, {
  actionsPerTurn: 3,
  attackPenaltySteps: 2,
  nonlethalPenalty: 2,
}).extend({
  criticalMargin: criticalMarginSchema,
  criticalMultiplier: criticalMultiplierSchema,
});

export interface Aggravated {
  sheet: z.infer<typeof sheetSchema>;
  weapon: D20Weapon;
  settings: z.infer<typeof settingsSchema>;
  profile: Profile;
}
