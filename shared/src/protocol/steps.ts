// The blocks that abilities, weapons and conditions are written in. Steps and conditions hold each other.
import { z } from "zod";
import { parseDice } from "../dice/expression.ts";
import { limits } from "../limits.ts";
import { isRefusal } from "../refusal.ts";
import { bonusSchema, countSchema, idSchema, nameSchema, positiveSchema } from "../validation.ts";
import { slug } from "../wording.ts";

export const profileSchema = z.string().max(limits.profileLength).meta({ title: "Profile", format: "profile" });

export const amountSchema = z.union([countSchema, z.string().max(limits.profileLength)], {
  error: "must be a whole number or dice such as 2d8+3",
});

export const actionsSchema = z.int().min(0).max(10);
export const textSchema = z.string().trim().max(limits.abilityText);

/** A condition's id, a tag, a trait, a kind or a save: case and spacing make no difference. */
export const wordSchema = nameSchema.overwrite(slug);

export const spendsSchema = z
  .record(idSchema, positiveSchema)
  .refine((spends) => Object.keys(spends).length <= limits.resources, {
    error: `may name at most ${limits.resources} resources`,
    params: { limit: true },
  });

const flag = (title: string, description?: string) => z.boolean().optional().meta({ title, description });
const conditionId = (title: string) => wordSchema.meta({ title, format: "condition" });
const saveName = wordSchema.meta({ title: "Save", format: "save" });
const dc = countSchema.meta({ title: "DC" });
const extra = profileSchema.optional().meta({ title: "Extra damage", format: "extra" });

const plainTests = [
  z.strictObject({ selfHas: conditionId("The user has") }),
  z.strictObject({ targetHas: conditionId("The target has") }),
  z.strictObject({ targetIs: wordSchema.meta({ title: "The target is", format: "trait" }) }),
  z.strictObject({ weapon: idSchema.meta({ title: "The weapon is", format: "weapon" }) }),
  z.strictObject({ within: countSchema.meta({ title: "The target is within", description: "In squares." }) }),
  z.strictObject({ alliesBeside: countSchema.meta({ title: "Allies beside the target" }) }),
  z.strictObject({ attacksMade: countSchema.meta({ title: "Attacks made this turn" }) }),
  z.strictObject({ tag: wordSchema.meta({ title: "It is tagged" }) }),
  z.strictObject({ justHit: idSchema.meta({ title: "The user has just hit it with", format: "weapon" }) }),
  z.strictObject({ hitsInARow: positiveSchema.meta({ title: "Hits in a row" }) }),
  z.strictObject({ gaveTarget: conditionId("The user gave the target") }),
  z.strictObject({ sizeAtMost: positiveSchema.meta({ title: "Size at most", description: "In squares." }) }),
  z.strictObject({ inFight: z.boolean().meta({ title: "In a fight" }) }),
  z.strictObject({ hurtBy: wordSchema.meta({ title: "Damage type", description: "Since its last turn." }) }),
] as const;

export type AbilityTest = z.infer<(typeof plainTests)[number]> | { not: AbilityTest } | { any: AbilityTest[] };

export const abilityTestSchema: z.ZodType<AbilityTest, AbilityTest> = z
  .lazy(() => {
    const any = z.array(abilityTestSchema).min(1).max(limits.tests).meta({ title: "Any of", format: "tests" });
    const tests = [...plainTests, z.strictObject({ any }), z.strictObject({ not: abilityTestSchema })] as const;
    return z.union(tests, {
      error: `must be one test: ${tests.flatMap(({ shape }) => Object.keys(shape)).join(", ")}`,
    });
  })
  .meta({ id: "AbilityTest" });

export function testsField() {
  return z.array(abilityTestSchema).max(limits.tests).optional().meta({ title: "Only if", format: "tests" });
}

export const grantTargets = [
  "attack",
  "defence",
  "save",
  "fortitude",
  "reflex",
  "will",
  "damage",
  "speed",
  "actions",
  "initiative",
] as const;

export const grantSchema = z.strictObject({
  to: z.enum(grantTargets).meta({ title: "Applies to" }),
  by: z
    .union([bonusSchema, z.enum(["value", "-value"])], { error: 'must be a whole number, "value" or "-value"' })
    .optional()
    .meta({ title: "By", description: "More is better for the bearer.", format: "change" }),
  kind: wordSchema.optional().meta({
    title: "Kind",
    description: "Modifiers of one kind do not stack: the largest bonus and penalty apply.",
    examples: ["status", "circumstance", "item"],
  }),
  luck: z.enum(["good", "bad"]).optional().meta({ title: "Luck", description: "Rolls twice, and keeps one." }),
  extra,
  if: testsField(),
});
/** A modifier, as a sheet or a condition states it. */
export type Grant = z.infer<typeof grantSchema>;

