// One action of a creature while its words are read, and the rules that come of them.
import type { AbilityStep, AbilityTest } from "@affray/shared/protocol/steps";
import type { Conversion, Strike } from "../conversion.ts";
import type { AbilityDraft, Feature } from "../feature.ts";
import type { ActionItem } from "../format/items.ts";
import type { Paragraph } from "../markup/markup.ts";
import { conditionName } from "../prose/conditions.ts";
import type { Source } from "../prose/outcomes.ts";
import { creature } from "../prose/phrases.ts";

export interface Reading extends Source {
  item: ActionItem;
  /** With "you" for the creature itself. */
  paragraphs: Paragraph[];
  /** The id of the creature's ability of this name. */
  idOf(name: string): string | undefined;
  /** The rules of the creature's other ability whose name these words begin with. */
  borrow?: (words: string) => Rules | undefined;
}

export type Rules = Omit<AbilityDraft, "id" | "name" | "text">;

/** Rules that are being put together. */
export interface Draft extends Rules {
  do: AbilityStep[];
  if: AbilityTest[];
  /** "The target" already means someone. */
  isAimed?: boolean | undefined;
}

/** What an action becomes, but for its name and its text. */
export interface Made extends Omit<Feature, "abilities"> {
  rules?: Rules;
  /** An ability that it depends on. */
  companion?: AbilityDraft;
}

/** The rules cannot tell when it is allowed or wise, so autoplay leaves it alone. */
export const byHand = { partial: true, manual: true };
/** Whoever plays the creature names those who are reached. */
export const several = { targets: 8, distinct: true };

export function anyOf(tests: AbilityTest[]): AbilityTest[] {
  return tests.length > 1 ? [{ any: tests }] : tests;
}

export const living: AbilityTest = { not: { any: [{ targetIs: "undead" }, { targetIs: "construct" }] } };

const state = `(?:${conditionName.slice(1, -1)}|unconscious|willing)`;
const states = `(${state}(?:,? (?:or )?${state}){0,6})`;
/** "a grabbed or prone creature", "creatures that are off-guard" */
export const afflicted = `(?:an? )?(?:${states} ${creature}|${creature} (?:that|who)(?:'s| is| are) ${states})`;

/** A condition that the table lacks cannot be tested for, and is left out. */
export function havingAny(list: string, { terms }: Conversion): AbilityTest[] {
  const ids = list
    .toLowerCase()
    .split(/,? or |, /)
    .flatMap((name) => terms.condition(name) ?? []);
  return anyOf(ids.map((targetHas) => ({ targetHas })));
}

const sides: Record<string, number> = { tiny: 1, small: 1, medium: 1, large: 2, huge: 3, gargantuan: 4 };
export const size = `(${Object.keys(sides).join("|")})`;

export function noLargerThan(word: string): AbilityTest[] {
  const side = sides[word.toLowerCase()];
  return side ? [{ sizeAtMost: side }] : [];
}

/** "Claw" may be the Strike "Claws" or "Iron Claw". Melee Strikes come first. */
export function strikesNamed(name: string, { strikes }: Conversion): Strike[] {
  const stem = (words: string): string => ` ${words.toLowerCase().trim().replace(/s\b/g, "")} `;
  const exact = strikes.filter(({ item }) => stem(item.name) === stem(name));
  const found = exact.length > 0 ? exact : strikes.filter(({ item }) => stem(item.name).includes(stem(name)));
  return found.sort((a, b) => Number(b.isMelee) - Number(a.isMelee));
}

/** The Strikes that list the action after their damage. */
export function strikesListing({ item: { name, slug }, conversion }: Reading, ...otherNames: string[]): Strike[] {
  const key = (words: string): string => words.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const names = [name, slug ?? name, ...otherNames].map(key);
  return conversion.strikes.filter(({ item }) => item.attackEffects.value.some((each) => names.includes(key(each))));
}

export function reachOf(strikes: readonly Strike[]): number {
  return Math.max(1, ...strikes.filter(({ isMelee }) => isMelee).map(({ range }) => range));
}
