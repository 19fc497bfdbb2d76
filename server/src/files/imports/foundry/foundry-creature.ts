import type { Ruleset } from "@affray/shared/engine/ruleset";
import { Conversion, squares } from "./conversion.ts";
import type { FoundryCreature } from "./creature-file.ts";

export function conversionOf(creature: FoundryCreature, ruleset: Ruleset): Conversion {
  const conversion = new Conversion(creature, ruleset);
  for (const item of creature.strikes) {
    const feet = item.range.increment ?? item.range.max;
    const parts = Object.values(item.damageRolls).map(({ damage, damageType = "untyped", category }) => ({
      amount: damage,
      type: damageType,
      category,
    }));
    const profile = conversion.terms.profile(parts, item.traits) ?? "0 bludgeoning";
    conversion.strikes.push({
      id: conversion.idFor(item.name),
      item,
      isMelee: !feet,
      range: squares(feet ?? 5),
      profile,
    });
  }
  return conversion;
}
