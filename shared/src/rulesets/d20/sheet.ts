import { z } from "zod";
import { limits } from "../../limits.ts";
import { weaponBaseSchema } from "../../protocol/gear.ts";
import { bonusSchema, countSchema, traitsSchema } from "../../validation.ts";
import { diceFieldSchema } from "./amount.ts";
import { squash } from "./lexicon.ts";

const bonus = bonusSchema.default(0);
const defencesSchema = z.array(z.string().max(limits.profileLength)).max(limits.defences).default([]);

/** The fields that the d20 games share, to follow a game's own. `traits` are those that its rules read. */
export function sheetFields({ traits = [], weaknesses = "Weaknesses" }: { traits?: string[]; weaknesses?: string }) {
  return {
    ac: bonusSchema.default(10).meta({ title: "AC" }),
    speed: countSchema.default(6).meta({ title: "Speed", description: "In squares." }),
    initiative: bonus.meta({ title: "Initiative bonus" }),
    medicine: bonus.meta({ title: "Medicine", description: "The bonus for First Aid." }),
    saves: z
      .strictObject({
        fortitude: bonus.meta({ title: "Fortitude" }),
        reflex: bonus.meta({ title: "Reflex" }),
        will: bonus.meta({ title: "Will" }),
      })
      .prefault({})
      .meta({ title: "Saves" }),
    traits: traitsSchema.meta({
      title: "Traits",
      examples: [
        ...traits,
        "nonliving",
        "undead",
        "construct",
        "vampire",
        "bloodless",
        "void-healing",
        "phasing",
        "all-around-vision",
      ],
    }),
    immunities: defencesSchema.meta({
      title: "Immunities",
      format: "defence",
      examples: ["poison", "precision", "critical hits", "frightened"],
    }),
    weaknesses: defencesSchema.meta({
      title: weaknesses,
      format: "defence",
      examples: ["fire 5", "silver 10", "area 5"],
    }),
    vulnerabilities: defencesSchema.meta({
      title: `More ${weaknesses.toLowerCase()}`,
      description: 'Another name for "weaknesses". Its entries are moved to that list.',
      format: "defence",
      deprecated: true,
    }),
    resistances: defencesSchema.meta({
      title: "Resistances",
      format: "defence",
      examples: ["fire 5", "physical 10 (except silver)", "5/-"],
    }),
  };
}

export type D20Sheet = z.infer<z.ZodObject<ReturnType<typeof sheetFields>>>;

export function foldVulnerabilities<Sheet extends D20Sheet>(sheet: Sheet): Sheet {
  return { ...sheet, weaknesses: [...sheet.weaknesses, ...sheet.vulnerabilities], vulnerabilities: [] };
}

export function traitAmong({ traits }: D20Sheet, ...wanted: readonly string[]): string | undefined {
  return wanted.find((trait) => traits.some((each) => squash(each) === trait));
}

export function seesAllAround(sheet: D20Sheet): boolean {
  return traitAmong(sheet, squash("all-around-vision")) !== undefined;
}

export function hasVoidHealing(sheet: D20Sheet): boolean {
  return traitAmong(sheet, squash("void-healing")) !== undefined;
}

export const d20WeaponSchema = weaponBaseSchema.extend({
  bonus: bonus.meta({ title: "Attack bonus" }),
  range: countSchema.default(1).meta({ title: "Range", description: "In squares." }),
  agile: z.boolean().optional().meta({ title: "Agile", description: "Each further attack's penalty is 1 smaller." }),
  deadly: diceFieldSchema
    .optional()
    .meta({ title: "Deadly", description: "Added to a critical, and not multiplied.", format: "dice" }),
  fatal: z
    .int()
    .min(2)
    .max(limits.dieSides)
    .optional()
    .meta({ title: "Fatal", description: "On a critical its dice have this many sides, and it adds one." }),
});
export type D20Weapon = z.infer<typeof d20WeaponSchema>;
