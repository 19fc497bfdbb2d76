import type { Ruleset } from "@affray/shared/engine/ruleset";
import { limits } from "@affray/shared/limits";
import { weaponBaseSchema } from "@affray/shared/protocol/gear";
import { coreSettingsSchema } from "@affray/shared/protocol/settings";
import { idSchema } from "@affray/shared/validation";
import { likelyWord, nearestHint } from "@affray/shared/wording";
import { z } from "zod";

const hook = z.custom((value) => typeof value === "function", { error: "must be a function" });
const optionalHook = hook.optional();
const text = z.string({ error: "must be text" });
const schema = z.instanceof(z.ZodType, { error: "must be a schema made with z" });

function extending(base: z.ZodObject, name: string): z.ZodType {
  const fields = Object.keys(base.shape);
  return z.custom((value) => value instanceof z.ZodObject && fields.every((field) => field in value.shape), {
    error: `must extend ${name}`,
  });
}

const commandRule = z.object({
  schema: z.custom((value) => value instanceof z.ZodObject && value.shape.type instanceof z.ZodLiteral, {
    error: "must be made with commandSchema",
  }),
  who: z.enum(["gm", "players"], { error: 'must be "gm" or "players"' }),
  run: hook,
});

const members: Record<keyof Ruleset, z.ZodType> = {
  id: idSchema,
  name: text.min(1).max(limits.nameLength),
  blurb: text,
  sheetSchema: schema,
  weaponSchema: extending(weaponBaseSchema, "weaponBaseSchema"),
  settingsSchema: extending(coreSettingsSchema, "coreSettingsSchema"),
  pools: z.array(z.object({ id: text, label: text, within: text.optional() })).min(1),
  typical: z.object({ sheet: z.object({}), weapon: z.object({ name: text, profile: text }) }),
  poolsOf: hook,
  parseProfile: hook,
  explainProfile: hook,
  rangeOf: hook,
  initiativeOf: hook,
  allowanceOf: hook,
  rollAttack: hook,
  strike: hook,
  heal: hook,
  rest: hook,
  settle: hook,

  styles: z.array(z.object({ name: text, description: text, settings: z.object({}) })).optional(),
  sample: z.object({ name: text, commands: z.array(z.object({ type: text })) }).optional(),
  commands: z.array(commandRule).optional(),
  saves: z.object({ names: z.array(text), sides: z.int().min(2), bonusOf: hook, hasDegrees: hook }).optional(),
  crew: z.object({ of: hook, with: hook }).optional(),
  allowsNonlethal: z.boolean().optional(),
  modifiedFields: z.object({ defence: text.optional(), speed: text.optional() }).optional(),
  vigourOf: optionalHook,
  loreOf: optionalHook,
  inForce: optionalHook,
  damageWords: optionalHook,
  checkSettings: optionalHook,
  checkSheet: optionalHook,
  explainDefence: optionalHook,
  conditions: optionalHook,
  shrugsOff: optionalHook,
  isImmune: optionalHook,
  immuneTo: optionalHook,
  flanked: optionalHook,
  spurnsMagic: optionalHook,
  phases: optionalHook,
  coneDegrees: optionalHook,
  cautionFor: optionalHook,
  addDamage: optionalHook,
  tagsOf: optionalHook,
  reachOf: optionalHook,
  jamOf: optionalHook,
  attackModifiers: optionalHook,
  enterCloud: optionalHook,
  drain: optionalHook,
  correct: optionalHook,
  correctInSecret: optionalHook,
  treat: optionalHook,
  reveal: optionalHook,
  startTurn: optionalHook,
  endTurn: optionalHook,
  expire: optionalHook,
};

/** What is missing from a ruleset, misspelt in it or of the wrong kind. No type checker has seen a module. */
export function faultInMembers(ruleset: object): string | undefined {
  const names = Object.keys(members);
  const absent = names.filter((name) => !(name in ruleset));
  // A misspelt hook would never be called, and nothing would say so. Any other member is the game's own affair.
  const misspelt = Object.keys(ruleset).find((name) => !names.includes(name) && likelyWord(name, absent));
  if (misspelt !== undefined) return `A ruleset has no member "${misspelt}"${nearestHint(misspelt, absent)}.`;
  const issues = z.object(members).safeParse(ruleset, { reportInput: true }).error?.issues ?? [];
  const missing = issues.filter(({ input }) => input === undefined).map(({ path }) => z.core.toDotPath(path));
  if (missing.length > 0) return `The ruleset lacks ${missing.join(", ")}.`;
  return issues[0] && `${z.core.toDotPath(issues[0].path)}: ${issues[0].message}.`;
}
