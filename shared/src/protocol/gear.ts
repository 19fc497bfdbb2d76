import { z } from "zod";
import { countSchema, idSchema, nameSchema } from "../validation.ts";
import { actionsSchema, amountSchema, hitFields, profileSchema, spendsSchema, testsField } from "./steps.ts";

/** What every weapon has. A ruleset extends it with a range and whatever else its game needs. */
export const weaponBaseSchema = z.strictObject({
  id: idSchema,
  name: nameSchema.meta({ title: "Name" }),
  profile: profileSchema,
  actions: actionsSchema.optional().meta({ title: "Actions", description: "Otherwise what any attack takes." }),
  spends: spendsSchema.optional().meta({ title: "Spends", format: "spends" }),
  if: testsField(),
  ...hitFields(),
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
  actions: actionsSchema.default(1).meta({ title: "Actions" }),
  magical: z.boolean().default(false).meta({ title: "Magical" }),
  restoration: z.boolean().default(false).meta({ title: "Restores lost max" }),
});
export type Item = z.infer<typeof itemSchema>;
