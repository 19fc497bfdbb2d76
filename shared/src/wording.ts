import { closest } from "fastest-levenshtein";

const numerals = new Intl.NumberFormat("en");

/** Swapped letters are the commonest slip, but edit distance counts them as two. */
export function nearestWord(word: string, vocabulary: readonly string[]): string {
  const lettersOf = (text: string): string => [...text].sort().join("");
  const letters = lettersOf(word);
  const jumbled = vocabulary.filter((each) => each.length === word.length && lettersOf(each) === letters);
  return closest(word, jumbled.length > 0 ? jumbled : vocabulary);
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
