// Spells, spellcasting entries, scrolls and wands, as Foundry's pf2e system saves them.
import { z } from "zod";
import { flag, group, keyed, optional, text, whole, word, words, wrappedText } from "../format/fields.ts";

export const highestRank = 10;

const rank = optional(whole.transform((value) => Math.min(Math.max(value, 0), highestRank)));
const fields = z.record(z.string(), z.unknown());

export const spellSchema = z.object({
  description: wrappedText,
  level: group({ value: rank }).transform(({ value }) => value || 1),
  traits: group({ value: words }).transform(({ value }) => value),
  time: wrappedText,
  range: wrappedText,
  target: wrappedText,
  area: group({ type: optional(word), value: optional(whole), details: text }),
  duration: group({ value: text, sustained: flag }),
  requirements: text,
  cost: wrappedText,
  ritual: optional(fields),
  defense: group({
    passive: group({ statistic: optional(word) }),
    save: group({ statistic: optional(word), basic: flag }),
  }),
  damage: keyed(
    group({
      formula: text,
      type: optional(word),
      category: optional(word),
      kinds: words,
      materials: words,
      applyMod: flag,
    }),
  ),
  /** `interval` adds `damage` and `area` for every so many ranks, and `fixed` replaces fields at each of `levels`. */
  heightening: group({
    type: optional(word),
    interval: optional(whole),
    area: optional(whole),
    damage: keyed(text),
    levels: keyed(optional(fields)),
  }),
  overlays: keyed(group({ name: text, sort: optional(whole), system: optional(fields) })),
  location: group({
    value: text,
    heightenedLevel: rank,
    autoHeightenLevel: rank,
    signature: flag,
    uses: group({ max: optional(whole) }),
  }),
});
export type Spell = z.infer<typeof spellSchema>;

export const entrySchema = z.object({
  ability: wrappedText,
  autoHeightenLevel: group({ value: rank }).transform(({ value }) => value),
  prepared: group({ value: optional(word), flexible: flag }),
  slots: keyed(group({ max: optional(whole), prepared: keyed(group({ id: text })) })),
  tradition: wrappedText,
  spelldc: group({ dc: optional(whole), value: optional(whole) }),
});
export type Entry = z.infer<typeof entrySchema> & { id: string; name: string };

export const holderSchema = z.object({
  category: optional(word),
  quantity: optional(whole),
  uses: group({ max: optional(whole) }),
  spell: z.object({ system: fields }),
});

/** What can still be read of a spell whose other fields cannot. */
export const descriptionSchema = z.object({ description: wrappedText });
