import { checkDiceLimits, type DiceExpression, type DiceTerm } from "../../dice/expression.ts";
import { onceFor, onceForText } from "../../once-for.ts";
import { isRefusal, type Refusal } from "../../refusal.ts";
import { checkProfileLength, Scanner } from "../../scanner.ts";
import { Glossary, type Lexicon, type Vocabulary, vocabularyOf } from "./lexicon.ts";
import { formatProfile, hasTag, type Part, type Profile, withTag } from "./profile.ts";
import type { D20Settings } from "./settings.ts";
import { readTags, tagGlossary } from "./tag-parser.ts";

const patterns = {
  term: /(?:(\d+)\s*)?d\s*(\d+)|(\d+)/iy,
  sign: /\s*([+-])\s*(?=\d|d\s*\d)/iy,
  thousands: /,\d{3}(?!\d)/y,
  beforeWord: /[\s-]*(?=\p{L})/uy,
  joiner: /(?:\s*(?:[+,;&]|(?:plus|and)(?!\p{L})))+\s*/iuy,
  endOfParts: /[\s.,;]*(?:\||$)/y,
};

/** It knows the materials so that "cold iron" is not read as cold. */
const partGlossary = onceFor(
  ({ types, materials }: Vocabulary) => new Glossary([...materials, ...types, "precision", "persistent", "damage"]),
);

interface Reading {
  scanner: Scanner;
  vocabulary: Vocabulary;
}

/** A part as it was written, before precision has been given a type. */
interface WrittenPart extends Omit<Part, "type"> {
  type: string | undefined;
  terms: DiceExpression[];
  position: number;
}

const remembered = onceForText<Profile | Refusal>();

export function parseProfile(text: string, lexicon: Lexicon, settings: D20Settings): Profile | Refusal {
  const vocabulary = vocabularyOf(lexicon, settings);
  return remembered(vocabulary, text, () => readProfile(text, vocabulary));
}

function readProfile(text: string, vocabulary: Vocabulary): Profile | Refusal {
  const scanner = new Scanner(text);
  const parts = checkProfileLength(text) ?? readParts({ scanner, vocabulary });
  if (isRefusal(parts)) return parts;
  const tags = checkDiceLimits(parts.map(({ amount }) => amount)) ?? readTags(scanner, vocabulary);
  if (isRefusal(tags)) return tags;
  const profile = { parts, ...tags };
  if (parts.length === 0 && !hasTag(profile, "smoke")) {
    return scanner.mistake('A profile needs damage, such as "2d6+3 slashing"', 1);
  }
  // What is stored on a cloud or a condition has to be read again later.
  const isStored = profile.lingers !== undefined || parts.some(({ kind }) => kind === "persistent");
  return (isStored && checkProfileLength(formatProfile(withTag(profile, "nonlethal")))) || profile;
}

function readParts(reading: Reading): Part[] | Refusal {
  const { scanner } = reading;
  const written: WrittenPart[] = [];
  while (!scanner.peek(patterns.endOfParts)) {
    if (written.length > 0 && !scanner.take(patterns.joiner)) return scanner.mistake('Expected "+" between two parts');
    const part = readPart(reading);
    if (isRefusal(part)) return part;
    const last = written.at(-1);
    if (last && isPenalty(part, reading.vocabulary)) last.amount = sumOfTerms([last.amount, part.amount]);
    else written.push(part);
  }
  return typeParts(reading, written);
}

/** The −1 of "1d8 slashing + -1". No part deals less than 0, so as an untyped part of its own it would be lost. */
function isPenalty({ amount, type, kind }: WrittenPart, { untyped }: Lexicon): boolean {
  return kind === "plain" && type === untyped && amount.dice.length === 0 && amount.bonus < 0;
}

