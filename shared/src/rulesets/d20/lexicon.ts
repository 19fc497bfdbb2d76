import { onceFor } from "../../once-for.ts";
import type { Refusal } from "../../refusal.ts";
import type { Scanner } from "../../scanner.ts";
import { likelyWord, nearestHint } from "../../wording.ts";
import type { DefenceKind } from "./defence.ts";

/** The words that one game adds to the notation. */
export interface Lexicon {
  types: readonly string[];
  groups: { physical: readonly string[]; energy: readonly string[] } & Record<string, readonly string[]>;
  colours?: Readonly<Record<string, string>>;
  /** Its own tags. */
  tags: readonly string[];
  /** Tags of which a profile may have only one. */
  rivalTags?: readonly string[];
  /** Tags that may carry a percentage, as in "50% cruel". */
  percentTags?: readonly string[];
  /** The type of a part that names none. Without one, such a part is a mistake. */
  untyped?: string;
  /** What the game calls a weakness. */
  weakness: string;
}

/** A damage type that a table has added to its game's. */
export interface ExtraType {
  name: string;
  group?: string | undefined;
  colour?: string | undefined;
}

/** The words that hold at one table: its game's, and the types and materials of its settings. */
export interface Vocabulary extends Lexicon {
  materials: readonly string[];
}

const vocabulariesOf = onceFor((lexicon: Lexicon) =>
  onceFor((extraTypes: readonly ExtraType[]) =>
    onceFor((materials: readonly string[]): Vocabulary => {
      const groups = { ...lexicon.groups };
      for (const { name, group } of extraTypes) if (group) groups[group] = [...(groups[group] ?? []), name];
      return { ...lexicon, types: [...lexicon.types, ...extraTypes.map(({ name }) => name)], groups, materials };
    }),
  ),
);

/** It is the same object each time, so what is worked out from it can be kept. */
export function vocabularyOf(
  lexicon: Lexicon,
  { extraTypes, materials }: { extraTypes: readonly ExtraType[]; materials: readonly string[] },
): Vocabulary {
  return vocabulariesOf(lexicon)(extraTypes)(materials);
}

export function isInGroup({ groups }: Vocabulary, group: string, type: string): boolean {
  return Object.hasOwn(groups, group) && groups[group]?.includes(type) === true;
}

export const shapeKinds = ["burst", "cone", "line"] as const;
export const saveKinds = ["fortitude", "reflex", "will"] as const;
export const hitTags = ["magical", "nonlethal"];
export const deliveryTags = ["clings", "smoke", "while inside"];
export const kindWords: Record<DefenceKind, readonly string[]> = {
  immunity: ["immunity", "immunities", "immune"],
  weakness: ["weakness", "weaknesses", "weak", "vulnerability", "vulnerabilities", "vulnerable"],
  resistance: ["resistance", "resistances", "resistant", "resist", "resists", "dr"],
};
export const defenceFillers = ["damage", "to", "from", "against", "vs", "weapon", "weapons", "attack", "attacks"];

/** Each row is one word. A game knows it by whichever spelling its lexicon has. */
const synonyms = [
  ["electric", "electricity", "lightning", "electrical"],
  ["mental", "psychic"],
  ["bleed", "bleeding"],
  ["untyped", "non-affinity"],
  ["magical", "magic"],
  ["non-magical", "non-magic"],
  ["silver", "silvered"],
  ["fortitude", "fort"],
  ["reflex", "ref"],
  ["lingers", "linger", "lingering"],
  ["damage", "dmg"],
  ["area", "areas", "area effects"],
  ["critical hits", "critical hit", "criticals", "crits"],
];

/** "Rock Salt", "rock-salt" and "rocksalt" come out the same. */
export function squash(text: string): string {
  return text.toLowerCase().replace(/[\s_\p{Pd}\u2212]+/gu, "");
}

const phrase = /\p{L}+(?:[\s-]+\p{L}+){0,3}/uy;

/** The words and phrases that may stand at one place in a notation. */
export class Glossary {
  readonly #meanings = new Map<string, string>();
  readonly #spellings: string[] = [];

  constructor(words: readonly string[]) {
    for (const word of words) {
      for (const spelling of synonyms.find((row) => row.includes(word)) ?? [word]) {
        this.#meanings.set(squash(spelling), word);
        this.#spellings.push(spelling);
      }
    }
  }

  meaningOf(text: string): string | undefined {
    return this.#meanings.get(squash(text));
  }

  hintFor(text: string): string {
    return nearestHint(text, this.#spellings);
  }

  /** Moves past the longest phrase that it knows, and gives its meaning. */
  take(scanner: Scanner): string | undefined {
    const known = phrasesAhead(scanner).findLast((text) => this.meaningOf(text));
    if (known === undefined) return undefined;
    scanner.index += known.length;
    return this.meaningOf(known);
  }

  /** The refusal for what comes next, which it does not know. */
  reject(scanner: Scanner, wanted: string): Refusal {
    if (scanner.isAtEnd) return scanner.mistake(`Expected ${wanted}`);
    const phrases = phrasesAhead(scanner);
    const wordsIn = (text = ""): number => text.split(/[\s-]+/).length;
    const misspelt =
      phrases.findLast((text) => wordsIn(likelyWord(text, this.#spellings)) === wordsIn(text)) ?? phrases[0];
    if (misspelt) return scanner.unknown(misspelt, this.#spellings);
    return scanner.mistake(`Expected ${wanted}, not "${scanner.peek(/\d+|./suy)?.[0]}"`);
  }
}

export const typeGlossary = onceFor(({ types }: Lexicon) => new Glossary(types));

/** The next word, the next two, and so on. */
function phrasesAhead(scanner: Scanner): string[] {
  scanner.take(/\s*/y);
  const text = scanner.peek(phrase)?.[0] ?? "";
  return Array.from(text.matchAll(/\p{L}+/gu), (word) => text.slice(0, word.index + word[0].length));
}
