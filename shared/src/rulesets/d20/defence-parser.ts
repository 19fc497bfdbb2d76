import { limits } from "../../limits.ts";
import { onceFor } from "../../once-for.ts";
import { isRefusal, type Refusal, refuse } from "../../refusal.ts";
import { checkProfileLength, Scanner } from "../../scanner.ts";
import { slug } from "../../wording.ts";
import { type Defence, type DefenceKind, percentOf } from "./defence.ts";
import { shareOut, type Written } from "./defence-sharing.ts";
import type { D20Game } from "./game.ts";
import {
  defenceFillers,
  Glossary,
  hitTags,
  kindWords,
  type Lexicon,
  shapeKinds,
  type Vocabulary,
  vocabularyOf,
} from "./lexicon.ts";

const narrowers = ["magical", "non-magical"];

const patterns = {
  gap: /[\s:]*(?:-\s*(?=\p{L}))?/uy,
  amount: /\+?(\d+)/y,
  slash: /\/\s*(-+)?/y,
  except:
    /(?:,\s*)?(\(\s*)?(?:except(?:\s+for)?|unless|(?:that|which)\s+(?:aren['’]?t|are\s+not)|not(?=\s+made))(?:\s+made\s+(?:with|of|from))?(?!\p{L})[\s:]*/iuy,
  /** "(nonmagical)", "(from nonmagical attacks)" and ", from nonmagical attacks". */
  aside: /(?:(\()|,(?=\s*from))\s*(?=(?:from\s+)?(?:non\W*)?magic)/iy,
  /** A condition or a tag, as far as a word that joins or qualifies entries. */
  otherWords: /\p{L}+(?:[ _-](?!(?:and|or|except|unless|damage)(?!\p{L}))\p{L}+){0,3}/iuy,
  both: /\s*both(?!\p{L})/iuy,
  and: /\s*(?:,\s*)?(?:and(?!\p{L}|\s*\/)|[&+])/iuy,
  or: /(?:\s*(?:[,/&]|(?:or|and)(?!\p{L})))+/iuy,
  end: /[,;)&]|(?:and|or)(?!\p{L})|\.?\s*$/iuy,
  joiner: /[\s,;]*(&|(?:and|or)(?!\p{L}))?(?:\.\s*$)?/iuy,
};

const glossariesOf = onceFor(({ types, groups, tags, materials }: Vocabulary) => {
  const damage = [...types, ...Object.keys(groups), ...materials, "area"];
  const subjects = [...damage, "all", "precision", "critical hits"];
  return {
    entry: new Glossary([...subjects, ...narrowers, "except", ...defenceFillers, ...Object.values(kindWords).flat()]),
    exception: new Glossary([...damage, ...hitTags, "non-magical", ...tags, ...shapeKinds]),
    filler: new Glossary(defenceFillers),
  };
});

interface Reading {
  scanner: Scanner;
  kind: DefenceKind;
  glossaries: ReturnType<typeof glossariesOf>;
}

/** One line of a sheet's list. It may hold several entries, as a stat block's line does. */
export function parseDefences(
  text: string,
  kind: DefenceKind,
  lexicon: Lexicon,
  settings: D20Game["settings"],
): Defence[] | Refusal {
  const tooLong = checkProfileLength(text);
  if (tooLong) return tooLong;
  const scanner = new Scanner(text);
  const vocabulary = vocabularyOf(lexicon, settings);
  const glossaries = glossariesOf(vocabulary);
  const entries: Written[] = [];
  let joiner: Written["joiner"] = "break";
  do {
    const entry = readEntry({ scanner, kind, glossaries }, joiner);
    if (isRefusal(entry)) return entry;
    entries.push(entry);
    const [between = "", and] = scanner.take(patterns.joiner) ?? [];
    joiner = between.includes(";") ? "break" : and ? "and" : "comma";
  } while (!scanner.isAtEnd);

  const needsNumber = kind !== "immunity" && percentOf(kind, settings) === undefined;
  shareOut(entries, { vocabulary, needsNumber });
  for (const { defence, position } of entries) {
    const problem = problemWith(defence, needsNumber);
    if (problem) return scanner.mistake(problem, position);
  }
  return entries.map(({ defence }) => defence);
}

function problemWith({ kind, against, amount }: Defence, needsNumber: boolean): string | undefined {
  if (kind === "immunity") return amount === undefined ? undefined : "An immunity takes no number";
  if (against === "critical hits") return "Only an immunity can name critical hits";
  if (amount !== undefined || !needsNumber) return undefined;
  return `A ${kind} needs a number, as in "${against} 5"`;
}

function readEntry(reading: Reading, joiner: Written["joiner"]): Written | Refusal {
  const { scanner, kind } = reading;
  const defence: Defence = { kind, against: "", except: [] };
  const entry: Written = { defence, position: scanner.position, joiner, trailing: new Set() };
  const mistake = readWords(reading, entry);
  if (mistake) return mistake;
  if (!defence.against && defence.only) defence.against = "all";
  return defence.against ? entry : scanner.mistake('Name what it is against, such as "fire" or "all"', entry.position);
}

function readWords(reading: Reading, entry: Written, isAside = false): Refusal | undefined {
  const { scanner } = reading;
  const { defence } = entry;
  for (scanner.take(patterns.gap); ; scanner.take(patterns.gap)) {
    const except = scanner.take(patterns.except);
    const aside = except || isAside ? null : scanner.take(patterns.aside);
    let mistake: Refusal | undefined;
    if (except) mistake = readExceptions(reading, defence, { andMeansBoth: false });
    else if (aside) mistake = readWords(reading, entry, true);
    else if (scanner.peek(patterns.end)) return undefined;
    else if (defence.amount !== undefined && scanner.peek(patterns.slash)) mistake = readReduction(reading, entry);
    else mistake = readWord(reading, entry);
    if (mistake) return mistake;
    if ((except ?? aside)?.[1] && !scanner.take(/\s*\)/y)) return scanner.mistake('Expected a comma or ")"');
  }
}

/** What follows the number in "DR 5/-" and "DR 10/magical and silver". */
function readReduction(reading: Reading, { defence, trailing }: Written): Refusal | undefined {
  defence.against ||= "all";
  trailing.add("amount");
  return reading.scanner.take(patterns.slash)?.[1]
    ? undefined
    : readExceptions(reading, defence, { andMeansBoth: true });
}

function readWord({ scanner, kind, glossaries }: Reading, { defence, trailing }: Written): Refusal | undefined {
  const { position } = scanner;
  const amount = scanner.take(patterns.amount)?.[1];
  if (amount !== undefined) {
    if (defence.amount !== undefined) return scanner.mistake("An entry has one number", position);
    defence.amount = Number(amount);
    if (defence.against) trailing.add("amount");
    if (defence.amount <= limits.number) return undefined;
    return refuse("too-large", `The largest number is ${limits.number.toLocaleString("en")}.`, position);
  }
  const word = glossaries.entry.take(scanner);
  if (word === undefined) {
    const isOpen = kind === "immunity" && !defence.against && !defence.only;
    const other = isOpen ? scanner.take(patterns.otherWords)?.[0] : undefined;
    if (other === undefined) return glossaries.entry.reject(scanner, "a type, a group or a material");
    [defence.against, defence.isWord] = [slug(other), true];
    return undefined;
  }
  if (defenceFillers.includes(word) || kindWords[kind].includes(word)) return undefined;
  if (Object.values(kindWords).some((words) => words.includes(word))) {
    return scanner.mistake(`"${word}" belongs in another list`, position);
  }
  const field = narrowers.includes(word) ? "only" : "against";
  // In "all physical 5", "all" is only a manner of speaking.
  if (defence[field] && defence[field] !== "all") {
    return scanner.mistake(`This entry is already about ${defence[field]}; put a comma between entries`, position);
  }
  if (field === "only" && defence.against) trailing.add("only");
  defence[field] = word;
}

/** After a slash "and" asks for both, as damage reduction is printed. After "except" it only lists. */
function readExceptions(
  { scanner, glossaries }: Reading,
  defence: Defence,
  { andMeansBoth }: { andMeansBoth: boolean },
): Refusal | undefined {
  do {
    const needsAll = scanner.take(patterns.both) !== null || andMeansBoth;
    const words: string[] = [];
    // "magical silver" is one exception, but "cold iron" is a material and must not pass for cold and iron.
    const isNarrowing = (): boolean =>
      narrowers.includes(words.at(-1) ?? "") && !scanner.peek(patterns.or) && scanner.peek(/\s*\p{L}/uy) !== null;
    do {
      const word = glossaries.exception.take(scanner);
      if (word === undefined) return glossaries.exception.reject(scanner, "an exception");
      words.push(word);
      glossaries.filler.take(scanner);
    } while ((needsAll && scanner.take(patterns.and)) || isNarrowing());
    defence.except = [...defence.except, words];
  } while (scanner.take(patterns.or));
  if (scanner.peek(/\s*(?:[);.]|$)/y)) return undefined;
  return scanner.peek(/\s*\d/y) && defence.amount === undefined
    ? undefined
    : scanner.mistake("Expected a comma between exceptions, or their end");
}
