// The items of a creature. Foundry's `{value}` wrappers are taken off, and `system` is folded into the item.
import { z } from "zod";
import {
  feet,
  flag,
  group,
  keyed,
  list,
  name,
  optional,
  plain,
  text,
  whole,
  word,
  wrappedNumber,
  wrappedText,
  wrappedWords,
} from "./fields.ts";

const unread = z.record(z.string(), z.unknown());

export function itemOf<Shape extends z.ZodRawShape>(shape: Shape) {
  const common = z.object({
    /** HTML with Foundry's markup. */
    description: wrappedText,
    slug: optional(word),
    traits: wrappedWords,
    /** Foundry's rule elements, each with a `key`. */
    rules: list(unread),
  });
  return z
    .object({
      _id: text,
      name,
      type: text,
      _stats: group({ compendiumSource: text }),
      system: z.intersection(common, z.object(shape)),
    })
    .transform(({ _id, name, type, _stats, system }) => ({
      ...system,
      id: _id,
      name,
      type,
      source: _stats.compendiumSource,
    }));
}

export const strikeSchema = itemOf({
  bonus: z.object({ value: whole }).transform(({ value }) => value),
  damageRolls: keyed(z.object({ damage: plain, damageType: optional(word), category: optional(word) })),
  /** `value` holds the slugs of the actions that follow a hit. */
  attackEffects: group({ value: list(plain), custom: plain }),
  range: group({ increment: optional(feet), max: optional(feet) }),
  weaponType: wrappedText,
});
export type StrikeItem = z.infer<typeof strikeSchema>;

export const actionSchema = itemOf({
  actionType: group({ value: optional(z.enum(["action", "reaction", "free", "passive"])) }).transform(
    ({ value }) => value ?? "passive",
  ),
  actions: wrappedNumber,
  /** "offensive", "defensive" or "interaction". */
  category: optional(word),
  /** `per` is "turn", "round", "day" or an ISO 8601 duration such as "PT1H". */
  frequency: optional(z.object({ max: whole, per: text })),
  deathNote: flag,
});
export type ActionItem = z.infer<typeof actionSchema>;

/** Gear, a lore, an effect or a condition. */
export const otherSchema = itemOf({
  quantity: whole.optional().catch(undefined),
  /** A lore's bonus. */
  mod: wrappedNumber.catch(undefined),
  /** A shield's. */
  acBonus: whole.optional().catch(undefined),
  hardness: whole.optional().catch(undefined),
});
export type OtherItem = z.infer<typeof otherSchema>;
