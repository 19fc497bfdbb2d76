import { z } from "zod";
import { widestCone } from "../../board/shapes.ts";
import { coreSettingsSchema, markersSetting } from "../../protocol/settings.ts";
import { actionsSchema, conditionsSetting } from "../../protocol/steps.ts";
import { houseConditions } from "./conditions.ts";
import type { Lexicon } from "./lexicon.ts";
import { extraTypesSetting, materialsSetting } from "./own-words.ts";

export const smallSchema = z.int().min(0).max(100);

export const criticalMarginSchema = smallSchema.min(1).default(10).meta({
  title: "Margin for a critical",
  description: "An attack that beats AC by this much is critical.",
});

export const criticalMultiplierSchema = z
  .int()
  .min(1)
  .max(10)
  .default(2)
  .meta({ title: "A critical multiplies damage by" });

export function weaknessPercentSetting(usual: number) {
  return z.int().min(0).max(1_000).default(usual).meta({ title: "Percent added by a weakness with no number" });
}

interface Defaults {
  actionsPerTurn: number;
  attackPenaltySteps: number;
  nonlethalPenalty: number;
  saveDegrees?: boolean;
}

export function d20SettingsSchema(lexicon: Lexicon, defaults: Defaults) {
  return coreSettingsSchema.extend({
    markers: markersSetting(["Marked"]),
    conditions: conditionsSetting(houseConditions),
    extraTypes: extraTypesSetting(lexicon),
    materials: materialsSetting(lexicon),
    actionsPerTurn: actionsSchema.min(1).default(defaults.actionsPerTurn).meta({ title: "Actions a turn" }),
    attackPenalty: smallSchema.default(5).meta({
      title: "Penalty for a further attack",
      description: "Taken from an attack roll for each earlier attack in the turn.",
    }),
    attackPenaltySteps: smallSchema.default(defaults.attackPenaltySteps).meta({
      title: "Most times that this penalty counts",
    }),
    nonlethalPenalty: smallSchema.default(defaults.nonlethalPenalty).meta({
      title: "Penalty for a nonlethal attack",
      description: "With a weapon that is not tagged nonlethal.",
    }),
    flanking: z.boolean().default(true).meta({
      title: "Flanking",
      description: "A creature between two enemies is off-guard to them.",
    }),
    saveDegrees: z
      .boolean()
      .default(defaults.saveDegrees ?? true)
      .meta({
        title: "Saves have degrees",
        description: "Against an ability, 10 over the DC is a critical success, and 10 under a critical failure.",
      }),
    savePercent: smallSchema.default(50).meta({ title: "Percent of damage taken after a save" }),
    coneDegrees: z
      .int()
      .min(1)
      .max(widestCone)
      .default(90)
      .meta({ title: "Width of a cone", description: "In degrees." }),
    persistentRounds: smallSchema.min(1).default(10).meta({ title: "Rounds that persistent damage lasts" }),
    flatCheckDc: smallSchema.default(15).meta({ title: "Flat check to end persistent damage" }),
    assistActions: actionsSchema.default(2).meta({ title: "Actions for Assisted Recovery" }),
    firstAidActions: actionsSchema.default(2).meta({ title: "Actions for First Aid" }),
    firstAidDc: smallSchema.default(15).meta({ title: "First Aid DC" }),
  });
}

export type D20Settings = z.infer<ReturnType<typeof d20SettingsSchema>>;
