import { z } from "zod";
import { limits } from "../../limits.ts";
import { weaponBaseSchema } from "../../protocol/gear.ts";
import type { Pools } from "../../state/records.ts";
import { bonusSchema, countSchema, idSchema, nameSchema, positiveSchema, traitsSchema } from "../../validation.ts";
import { bands } from "./bands.ts";

const vehicleSchema = z.strictObject({
  engines: z.int().min(1).max(100).default(1).meta({ title: "Engines" }),
  naval: z.boolean().default(false).meta({ title: "Naval" }),
  crew: z.array(idSchema).max(limits.combatants).default([]).meta({ title: "Crew", format: "combatants" }),
});

const fieldsSchema = z.strictObject({
  hp: positiveSchema.optional().meta({ title: "HP", description: "Or give STR: HP is STR x 3." }),
  chp: positiveSchema.optional().meta({ title: "CHP", description: "Or give END: CHP is END / 2." }),
  arm: countSchema.default(0).meta({ title: "ARM" }),
  mov: countSchema.optional().meta({ title: "MOV", description: "In squares. Otherwise DEX / 2, or 5." }),
  traits: traitsSchema.meta({
    title: "Traits",
    examples: ["animal", "plant", "cryptid", "eldritch", "robot", "sentient"],
  }),
  hitOn: z
    .int()
    .min(1)
    .max(limits.dieSides)
    .optional()
    .meta({ title: "Hits on", description: "On the attack die. Otherwise the room's." }),
  initiative: bonusSchema.default(0).meta({ title: "Initiative bonus" }),
  str: positiveSchema.optional().meta({ title: "STR" }),
  end: positiveSchema.optional().meta({ title: "END" }),
  dex: countSchema.optional().meta({ title: "DEX" }),
  res: positiveSchema.optional().meta({ title: "RES", description: "Vehicles only, in place of HP and CHP." }),
  vehicle: vehicleSchema.optional().meta({ title: "Vehicle" }),
});
export type Sheet = z.infer<typeof fieldsSchema>;

export const sheetSchema = fieldsSchema.superRefine((sheet, context) => {
  const fault = (field: keyof Sheet, message: string): void =>
    context.addIssue({ code: "custom", path: [field], message });
  if (sheet.res !== undefined || sheet.vehicle) {
    if (sheet.res === undefined) fault("res", "is missing, and a vehicle needs it");
    for (const pool of ["hp", "chp"] as const) if (sheet[pool]) fault(pool, "is not for vehicles, which have only RES");
    return;
  }
  if (!sheet.hp && !sheet.str) fault("hp", "is missing, and there is no STR to work it out from");
  if (!sheet.chp && (sheet.end ?? 0) < 2)
    fault("chp", "is missing, and there is no END of 2 or more to work it out from");
});

export const weaponSchema = weaponBaseSchema.extend({
  range: z
    .union([countSchema, z.string().trim().toUpperCase().pipe(z.enum(bands))], {
      error: `must be a number of squares or one of ${bands.join(", ")}`,
    })
    .default("PBR")
    .meta({ title: "Range", description: "A band, or squares.", examples: [...bands] }),
  turret: z.union([nameSchema, countSchema]).optional().meta({
    title: "Turret",
    description: "On a vehicle, a Weapon Hit disables all the weapons of one turret.",
  }),
});
export type Weapon = z.infer<typeof weaponSchema>;

export function isVehicle(sheet: Sheet): boolean {
  return sheet.res !== undefined;
}

export function poolsOf({ hp, chp, res, str = 0, end = 0 }: Sheet): Pools {
  const full = (max: number) => ({ value: max, max });
  return res === undefined ? { hp: full(hp ?? str * 3), chp: full(chp ?? Math.floor(end / 2)) } : { res: full(res) };
}

export function baseMov({ mov, dex }: Sheet): number {
  return mov ?? (dex === undefined ? 5 : Math.floor(dex / 2));
}
