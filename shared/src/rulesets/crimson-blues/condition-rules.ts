import { z } from "zod";
import { parseDice } from "../../dice/expression.ts";
import { limits } from "../../limits.ts";
import { isRefusal } from "../../refusal.ts";
import { nameSchema } from "../../validation.ts";
import { slug } from "../../wording.ts";

const tickSchema = z
  .string()
  .trim()
  .max(limits.nameLength)
  .refine((text) => text === "" || !isRefusal(parseDice(text)), { error: "must be a number or dice such as 1d6" });
const penaltySchema = z.int().min(-6).max(6).default(0);

export const conditionRuleSchema = z.strictObject({
  id: nameSchema.overwrite(slug).meta({ title: "Id" }),
  label: nameSchema.meta({ title: "Name" }),
  stacks: z.boolean().default(false).meta({ title: "Stacks" }),
  tick: tickSchema.default("").meta({ title: "HP lost each turn", format: "dice" }),
  stopsActing: z.boolean().default(false).meta({ title: "Cannot act" }),
  mov: z.enum(["normal", "halved", "none"]).default("normal").meta({ title: "MOV" }),
  toHit: penaltySchema.meta({ title: "Needs more to hit" }),
  toSave: penaltySchema.meta({ title: "Needs more to save" }),
  halvesHealing: z.boolean().default(false).meta({ title: "Halves healing" }),
  seenThroughSmoke: z.boolean().default(false).meta({ title: "Seen through smoke" }),
  sparesVehicles: z.boolean().default(false).meta({ title: "Spares vehicles" }),
});
export type ConditionRule = z.infer<typeof conditionRuleSchema>;

/** House ruling, all of them: the game names these conditions but does not define them. */
export const houseConditions: ConditionRule[] = [
  { label: "Bleeding", tick: "1", stacks: true, sparesVehicles: true },
  { label: "Severe Bleeding", tick: "3", stacks: true, sparesVehicles: true },
  { label: "Crippled", mov: "halved", stacks: true },
  { label: "Headshot", stopsActing: true, stacks: true },
  { label: "Stunned", stopsActing: true },
  { label: "Burning", tick: "1d6" },
  { label: "Poisoned", toHit: 1 },
  { label: "Ionised", halvesHealing: true },
  { label: "Electrified", mov: "none" },
  { label: "Cursed", toSave: 1 },
  { label: "Illuminated", seenThroughSmoke: true },
].map((condition) => conditionRuleSchema.parse({ id: condition.label, ...condition }));

export function describeRule(rule: ConditionRule): string {
  const more = (amount: number): string => `${Math.abs(amount)} ${amount > 0 ? "more" : "less"}`;
  const effects = [
    rule.tick && `Loses ${rule.tick} HP at the start of its turn.`,
    rule.stopsActing && "Cannot act.",
    rule.mov === "halved" && "MOV is halved.",
    rule.mov === "none" && "MOV is 0.",
    rule.toHit && `Needs ${more(rule.toHit)} to hit.`,
    rule.toSave && `Needs ${more(rule.toSave)} to save.`,
    rule.halvesHealing && "Healing is halved.",
    rule.seenThroughSmoke && "Can be seen and attacked through smoke.",
    rule.stacks && "Stacks.",
  ];
  return effects.filter(Boolean).join(" ") || "No effect of its own.";
}
