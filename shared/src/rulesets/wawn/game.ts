import { z } from "zod";
import { limits } from "../../limits.ts";
import { bonusSchema, positiveSchema } from "../../validation.ts";
import { diceFieldSchema } from "../d20/amount.ts";
import type { Lexicon } from "../d20/lexicon.ts";
import type { Profile } from "../d20/profile.ts";
import { d20SettingsSchema, smallSchema, weaknessPercentSetting } from "../d20/settings.ts";
import { d20WeaponSchema, foldVulnerabilities, sheetFields } from "../d20/sheet.ts";

const weaponTypes = ["piercing", "slashing", "bludgeoning"];
const kinetic = [...weaponTypes, "force", "untyped"];
const energy = ["fire", "cold", "sonic", "acid", "electric"];

export const lexicon: Lexicon = {
  types: [...kinetic, ...energy, "bleed", "poison", "psychic"],
  groups: { physical: [...weaponTypes, "bleed"], kinetic, energy },
  tags: ["cruel", "true", "polite", "silent", "blockable"],
  percentTags: ["cruel"],
  untyped: "untyped",
  weakness: "weakness",
};

const mostAttacks = 20;

const contingencySchema = z
  .strictObject({
    below: bonusSchema.meta({ title: "When Health is below" }),
    heal: diceFieldSchema.optional().meta({ title: "Heals", format: "dice" }),
    note: z.string().trim().min(1).max(limits.chatLength).optional().meta({ title: "Or prompts the GM with" }),
  })
  .refine(({ heal, note }) => heal !== undefined || note !== undefined, { error: 'needs a "heal" or a "note"' });

export const sheetSchema = z
  .strictObject({
    health: positiveSchema.meta({ title: "Health" }),
    psyche: positiveSchema.default(10).meta({ title: "Psyche" }),
    deathAt: positiveSchema.default(10).meta({ title: "Dies at minus", description: "In either pool." }),
    attacks: z.int().min(1).max(mostAttacks).default(1).meta({ title: "Attacks a turn" }),
    ...sheetFields({}),
    sheetShared: z.boolean().default(true).meta({
      title: "Sheet shared with the GM",
      description: "If it is not, silent damage skips its defences.",
    }),
    contingencies: z.array(contingencySchema).max(20).default([]).meta({
      title: "Contingencies",
      description: "Each fires once between long rests.",
    }),
  })
  .overwrite(foldVulnerabilities);

const critRangeSchema = z.int().min(2).max(20);
const critMultiplierSchema = z.int().min(1).max(10);

export const weaponSchema = d20WeaponSchema.extend({
  critRange: critRangeSchema
    .optional()
    .meta({ title: "Threatens a critical on", description: "Otherwise the room's." }),
  critMultiplier: critMultiplierSchema
    .optional()
    .meta({ title: "Critical multiplier", description: "Otherwise the room's." }),
});

export const settingsSchema = d20SettingsSchema(lexicon, {
  actionsPerTurn: 2,
  attackPenaltySteps: mostAttacks,
  nonlethalPenalty: 4,
  saveDegrees: false,
}).extend({
  critRange: critRangeSchema
    .default(20)
    .meta({ title: "Threatens a critical on", description: "For a weapon that does not say." }),
  critMultiplier: critMultiplierSchema
    .default(2)
    .meta({ title: "Critical multiplier", description: "For a weapon that does not say." }),
  lowestMax: smallSchema.min(1).default(1).meta({ title: "Lowest max that cruel damage leaves" }),
  weaknessPercent: weaknessPercentSetting(50),
  dyingLoss: smallSchema.default(1).meta({ title: "Lost each turn while Dying" }),
  decayDamage: smallSchema.default(1).meta({ title: "Damage each turn from Decayed or Depraved" }),
});

export interface Wawn {
  sheet: z.infer<typeof sheetSchema>;
  weapon: z.infer<typeof weaponSchema>;
  settings: z.infer<typeof settingsSchema>;
  profile: Profile;
}
