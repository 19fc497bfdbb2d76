import { type abilitySchema, isOnlyText, type resourceSchema } from "@affray/shared/protocol/abilities";
import type { AbilityStep } from "@affray/shared/protocol/steps";
import type { z } from "zod";

export type AbilityDraft = z.input<typeof abilitySchema>;
export type ResourceDraft = z.input<typeof resourceSchema>;

/** Steps that a feature adds to a Strike, such as a venom. */
export interface Rider {
  weapon: string;
  onHit?: AbilityStep[];
  onCritical?: AbilityStep[];
}

/** What one action or spell becomes. If any of it is not valid at the table, only its name, text and cost are kept. */
export interface Feature {
  /** The first has the item's name and its whole text. Any others are further ways to use it. */
  abilities: [AbilityDraft, ...AbilityDraft[]];
  /** All that its abilities name. Features share one, such as spell slots, by giving the same id. */
  resources?: ResourceDraft[];
  riders?: Rider[];
  /** Traits that it adds to the sheet. */
  traits?: string[];
  /** Fields of the sheet already do what it says, as with darkvision. */
  isOnSheet?: boolean;
}

/** Holiness is a material here, so it is lost on damage that is not physical. */
export function sanctityLeft(traits: readonly string[], types: readonly string[]): string[] {
  const isLost = types.length > 0 && !types.some((type) => /bludgeoning|piercing|slashing/.test(type));
  return traits.flatMap((trait) =>
    isLost && /^(?:un)?holy$/.test(trait) ? `The GM adds any weakness to ${trait} to its damage.` : [],
  );
}

export type Automation = "automatic" | "partial" | "text";

export function automationOf({ abilities, riders = [], traits = [], isOnSheet }: Feature): Automation {
  if (abilities.every(isOnlyText) && riders.length === 0 && traits.length === 0 && !isOnSheet) return "text";
  return abilities.some(({ partial }) => partial) ? "partial" : "automatic";
}