export function grantsField() {
  return z.array(grantSchema).max(limits.modifiers).optional().meta({ title: "Modifiers", format: "modifiers" });
}

export function stepsField(title: string) {
  return z.array(abilityStepSchema).max(limits.steps).optional().meta({ title, format: "steps" });
}

export const tagsField = z
  .array(wordSchema)
  .max(limits.tags)
  .optional()
  .meta({ title: "Tags", examples: ["mental", "fear", "poison"] });

const step = z.strictObject({
  on: z.enum(["target", "self"]).optional().meta({ title: "Acts on" }),
  if: testsField(),
});

const damage = profileSchema.optional().meta({ title: "Damage", format: "profile" });

const plainSteps = [
  step.extend({
    damage: profileSchema.meta({ title: "Damage", format: "profile" }),
    share: z.enum(["half", "double"]).optional().meta({ title: "Share", description: "What a save leaves of it." }),
  }),
  step.extend({
    heal: amountSchema.meta({ title: "Heal", format: "dice" }),
    pool: idSchema.optional().meta({ title: "Pool", format: "pool" }),
    magical: flag("Magical"),
    restoration: flag("Restores lost max"),
  }),
  step.extend({ remove: conditionId("Remove") }),
  step.extend({
    push: z
      .int()
      .min(-limits.boardSide)
      .max(limits.boardSide)
      .meta({ title: "Push", description: "In squares. Less than 0 pulls." }),
  }),
  step.extend({
    restore: idSchema.meta({ title: "Restore", format: "resource" }),
    amount: positiveSchema.optional().meta({ title: "Amount", description: "Otherwise all of it." }),
  }),
  step.extend({ recharge: idSchema.meta({ title: "Recharge", format: "ability" }) }),
  step.extend({ reduce: amountSchema.meta({ title: "Reduce the damage by", format: "dice" }) }),
  step.extend({ note: textSchema.min(1).meta({ title: "Note for the GM" }) }),
] as const;

const saveStep = step.extend({ save: saveName, dc, damage, tags: tagsField });

const checkStep = step.extend({
  check: bonusSchema.meta({ title: "The user's bonus" }),
  against: saveName.meta({ title: "Against", format: "save" }),
});

const counting = step.extend({
  counts: actionsSchema.optional().meta({ title: "Counts as this many attacks" }),
  samePenalty: flag("Same penalty", "Its ability's earlier attacks do not count against it."),
});

const strikeStep = counting.extend({
  strike: idSchema.meta({ title: "Strike with", format: "weapon" }),
  extra,
  modifier: bonusSchema.optional().meta({ title: "Bonus to the roll" }),
});

const attackStep = counting.extend({ attack: bonusSchema.meta({ title: "Attack bonus" }), damage });

const branches = ["onCriticalSuccess", "onSuccess", "onFailure", "onCriticalFailure", "onHit", "onCritical"] as const;

export function hitFields() {
  return { onHit: stepsField("On a hit"), onCritical: stepsField("On a critical") };
}

interface AfterHit {
  onHit?: AbilityStep[] | undefined;
  onCritical?: AbilityStep[] | undefined;
}

export interface ByDegree {
  onCriticalFailure?: AbilityStep[] | undefined;
  onFailure?: AbilityStep[] | undefined;
  onSuccess?: AbilityStep[] | undefined;
  onCriticalSuccess?: AbilityStep[] | undefined;
}

export interface SaveStep extends z.infer<typeof saveStep>, ByDegree {}
export interface CheckStep extends z.infer<typeof checkStep>, ByDegree {}
export interface StrikeStep extends z.infer<typeof strikeStep>, AfterHit {}
export interface AttackStep extends z.infer<typeof attackStep>, AfterHit {}

/** The lists of steps that follow from a step's roll, each with its field. */
export function branchesOf(step: AbilityStep & ByDegree & AfterHit) {
  return branches.flatMap((field) => (step[field] ? { field, steps: step[field] } : []));
}

/** Each step, and after it those in its branches. */
export function everyStep(steps: readonly AbilityStep[] = []): AbilityStep[] {
  return steps.flatMap((step) => [step, ...branchesOf(step).flatMap((branch) => everyStep(branch.steps))]);
}

const giveStep = step.extend({
  value: positiveSchema.optional().meta({ title: "Value" }),
  rounds: z
    .union([positiveSchema, z.string().max(limits.profileLength)], { error: "must be at least 1, or dice such as 1d4" })
    .optional()
    .meta({ title: "Rounds", format: "dice" }),
  adds: flag("Adds", "Its value joins that of one which is there already."),
  until: z.enum(["turn-end"]).optional().meta({ title: "Until", description: "The end of the bearer's next turn." }),
});

export interface GiveStep extends z.infer<typeof giveStep> {
  give: string | ConditionRule;
}

export type AbilityStep =
  z.infer<(typeof plainSteps)[number]> | SaveStep | CheckStep | StrikeStep | AttackStep | GiveStep;

