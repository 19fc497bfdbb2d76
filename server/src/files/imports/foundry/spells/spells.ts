// A creature's spells, scrolls and wands as abilities.
import type { Conversion } from "../conversion.ts";
import type { Feature } from "../feature.ts";
import type { RawItem } from "../format/creature-file.ts";
import { plainText } from "../markup/markup.ts";
import { abilitiesOf } from "./spell-ability.ts";
import { Spellcasting } from "./spell-castings.ts";
import { descriptionSchema, holderSchema, spellSchema } from "./spell-fields.ts";

/** One feature for each of the creature's spells. */
export function featuresOfSpells(conversion: Conversion): Feature[] {
  const spellcasting = new Spellcasting(conversion);
  return conversion.creature.magic.flatMap((item) => {
    const system = item.type === "spell" ? item.system : holderSchema.safeParse(item.system).data?.spell.system;
    return system ? featureOf(item, system, spellcasting, conversion) : [];
  });
}

function featureOf(item: RawItem, system: unknown, spellcasting: Spellcasting, conversion: Conversion): Feature {
  const { name } = item;
  const saved = spellSchema.safeParse(system).data;
  const castings = saved ? spellcasting.castingsOf(item, saved) : [];
  const ways = castings.map((casting) => (saved ? abilitiesOf({ name, system, saved, casting, conversion }) : []));
  const [first, ...others] = ways.flat().map((ability) => ({ ...ability, id: conversion.idFor(ability.name) }));
  if (!first) {
    const text = plainText(descriptionSchema.safeParse(system).data?.description ?? "");
    return { abilities: [{ id: conversion.idFor(name), name, text }] };
  }
  return { abilities: [first, ...others], resources: castings.flatMap(({ resource }) => resource ?? []) };
}
