import { z } from "zod";
import { limits } from "../limits.ts";
import { countSchema, idSchema, nameSchema } from "../validation.ts";

export const profileSchema = z.string().max(limits.profileLength).meta({ title: "Profile", format: "profile" });

export const amountSchema = z.union([countSchema, z.string().max(limits.profileLength)], {
  error: "must be a whole number or dice such as 2d8+3",
});

/** What every weapon has. A ruleset extends it with a range and whatever else its game needs. */
export const weaponBaseSchema = z.strictObject({
  id: idSchema,
  name: nameSchema.meta({ title: "Name" }),
  profile: profileSchema,
});
export type WeaponBase = z.infer<typeof weaponBaseSchema>;

/** A healing item or ability, which lets a player heal. */
export const itemSchema = z.strictObject({
  id: idSchema,
  name: nameSchema.meta({ title: "Name" }),
  amount: amountSchema.meta({ title: "Heals", format: "dice" }),
  pool: idSchema.optional().meta({ title: "Pool", format: "pool" }),
  uses: countSchema.optional().meta({ title: "Uses left", description: "Leave empty for no limit." }),
  range: countSchema.default(1).meta({ title: "Range", description: "In squares." }),
  actions: z.int().min(0).max(10).default(1).meta({ title: "Actions" }),
  magical: z.boolean().default(false).meta({ title: "Magical" }),
  restoration: z.boolean().default(false).meta({ title: "Restores lost max" }),
});
export type Item = z.infer<typeof itemSchema>;