/**
 * Two kinds of step that have the same branches. A union tries both, which would double the work at each depth, so
 * only one of them reads the branches: the second if its `key` is there.
 */
function twins<First extends z.ZodType, Second extends z.ZodType>(first: First, second: Second, key: string) {
  const readIf = (hasKey: boolean) => (given: AbilityStep) =>
    typeof given === "object" && given !== null && key in given !== hasKey && branches.some((each) => each in given)
      ? { ...given, ...Object.fromEntries(branches.flatMap((each) => (each in given ? [[each, []]] : []))) }
      : given;
  return [z.preprocess(readIf(false), first), z.preprocess(readIf(true), second)] as const;
}

function degreeFields() {
  return {
    onCriticalFailure: stepsField("On a critical failure"),
    onFailure: stepsField("On a failure"),
    onSuccess: stepsField("On a success"),
    onCriticalSuccess: stepsField("On a critical success"),
  };
}

export const abilityStepSchema: z.ZodType<AbilityStep, AbilityStep> = z
  .lazy(() =>
    z.union(
      [
        ...plainSteps,
        ...twins(strikeStep.extend(hitFields()), attackStep.extend(hitFields()), "attack"),
        ...twins(saveStep.extend(degreeFields()), checkStep.extend(degreeFields()), "check"),
        giveStep.extend({
          give: z
            .union([wordSchema, conditionRuleSchema], { error: "must be a condition's id, or a whole condition" })
            .meta({ title: "Give", format: "condition" }),
        }),
      ],
      {
        error:
          "must be one step: damage, strike, attack, save, check, heal, give, remove, push, restore, recharge, reduce or note",
      },
    ),
  )
  .meta({ id: "AbilityStep" });

const implies = z.array(wordSchema).max(limits.tests).optional().meta({ title: "Counts as", format: "condition" });
const shorthand = (title: string) => z.int().min(-6).max(6).optional().meta({ title, deprecated: true });

const plainCondition = z.strictObject({
  id: wordSchema.meta({ title: "Id" }),
  label: nameSchema.meta({ title: "Name" }),
  text: textSchema.optional().meta({ title: "Text", description: "In your own words." }),
  stacks: flag("Stacks"),
  grants: grantsField(),
  implies,
  stopsActing: flag("Cannot act"),
  stopsMoving: flag("Cannot move"),
  stopsReacting: flag("Cannot react"),
  blinds: flag("Blinds"),
  fades: flag("Fades", "It weakens by 1 each time that its bearer ends a turn."),
  holds: flag("Holds", "It lasts only while whoever gave it is up and within reach."),
  escape: z
    .strictObject({ actions: actionsSchema.meta({ title: "Actions" }), save: saveName.optional(), dc: dc.optional() })
    .optional()
    .meta({ title: "Escape" }),
  shakeOff: z
    .strictObject({ save: saveName, dc: dc.optional() })
    .optional()
    .meta({ title: "Save at the end of each turn" }),
  tick: z
    .string()
    .trim()
    .max(limits.nameLength)
    .refine((text) => text === "" || !isRefusal(parseDice(text)), { error: "must be a number or dice such as 1d6" })
    .optional()
    .meta({ title: "HP lost each turn", format: "dice" }),
  mov: z.enum(["normal", "halved", "none"]).optional().meta({ title: "Speed" }),
  halvesHealing: flag("Halves healing"),
  seenThroughSmoke: flag("Seen through smoke"),
  sparesVehicles: flag("Spares vehicles"),
  toHit: shorthand("Needs more to hit"),
  toSave: shorthand("Needs more to save"),
});

export interface Stage {
  do?: AbilityStep[] | undefined;
  grants?: Grant[] | undefined;
  implies?: string[] | undefined;
}

/** What a condition does. An instance of one is a `Condition`. */
export interface ConditionRule extends z.infer<typeof plainCondition> {
  eachTurn?: AbilityStep[] | undefined;
  stages?: Stage[] | undefined;
}

export const conditionRuleSchema: z.ZodType<ConditionRule, ConditionRule> = plainCondition
  .extend({
    eachTurn: stepsField("At the start of each turn"),
    stages: z
      .array(z.strictObject({ do: stepsField("Does"), grants: grantsField(), implies }))
      .min(1)
      .max(limits.stages)
      .optional()
      .meta({ title: "Stages" }),
  })
  .meta({ id: "ConditionRule" });

/** The setting `conditions`, for a game whose new tables start with these. */
export function conditionsSetting(defaults: ConditionRule[]) {
  return z
    .array(conditionRuleSchema)
    .max(limits.conditionRules)
    .refine((rules) => new Set(rules.map(({ id }) => id)).size === rules.length, { error: "has the same id twice" })
    .default(defaults)
    .meta({ title: "Conditions", description: "What each does is a house ruling.", format: "conditions" });
}
