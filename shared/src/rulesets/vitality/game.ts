import { z } from "zod";
import { actionsSchema } from "../../protocol/steps.ts";
import { bonusSchema, countSchema, nameSchema, positiveSchema } from "../../validation.ts";
import { diceFieldSchema } from "../d20/amount.ts";
import type { Profile } from "../d20/profile.ts";
import { criticalMarginSchema, d20SettingsSchema, smallSchema } from "../d20/settings.ts";
import { d20WeaponSchema, foldVulnerabilities, sheetFields } from "../d20/sheet.ts";
import { baneTraits } from "./banes.ts";
import { lexicon } from "./damage-types.ts";

export const sheetSchema = z
  .strictObject({
    vitality: countSchema.meta({ title: "Vitality" }),
    wounds: positiveSchema.meta({ title: "Wounds" }),
    con: bonusSchema.default(0).meta({ title: "Con modifier", description: "Added to a short rest's 1d8." }),
    ...sheetFields({ traits: ["mindless", "amorphous", "incorporeal", ...Object.values(baneTraits).flat()] }),
    regeneration: countSchema.default(0).meta({ title: "Regeneration", description: "Vitality regained each turn." }),
    bane: nameSchema.optional().meta({
      title: "Bane",
      description: "A material, besides those that its traits give.",
      examples: ["aspen", "silver", "rock salt"],
    }),
    baneWounds: z.boolean().default(true).meta({ title: "Its bane deals a Wound for each die" }),
  })
  .overwrite(foldVulnerabilities);

export const weaponSchema = d20WeaponSchema.extend({
  critDice: diceFieldSchema.optional().meta({
    title: "Critical dice",
    description: "Precision damage that a critical adds. Otherwise one more die like the weapon's first.",
    format: "dice",
  }),
});

export const settingsSchema = d20SettingsSchema(lexicon, {
  actionsPerTurn: 3,
  attackPenaltySteps: 2,
  nonlethalPenalty: 0,
}).extend({
  criticalMargin: criticalMarginSchema,
  criticalDice: smallSchema.default(1).meta({
    title: "Dice that a critical adds",
    description: "For a weapon with no critical dice of its own.",
  }),
  incorporealResistance: smallSchema.default(10).meta({
    title: "Resistance of the incorporeal",
    description: "To physical damage that is not magical.",
  }),
  counterActions: actionsSchema.default(2).meta({ title: "Actions to counter an energy" }),
});

export interface SecretWars {
  sheet: z.infer<typeof sheetSchema>;
  weapon: z.infer<typeof weaponSchema>;
  settings: z.infer<typeof settingsSchema>;
  profile: Profile;
}
