import type { Conversion } from "./conversion.ts";
import type { Feature } from "./feature.ts";

/** One feature for each of the creature's actions, in their order. */
export function featuresOfActions(conversion: Conversion): Feature[] {
  return conversion.creature.actions.map(({ name, description }) => ({
    abilities: [{ id: conversion.idFor(name), name, text: description }],
  }));
}
