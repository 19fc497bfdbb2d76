import type { Conversion } from "./conversion.ts";
import type { Feature } from "./feature.ts";

/** One feature for each of the creature's spells. */
export function featuresOfSpells(conversion: Conversion): Feature[] {
  const spells = conversion.creature.magic.filter(({ type }) => type === "spell");
  return spells.map(({ name }) => ({ abilities: [{ id: conversion.idFor(name), name }] }));
}
