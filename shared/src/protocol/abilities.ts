import { z } from "zod";
import { limits } from "../limits.ts";
import { countSchema, idSchema, nameSchema, positiveSchema } from "../validation.ts";
import {
  actionsSchema,
  amountSchema,
  grantsField,
  spendsSchema,
  stepsField,
  tagsField,
  testsField,
  textSchema,
} from "./steps.ts";

export const resourceSchema = z.strictObject({
  id: idSchema,
  name: nameSchema.meta({ title: "Name" }),
  max: countSchema.meta({ title: "Max" }),
  refills: z.enum(["turn", "fight", "short", "long", "never"]).default("long").meta({
    title: "Refills",
    description: "At the start of its turn, when a fight finishes, on any rest, on a long rest, or never.",
  }),
});
export type Resource = z.infer<typeof resourceSchema>;

const areaKinds = ["burst", "cone", "line", "around"] as const;

export interface AbilityArea {
  kind: (typeof areaKinds)[number];
  radius: number;
}

/** "burst 4", in any case and spacing. */
export function parseArea(text: string | undefined): AbilityArea | undefined {
  const [, word, radius] = text?.toLowerCase().match(/^\s*([a-z]+)[\s:]*(\d{1,3})\s*$/) ?? [];
  const kind = areaKinds.find((each) => each === word);
  return kind && { kind, radius: Number(radius) };
}

export const whoSchema = z.enum(["anyone", "allies", "enemies"]);

const momentSchema = z.enum([
  "enemy-moves",
  "attacked",
  "damaged",
  "ally-damaged",
  "turn-starts",
  "turn-ends",
  "goes-down",
  "other",
]);
export const answerSchema = z.enum(["ask", "always", "never"]);

export const abilitySchema = z.strictObject({
  id: idSchema,
  name: nameSchema.meta({ title: "Name" }),
  text: textSchema.optional().meta({ title: "Text", description: "In your own words." }),
  partial: z.boolean().optional().meta({ title: "Only partly automated", description: "The log shows its text." }),
  passive: z.boolean().optional().meta({ title: "Always on", description: "A trait, which is never used." }),
  manual: z.boolean().optional().meta({ title: "By hand only", description: "Autoplay never uses it." }),
  actions: actionsSchema.default(1).meta({ title: "Actions" }),
  spends: spendsSchema.optional().meta({ title: "Spends", format: "spends" }),
  recharge: amountSchema.optional().meta({ title: "Recharge", description: "In rounds.", format: "dice" }),
  range: countSchema.default(1).meta({ title: "Range", description: "In squares." }),
  targets: z.int().min(1).max(limits.targets).default(1).meta({ title: "Targets" }),
  distinct: z.boolean().optional().meta({ title: "Different targets", description: "None may be named twice." }),
  area: nameSchema
    .refine((text) => parseArea(text) !== undefined, {
      error: 'must be an area such as "burst 4", "cone 6", "line 12" or "around 2"',
    })
    .optional()
    .meta({
      title: "Area",
      description: 'A burst, cone or line is aimed. "around" centres on the user.',
      examples: ["burst 4", "cone 6", "line 12", "around 2"],
    }),
  who: whoSchema.default("anyone").meta({ title: "Reaches" }),
  move: z.int().min(0).max(limits.pathSquares).optional().meta({ title: "Move first", description: "In squares." }),
  lingers: positiveSchema.optional().meta({ title: "Lingers", description: "In rounds." }),
  difficult: z.boolean().optional().meta({ title: "Difficult ground", description: "While it lingers." }),
  tags: tagsField,
  if: testsField(),
  do: stepsField("Does"),
  grants: grantsField(),
  when: momentSchema.optional().meta({ title: "Reacts when", description: "It makes the ability a reaction." }),
  free: z.boolean().optional().meta({ title: "Free", description: "It costs no reaction, and always runs." }),
  whileDown: z.boolean().optional().meta({ title: "Even while down" }),
  answer: answerSchema.optional().meta({ title: "Answer", description: "Otherwise it asks." }),
});
export type Ability = z.infer<typeof abilitySchema>;

/** It always holds, and is never used. */
export function isPassive(ability: Ability): boolean {
  const { passive = false, grants = [] } = ability;
  return !ability.do?.length && !ability.when && !ability.lingers && (passive || grants.length > 0);
}

/** The table would do no more with it than pay for it and show its text. */
export function isOnlyText(ability: Pick<Ability, "do" | "grants" | "move" | "lingers">): boolean {
  return !ability.do?.length && !ability.grants?.length && !ability.move && !ability.lingers;
}

/** A reaction whose moment the rules can tell. Any other is used by command. */
export function isTriggered({ when }: Ability): boolean {
  return when !== undefined && when !== "other";
}

/** It is used with nothing to aim at. One that is only text is aimed if it was given a range. */
export function isAimless({ area, range, do: steps = [] }: Ability): boolean {
  if (area) return parseArea(area)?.kind === "around";
  return (
    range === 0 ||
    (steps.length > 0
      ? steps.every((step) => step.on === "self" || "restore" in step || "recharge" in step)
      : range === 1)
  );
}
