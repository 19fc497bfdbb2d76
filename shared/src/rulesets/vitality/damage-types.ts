import type { Lexicon } from "../d20/lexicon.ts";

/** The energy types, each with the colour that the game gives it. */
const colours = {
  acid: "#3fae49",
  arcane: "#9b59d0",
  cold: "#3b8fe8",
  corruption: "#a3a81f",
  electricity: "#f2d024",
  fire: "#e23b2e",
  force: "#8d9299",
  psychic: "#f27bb8",
  radiant: "#ffffff",
  sonic: "#14a3a3",
  void: "#000000",
};

const physical = ["ballistic", "bludgeoning", "piercing", "slashing", "bleed"];
const energy = Object.keys(colours);

export const lexicon: Lexicon = {
  types: [...physical, ...energy, "poison"],
  groups: { physical, energy },
  colours,
  tags: [],
  weakness: "weakness",
};

const opposites = [
  ["acid", "electricity"],
  ["arcane", "force"],
  ["cold", "fire"],
  ["corruption", "radiant"],
];

export function oppositeOf(type: string): string | undefined {
  return opposites.find((pair) => pair.includes(type))?.find((other) => other !== type);
}
