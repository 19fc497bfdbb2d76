// Strikes and defences that a creature has from the rules on its actions, as a shapechanger has its bite.
import { capitalised, slug } from "@affray/shared/wording";
import { z } from "zod";
import type { FoundryCreature } from "./creature-file.ts";
import { feet, group, name, optional, spaced, whole, word, words } from "./fields.ts";
import { type ActionItem, type StrikeItem, strikeSchema } from "./items.ts";

const predicate = z.array(z.unknown()).default([]);

const strikeRuleSchema = z.object({
  key: z.literal("Strike"),
  slug: optional(word),
  label: name,
  attackModifier: whole,
  damage: z.object({ base: z.object({ dice: whole, die: word, modifier: optional(whole), damageType: word }) }),
  range: z
    .union([feet.transform((increment) => ({ increment })), group({ increment: optional(feet), max: optional(feet) })])
    .optional(),
  traits: words,
  predicate,
});

const defenceRuleSchema = z.object({
  key: z.enum(["Immunity", "Weakness", "Resistance"]),
  type: z.union([word.transform((type) => [type]), words]),
  value: optional(whole),
  exceptions: words,
  doubleVs: words,
  mode: z.literal("add").optional(),
  predicate: predicate.refine(({ length }) => length === 0),
});
const listsByKey = { Immunity: "immunities", Weakness: "weaknesses", Resistance: "resistances" } as const;

function strikesFrom(action: ActionItem): StrikeItem[] {
  return action.rules.flatMap((given) => {
    const rule = given.key === "Strike" ? strikeRuleSchema.safeParse(given).data : undefined;
    if (!rule) return [];
    const { dice, die, modifier = 0, damageType } = rule.damage.base;
    // A label is often the key of a translation, whose last part is a name.
    const label = rule.label.replace(/\.Label$/, "").replace(/^PF2E\..*\./, "");
    const system = {
      bonus: { value: rule.attackModifier },
      damageRolls: [{ damage: `${dice}${die}${modifier < 0 ? "" : "+"}${modifier}`, damageType }],
      range: rule.range,
      traits: { value: rule.traits },
      description: { value: rule.predicate.length > 0 ? `only as ${action.name} allows` : "" },
    };
    return (
      strikeSchema.safeParse({ name: rule.slug ? capitalised(spaced(rule.slug)) : label, type: "melee", system })
        .data ?? []
    );
  });
}

export function withGrantedStats(creature: FoundryCreature): FoundryCreature {
  const attributes = structuredClone(creature.attributes);
  for (const given of creature.actions.flatMap(({ rules }) => rules)) {
    const rule = defenceRuleSchema.shape.key.options.some((key) => key === given.key)
      ? defenceRuleSchema.safeParse(given).data
      : undefined;
    if (!rule) continue;
    const types = rule.type.filter((type) => /^[a-z-]+$/.test(type) && type !== "custom");
    attributes[listsByKey[rule.key]].push(...types.map((type) => ({ ...rule, type })));
  }
  const named = new Set(creature.strikes.map((strike) => slug(strike.name)));
  const more = creature.actions.flatMap(strikesFrom).filter((strike) => !named.has(slug(strike.name)));
  return { ...creature, attributes, strikes: [...creature.strikes, ...more] };
}
