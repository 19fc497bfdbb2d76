import { z } from "zod";
import { limits } from "../../limits.ts";
import { coreSettingsSchema, coverSetting } from "../../protocol/settings.ts";
import { conditionsSetting } from "../../protocol/steps.ts";
import { countSchema } from "../../validation.ts";
import { bands, durations } from "./bands.ts";
import { houseConditions } from "./condition-rules.ts";
import { explosiveClasses } from "./explosives.ts";

const rounds = z.int().min(1).max(100);
const dieSides = z.int().min(2).max(limits.dieSides);

export const settingsSchema = coreSettingsSchema.extend({
  coverBonus: coverSetting(1),
  durations: z
    .strictObject({
      SD: rounds.default(1).meta({ title: "Short" }),
      MD: rounds.default(2).meta({ title: "Medium" }),
      LD: rounds.default(3).meta({ title: "Long" }),
    })
    .prefault({})
    .meta({ title: "Durations, in rounds" }),
  pointBlank: z.int().min(0).max(2).default(1).meta({ title: "Point-Blank Range", description: "In squares." }),
  attacksPerTurn: z.int().min(1).max(10).default(1).meta({ title: "Attacks a turn" }),
  attackDie: dieSides.default(6).meta({ title: "Attack die" }),
  hitOn: z
    .int()
    .min(1)
    .max(limits.dieSides)
    .default(3)
    .meta({ title: "Hits on", description: "For a sheet that does not say." }),
  initiativeDie: dieSides.default(6).meta({ title: "Initiative die" }),
  defaultDie: dieSides.default(6).meta({
    title: "Die for flat damage",
    description: "Used for vulnerability dice and criticals when a profile has no dice.",
  }),
  defaultExplosive: z.enum(explosiveClasses).default("M.EXP").meta({ title: "Class of EXP-DMG with none written" }),
  woundRadius: z.enum(["per-die", "total", "off"]).default("per-die").meta({
    title: "Fragments in the outer ring",
    description: "Take the penalty from each die, take it from the total, or give the full count.",
  }),
  outerRingPenalty: z.int().min(0).max(6).default(3).meta({ title: "Penalty in the outer ring" }),
  ammoHitHp: countSchema.default(0).meta({ title: "HP that an Ammo Hit leaves the crew" }),
  smokeRadius: z.enum(bands).default("CR").meta({ title: "Radius of a bare SMK" }),
  criticalDuration: z.enum(durations).default("SD").meta({ title: "Duration of a special critical" }),
  conditions: conditionsSetting(houseConditions),
});
export type Settings = z.infer<typeof settingsSchema>;
