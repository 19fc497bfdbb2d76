import { isRefusal } from "@affray/shared/refusal";
import type { Conversion } from "./conversion.ts";
import type { FoundryDefence } from "./format/creature-file.ts";
import { spaced } from "./format/fields.ts";
import { currentName, damageTypes } from "./terms.ts";

const lists = ["immunities", "weaknesses", "resistances"] as const;
type List = (typeof lists)[number];
const nouns = { immunities: "immunity", weaknesses: "weakness", resistances: "resistance" };

export interface Defences extends Record<List, string[]> {
  /** Those that the rules cannot apply as they are written, in words. */
  unruled: string[];
}

const notation = new Map([
  ...["physical", "energy", "precision", "magical", "non-magical"].map((word) => [word, word] as const),
  ["all-damage", "all"],
  ["area-damage", "area"],
  ["critical-hits", "critical hits"],
  ["nonlethal-attacks", "nonlethal"],
]);

const lifeless = ["bleed", "poison", "spirit", "doomed", "drained", "fatigued", "paralyzed", "sickened", "unconscious"];
/** Foundry works these out as it loads a creature, so its files need not list them. */
const implied = new Map([
  ["construct", [...lifeless, "death-effects", "disease", "healing", "nonlethal-attacks", "vitality", "void"]],
  ["mindless", ["mental"]],
  ["swarm", ["grabbed", "prone", "restrained"]],
  ["object-immunities", [...lifeless, "mental"]],
]);

/** As immunities these would look as if they held, or, for magic, would stop enchanted blades too. */
const unruledImmunities = new Set(["magic", "custom", "nonlethal-attacks", "persistent-damage"]);

function inWords(list: List, { type, value, exceptions, doubleVs }: FoundryDefence): string {
  const asides = [
    ...(exceptions.length > 0 ? [`except ${exceptions.map(spaced).join(", ")}`] : []),
    ...(doubleVs.length > 0 ? [`double against ${doubleVs.map(spaced).join(", ")}`] : []),
  ];
  const words = [nouns[list], "to", spaced(type), value, asides.length > 0 ? `(${asides.join("; ")})` : undefined];
  return words.filter((word) => word !== undefined).join(" ");
}

function immunitiesOf({ creature }: Conversion): FoundryDefence[] {
  const { immunities } = creature.attributes;
  const listed = immunities.map(({ type }) => currentName(type));
  const traits = creature.traits.value.includes("eidolon") ? [] : creature.traits.value;
  const more = new Set([...traits, ...listed].flatMap((cause) => implied.get(cause) ?? []));
  const unlisted = [...more].filter((type) => !listed.includes(type));
  return [...immunities, ...unlisted.map((type) => ({ type, exceptions: [], doubleVs: [] }))];
}

export function defencesOf(conversion: Conversion): Defences {
  const { terms, creature } = conversion;
  const defences: Defences = { immunities: [], weaknesses: [], resistances: [], unruled: [] };
  const damageWord = (word: string): string | undefined =>
    damageTypes.has(currentName(word)) ? terms.type(word) : (notation.get(word) ?? terms.material(word));
  const isReadable = (list: List, line: string): boolean =>
    !isRefusal(terms.rules.ruleset.explainDefence?.(list, line, terms.rules.settings));

  /** Gives whether the rules have all of it. */
  function add(list: List, { type, value, exceptions, doubleVs }: FoundryDefence): boolean {
    const isImmunity = list === "immunities";
    if (isImmunity ? unruledImmunities.has(type) : value === undefined) return false;
    const against = damageWord(type) ?? (isImmunity ? terms.tag(type) : undefined);
    if (against === undefined) return false;
    const excepted = exceptions.flatMap((exception) => {
      const word = damageWord(exception);
      return word !== undefined && isReadable("resistances", `all 1 (except ${word})`) ? word : [];
    });
    const lineOf = (...words: (string | number | undefined)[]): string =>
      [...words, excepted.length > 0 ? `(except ${excepted.join(", ")})` : undefined]
        .filter((word) => word !== undefined)
        .join(" ");
    const line = lineOf(against, isImmunity ? undefined : value);
    if (!isReadable(list, line)) return false;
    // Only the highest resistance counts, so a second that is twice as high stands for the doubling.
    const doubled = doubleVs
      .filter((word) => word === "non-magical" || word === "magical")
      .map((word) => lineOf(word, against, 2 * (value ?? 0)))
      .filter((each) => isReadable(list, each));
    defences[list] = [...new Set([...defences[list], line, ...doubled])];
    return excepted.length === exceptions.length && doubled.length === doubleVs.length;
  }

  const given = { ...creature.attributes, immunities: immunitiesOf(conversion) };
  for (const list of lists) {
    for (const defence of given[list]) if (!add(list, defence)) defences.unruled.push(inWords(list, defence));
  }
  if (given.hardness) defences.unruled.push(`Hardness ${given.hardness}`);
  return defences;
}
