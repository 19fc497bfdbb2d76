// The plain ones among the rules that Foundry itself automates: a number or dice added to some rolls.
import type { AbilityTest, Grant } from "@affray/shared/protocol/steps";
import { slug } from "@affray/shared/wording";
import { z } from "zod";
import type { Strike } from "../conversion.ts";
import { whole } from "../format/fields.ts";
import { anyOf, type Reading, strikesNamed } from "./reading.ts";
import { extraFor } from "./routines.ts";

const common = {
  selector: z.union([z.string().transform((one) => [one]), z.array(z.string()).max(10)]),
  predicate: z.array(z.unknown()).max(5).default([]),
  damageType: z.string().optional(),
  label: z.string().optional(),
  slug: z.string().optional(),
  hideIfDisabled: z.boolean().optional(),
};

// Strict, since any other field changes what the rule means.
const ruleSchema = z.discriminatedUnion("key", [
  z.strictObject({ ...common, key: z.literal("FlatModifier"), value: whole, type: z.string().optional() }),
  z.strictObject({
    ...common,
    key: z.literal("DamageDice"),
    diceNumber: whole.pipe(z.int().positive()),
    dieSize: z.string().regex(/^d\d+$/),
    category: z.enum(["precision", "persistent"]).optional(),
  }),
]);
const junctionSchema = z.union([
  z.strictObject({ not: z.string() }),
  z.strictObject({ or: z.array(z.string()).max(10) }),
]);

const selectors = new Map<string, Grant["to"]>([
  ["saving-throw", "save"],
  ["fortitude", "fortitude"],
  ["reflex", "reflex"],
  ["will", "will"],
  ["ac", "defence"],
  ["attack", "attack"],
  ["attack-roll", "attack"],
  ["strike-attack-roll", "attack"],
  ["strike-damage", "damage"],
]);

/** A switch on Foundry's sheet, which the GM flips, counts as it is set: true, or never. */
function testOf(option: string, { name, conversion }: Reading): AbilityTest | true | undefined {
  const { terms, creature } = conversion;
  const [, scope = "", word = ""] = /^(?:(.*):)?([^:]*)$/.exec(option) ?? [];
  const condition = terms.condition(word);
  if (scope === "target:condition" && condition) return { targetHas: condition };
  if (scope === "self:condition" && condition) return { selfHas: condition };
  if (scope === "target:trait") return { targetIs: word };
  const [strike] = scope === "item:slug" ? strikesNamed(word.replaceAll("-", " "), conversion) : [];
  if (strike) return { weapon: strike.id };
  const toggle = creature.actions.flatMap(({ rules }) => rules).find((rule) => rule.option === option);
  if (toggle) return toggle.value === true || undefined;
  const isTrait = scope === "item:trait" || word === "magical" || (!scope && slug(name).includes(word));
  return isTrait && word ? { tag: terms.tag(word) } : undefined;
}

function testsOf(statement: unknown, reading: Reading): AbilityTest[] | undefined {
  const junction = junctionSchema.safeParse(statement).data;
  const options = junction ? ("or" in junction ? junction.or : [junction.not]) : [statement];
  const tests = options.map((option) => (typeof option === "string" ? testOf(option, reading) : undefined));
  const known = tests.filter((test) => typeof test === "object");
  if (junction && "not" in junction) return known[0] && [{ not: known[0] }];
  if (tests.includes(true)) return [];
  return known.length === tests.length ? anyOf(known) : undefined;
}

/** Extra damage for some Strikes, as one modifier if it is the same for all. */
export function extraGrants(
  strikes: readonly Strike[],
  amount: string,
  type: string,
  tests: AbilityTest[],
  reading: Reading,
): Grant[] {
  const extras = strikes.map((strike) => extraFor(strike, amount, type, reading));
  const isGeneral = new Set(extras).size === 1 && strikes.length === reading.conversion.strikes.length;
  return (isGeneral ? strikes.slice(0, 1) : strikes).flatMap(({ id }, index): Grant[] => {
    const [extra, all] = [extras[index], isGeneral ? tests : [...tests, { weapon: id }]];
    return extra ? [{ to: "damage", extra, ...(all.length > 0 && { if: all }) }] : [];
  });
}

function grantsOfRule(given: unknown, reading: Reading): Grant[] {
  const rule = ruleSchema.safeParse(given).data;
  const statements = rule?.predicate.map((statement) => testsOf(statement, reading));
  if (!rule || !statements?.every((tests) => tests !== undefined)) return [];
  const tests = statements.flat();
  return rule.selector.flatMap((selector): Grant[] => {
    const to = selectors.get(selector);
    if (rule.key === "FlatModifier" && !rule.damageType) {
      const kind = rule.type === "untyped" ? undefined : rule.type;
      return to ? [{ to, by: rule.value, ...(kind && { kind }), ...(tests.length > 0 && { if: tests }) }] : [];
    }
    const [amount, category] =
      rule.key === "DamageDice" ? [rule.diceNumber + rule.dieSize, rule.category] : [`${rule.value}`];
    const type = category === "precision" ? category : [category, rule.damageType].filter(Boolean).join(" ");
    return to === "damage" ? extraGrants(reading.conversion.strikes, amount, type, tests, reading) : [];
  });
}

export function readRuleElements(reading: Reading): { grants: Grant[]; whole: boolean } {
  const each = reading.item.rules.map((rule) => grantsOfRule(rule, reading));
  return { grants: each.flat(), whole: each.every((grants) => grants.length > 0) };
}
