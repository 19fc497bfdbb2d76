import { limits } from "../../limits.ts";
import { onceFor } from "../../once-for.ts";
import { type Refusal, refuse } from "../../refusal.ts";
import type { Scanner } from "../../scanner.ts";
import { deliveryTags, Glossary, hitTags, type Lexicon, saveKinds, shapeKinds, type Vocabulary } from "./lexicon.ts";
import type { Profile } from "./profile.ts";

const patterns = {
  separators: /(?:[\s|,;+&]|\.\s*$|(?:and|plus|damage)(?!\p{L}))*/iuy,
  percent: /\s*(?:[[(]\s*)?(\d+)\s*%(?:\s*[\])-])?/y,
  numberBefore: /(?:dc\s*)?(\d+)[\s-]*(?:squares?(?!\p{L}))?/iuy,
  numberAfter: /[\s:-]*(?:(?:save|for|dc)\s*)*(\d+)(?!\d|\s*%)/iy,
  unit: /\s*(?:squares?|rounds?|save)(?!\p{L})/iuy,
};

export const tagGlossary = onceFor(
  ({ tags, materials }: Vocabulary) =>
    new Glossary([...hitTags, ...materials, ...tags, ...shapeKinds, ...saveKinds, "lingers", ...deliveryTags]),
);

interface Tags extends Omit<Profile, "parts"> {
  tags: string[];
  materials: string[];
  percents: Record<string, number>;
}

/** Reads all that follows the parts. */
export function readTags(scanner: Scanner, vocabulary: Vocabulary): Tags | Refusal {
  const found: Tags = { tags: [], materials: [], percents: {} };
  const positions = new Map<string, number>();
  const glossary = tagGlossary(vocabulary);
  for (scanner.take(patterns.separators); !scanner.isAtEnd; scanner.take(patterns.separators)) {
    const { position } = scanner;
    const percentBefore = scanner.take(patterns.percent)?.[1];
    const numberBefore = scanner.take(patterns.numberBefore)?.[1];
    const tag = glossary.take(scanner);
    if (tag === undefined) return glossary.reject(scanner, "a tag");
    positions.set(tag, position);
    const percent =
      percentBefore ?? (vocabulary.percentTags?.includes(tag) ? scanner.take(patterns.percent)?.[1] : undefined);
    const isNumbered = [...shapeKinds, ...saveKinds, "lingers"].includes(tag);
    const number = numberBefore ?? (isNumbered ? scanner.take(patterns.numberAfter)?.[1] : undefined);
    if (isNumbered) scanner.take(patterns.unit);

    const problem =
      (percent !== undefined && addPercent(found, tag, Number(percent), vocabulary)) ||
      (isNumbered !== (number !== undefined) && `"${tag}" ${isNumbered ? "needs a" : "takes no"} number`) ||
      (isNumbered ? addNumbered(found, tag, Number(number)) : addWord(found, tag, vocabulary));
    if (problem) return scanner.mistake(problem, position);
  }

  if ((found.shape?.radius ?? 0) > limits.boardSide) {
    return refuse("too-large", `An area may reach at most ${limits.boardSide} squares.`);
  }
  if (Math.max(found.save?.dc ?? 0, found.lingers ?? 0) > limits.number) {
    return refuse("too-large", `The largest number is ${limits.number.toLocaleString("en")}.`);
  }
  if (found.lingers && !found.shape) {
    return scanner.mistake('"lingers" needs an area, such as "burst 2"', positions.get("lingers"));
  }
  const stray = found.lingers ? undefined : ["smoke", "while inside"].find((tag) => positions.has(tag));
  return stray ? scanner.mistake(`"${stray}" needs a cloud, as in "burst 2, lingers 3"`, positions.get(stray)) : found;
}

// Each of these adds a tag, or gives the reason why it cannot.

function addPercent({ percents }: Tags, tag: string, percent: number, lexicon: Lexicon): string | undefined {
  if (!lexicon.percentTags?.includes(tag)) return `"${tag}" takes no percentage`;
  if (percent > 100) return "A percentage may be at most 100";
  if ((percents[tag] ?? percent) !== percent) return `"${tag}" has two percentages`;
  percents[tag] = percent;
}

function addNumbered(found: Tags, tag: string, number: number): string | undefined {
  const shape = shapeKinds.find((kind) => kind === tag);
  const save = saveKinds.find((kind) => kind === tag);
  if (number === 0 && tag !== "burst" && !save) return `"${tag}" needs 1 or more`;
  if (shape) {
    if (found.shape) return "A profile has only one area";
    found.shape = { kind: shape, radius: number };
  } else if (save) {
    if (found.save) return "A profile has only one save";
    found.save = { kind: save, dc: number };
  } else {
    if (found.lingers) return '"lingers" is written twice';
    found.lingers = number;
  }
}

function addWord(found: Tags, tag: string, { rivalTags = [], materials }: Vocabulary): string | undefined {
  const rival = rivalTags.includes(tag) && found.tags.find((other) => other !== tag && rivalTags.includes(other));
  if (rival) return `A hit cannot be both ${rival} and ${tag}`;
  const list = materials.includes(tag) ? found.materials : found.tags;
  if (!list.includes(tag)) list.push(tag);
}