function readPart(reading: Reading): WrittenPart | Refusal {
  const { scanner, vocabulary } = reading;
  const { position } = scanner;
  const terms = readTerms(reading);
  if (isRefusal(terms)) return terms;
  const glossary = partGlossary(vocabulary);
  const part: WrittenPart = { amount: sumOfTerms(terms), terms, type: undefined, kind: "plain", position };
  while (!scanner.peek(patterns.joiner) && scanner.take(patterns.beforeWord)) {
    const start = scanner.position;
    const word = glossary.take(scanner);
    if (word === undefined) return misplacedTag(reading) ?? glossary.reject(scanner, "a damage type");
    if (vocabulary.materials.includes(word)) return tagOutOfPlace(scanner, word, start);
    if (word === "precision" || word === "persistent") {
      if (part.kind !== "plain") return scanner.mistake(`This part is already ${part.kind}`, start);
      part.kind = word;
    } else if (word !== "damage") {
      if (part.type) return scanner.mistake(`A part has one type, and this one is already ${part.type}`, start);
      part.type = word;
    }
  }
  if (part.kind === "precision") return part;
  part.type ??= vocabulary.untyped;
  if (!part.type) return scanner.mistake('This amount needs a type after it, such as "slashing" or "fire"');
  return part.type === "bleed" ? { ...part, kind: "persistent" } : part;
}

function readTerms(reading: Reading): DiceExpression[] | Refusal {
  const { scanner } = reading;
  const isBracketed = scanner.take(/\(\s*/y) !== null;
  const terms: DiceExpression[] = [];
  for (let sign = scanner.take(patterns.sign)?.[1] ?? "+"; sign; sign = scanner.take(patterns.sign)?.[1] ?? "") {
    const { position } = scanner;
    const [term, count = "1", sides, number] = scanner.take(patterns.term) ?? [];
    if (term === undefined) return misplacedTag(reading) ?? scanner.mistake('Expected an amount such as "2d6+3"');
    if (scanner.peek(patterns.thousands)) return scanner.mistake("Write a number without a comma in it", position);
    const dice: DiceTerm = { count: Number(count), sides: Number(sides) };
    if (number !== undefined) terms.push({ dice: [], bonus: Number(`${sign}${number}`) });
    else if (sign === "-") return scanner.mistake("Dice can be added, but not taken away", position);
    else if (dice.count === 0 || dice.sides === 0) return scanner.mistake(`"${term}" rolls nothing`, position);
    else terms.push({ dice: [dice], bonus: 0 });
  }
  return isBracketed && !scanner.take(/\s*\)/y) ? scanner.mistake('Expected ")"') : terms;
}

function sumOfTerms(terms: readonly DiceExpression[]): DiceExpression {
  return { dice: terms.flatMap(({ dice }) => dice), bonus: terms.reduce((sum, { bonus }) => sum + bonus, 0) };
}

function misplacedTag({ scanner, vocabulary }: Reading): Refusal | undefined {
  const { position } = scanner;
  const tag = tagGlossary(vocabulary).take(scanner);
  return tag === undefined ? undefined : tagOutOfPlace(scanner, tag, position);
}

function tagOutOfPlace(scanner: Scanner, tag: string, position: number): Refusal {
  return scanner.mistake(`"${tag}" is a tag, and tags go after a "|"`, position);
}

function typeParts({ scanner, vocabulary }: Reading, written: WrittenPart[]): Part[] | Refusal {
  const whole = written.some(({ kind }) => kind === "plain") ? written : splitUntyped(vocabulary, written);
  const first = whole.find(({ kind }) => kind === "plain")?.type;
  const parts: Part[] = [];
  for (const { amount, kind, type = first, position } of whole) {
    if (type === undefined || (kind === "precision" && first === undefined)) {
      return scanner.mistake("Precision damage needs another part to join", position);
    }
    if (kind === "precision" && type !== first) {
      return scanner.mistake(`Precision damage takes the type of the first part, which is ${first}`, position);
    }
    parts.push({ amount, type, kind });
  }
  return parts;
}

/** Where a part needs no type, "1d6+1 + 2d8 precision" can only mean that the last dice are the precision. */
function splitUntyped({ untyped }: Lexicon, written: WrittenPart[]): WrittenPart[] {
  const [first, ...others] = written;
  const split = first?.terms.findLastIndex(({ dice }) => dice.length > 0) ?? 0;
  if (!untyped || first?.kind !== "precision" || split < 1) return written;
  return [
    { ...first, amount: sumOfTerms(first.terms.slice(0, split)), type: untyped, kind: "plain" },
    { ...first, amount: sumOfTerms(first.terms.slice(split)) },
    ...others,
  ];
}
