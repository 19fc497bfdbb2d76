// Reading the rulebook's stock phrases off a sentence, and judging what is left of it.
import { plainDashes } from "@affray/shared/wording";

/** No stock sentence is this long, and patterns cost more than their text's length. */
const longestSentence = 500;

export const dice = String.raw`\d{1,3}(?:d\d{1,3})?(?: ?[+-] ?\d{1,3})?`;
export const feet = String.raw`(\d{1,3})[ -](?:feet|foot)`;
export const its = "(?:its|their|his|her)";
export const creature = "(?:creature|target|victim|enemy|enemies|foe|opponent)s?";

/** A pattern that may hold others, and matches whole words in any case. */
export function phrase(source: TemplateStringsArray, ...parts: string[]): RegExp {
  return new RegExp(String.raw`(?<![\w'-])(?:${String.raw(source, ...parts)})(?!(?<=\w)[\w'-])`, "i");
}

/** A table's row: a phrase, and what its groups mean. A meaning may turn the phrase down by giving nothing. */
export type Row<Meaning> = readonly [RegExp, (...groups: string[]) => Meaning | undefined];

/** What is still unread of a sentence. */
export class Phrases {
  rest: string;

  constructor(sentence: string) {
    this.rest = sentence.trim();
  }

  /** Takes a phrase off the front. Its groups that took no part are "". */
  take(pattern: RegExp): string[] | undefined {
    return this.takeOne([[pattern, (...groups) => groups]]);
  }

  /** Takes the first of a table's phrases that stands at the front. */
  takeOne<Meaning>(rows: readonly Row<Meaning>[]): Meaning | undefined {
    for (const [pattern, meaningOf] of rows) {
      const found = pattern.exec(this.rest);
      const meaning = found?.index === 0 ? meaningOf(...groupsOf(found)) : undefined;
      if (!found || meaning === undefined) continue;
      this.rest = this.rest.slice(found[0].length).trim();
      return meaning;
    }
    return undefined;
  }

  /** Cuts a phrase out from anywhere, and leaves a mark in its place. */
  cut(pattern: RegExp, mark = ""): string[] | undefined {
    const found = pattern.exec(this.rest);
    if (!found) return undefined;
    const [before, after] = [this.rest.slice(0, found.index), this.rest.slice(found.index + found[0].length)];
    this.rest = [before.trim(), mark, after.trim()].filter(Boolean).join(" ");
    return groupsOf(found);
  }
}

function groupsOf([, ...groups]: RegExpExecArray): string[] {
  return groups.map((group) => group ?? "");
}

/** The meaning of a sentence that is one of a table's phrases and nothing more. */
export function meaningOf<Meaning>(sentence: string, rows: readonly Row<Meaning>[]): Meaning | undefined {
  for (const row of rows) {
    const words = new Phrases(sentence);
    const meaning = words.takeOne([row]);
    if (meaning !== undefined && !words.rest) return meaning;
  }
  return undefined;
}

/** Without their stops. One that is too long to read is left as a word that no phrase knows. */
export function sentencesOf(words: string): string[] {
  return plainDashes(words)
    .replaceAll("’", "'")
    .split(/[.;](?: |$)(?![^()]{0,200}\))/)
    .map((sentence) => (sentence.length > longestSentence ? "#0" : sentence.trim()))
    .filter(Boolean);
}

const counts = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
export const count = `(an?|${counts.join("|")})`;

export function countOf(word: string): number {
  return Math.max(1, counts.indexOf(word.toLowerCase()) + 1);
}

const roundsIn: Record<string, number> = { round: 1, minute: 10, hour: 600, day: 14_400 };
export const duration = `(${dice}|one) (round|minute|hour|day)s?`;

/** Dice can count only rounds. */
export function roundsOf(amount: string, unit: string): number | string | undefined {
  const each = roundsIn[unit.toLowerCase()] ?? 1;
  const number = amount === "one" ? 1 : Number(amount);
  if (Number.isNaN(number)) return each === 1 ? amount : undefined;
  return number * each || undefined;
}

const ruleWords = phrase`\S*\d\S*|if|unless|when(?:ever)?|while|until|instead|either|can(?:'t|not)?|may|must|only|except|(?:does|do) not|\w+n't|additional|extra|damag\w+|sav(?:es?|ing)|checks?|attempts?|chooses?|uses?|(?:re)?rolls? (?:an?|the|twice)|strikes?|strides?|steps?|fl(?:y|ies)|swims?|leaps?|jumps?|burrows?|climbs?|moves?|speeds?|(?:re)?actions?|rounds?|turn|minutes?|hours?|immune|(?:re)?gains?|heals?|loses?|hits?|attacks?|bonus|penalty|conditions?|traits?|spells?|casts?|terrain|push\w*|pull\w*|knock\w*|dies?|dead|destroy\w*|kill\w*|teleports?|summons?|transforms?|becomes?|grab\w*|swallow\w*|affect\w*|effects?|exposed|following|prone|off-guard|concealed|hidden|invisible|unconscious|sleeping|willing`;

/** It only paints the scene: it has no number, and none of the words that rules are written in. */
export function isFlavour(words: string): boolean {
  return !ruleWords.test(words);
}
