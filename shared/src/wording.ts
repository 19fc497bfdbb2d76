import { distance } from "fastest-levenshtein";

const numerals = new Intl.NumberFormat("en");

/** The word that was probably meant, in any case: one a slip or two away, or a longer or shorter form. */
export function likelyWord(typed: string, vocabulary: readonly string[]): string | undefined {
  const word = typed.toLowerCase();
  const lettersOf = (text: string): string => [...text].sort().join("");
  const slipsTo = (other: string): number => {
    // Swapped letters are the commonest slip, but edit distance counts them as two.
    if (other.length === word.length && other !== word && lettersOf(other) === lettersOf(word)) return 0.5;
    const slips = distance(word, other);
    const isFormOf = Math.min(word.length, other.length) >= 3 && (word.startsWith(other) || other.startsWith(word));
    return isFormOf || slips <= (word.length + 1) / 3.5 ? slips : Infinity;
  };
  return vocabulary
    .map((each) => ({ each, slips: slipsTo(each.toLowerCase()) }))
    .filter(({ slips }) => slips < Infinity)
    .sort((a, b) => a.slips - b.slips)[0]?.each;
}

/** Ends a sentence about an unknown word with `; the nearest is "fire"`, or with nothing if no word is near. */
export function nearestHint(typed: string, vocabulary: readonly string[]): string {
  const likely = likelyWord(typed, vocabulary);
  return likely === undefined ? "" : `; the nearest is "${likely}"`;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count < 1_000 ? count : numerals.format(count)} ${count === 1 ? noun : nouns}`;
}

export function signed(amount: number): string {
  return amount < 0 ? `−${-amount}` : `+${amount}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "Severe Bleeding" as the id `severe-bleeding`. */
export function slug(text: string): string {
  return text
    .trim()
    .toLowerCase()
    .replace(/[\s_\p{Pd}]+/gu, "-");
}

/** Every kind of dash and minus sign as "-", leaving each character where it was. */
export function plainDashes(text: string): string {
  return text.replace(/[\u2010-\u2015\u2212\uFE58\uFE63\uFF0D]/g, "-");
}
