import { limits } from "../../limits.ts";
import { onceFor } from "../../once-for.ts";
import { isRefusal, type Refusal, refuse } from "../../refusal.ts";
import { checkProfileLength, Scanner } from "../../scanner.ts";
import { Glossary, hitTags, type Lexicon, shapeKinds, type Vocabulary, vocabularyOf } from "./lexicon.ts";
import type { D20Settings } from "./settings.ts";

export type DefenceKind = "immunity" | "weakness" | "resistance";

export interface Defence {
  kind: DefenceKind;
  /** A type, a group, a material, "all", "precision" or "critical hits". */
  against: string;
  /** Absent for an immunity, and for a weakness that adds a share. */
  amount?: number;
  /** "magical" or "non-magical". */
  only?: string;
  except: readonly string[];
  /** The trait that gives it, when it is not on one of the sheet's lists. */
  trait?: string;
  house?: boolean;
}

const kindWords: Record<DefenceKind, readonly string[]> = {
  immunity: ["immunity", "immunities", "immune"],
  weakness: ["weakness", "weaknesses", "weak", "vulnerability", "vulnerabilities", "vulnerable"],
  resistance: ["resistance", "resistances", "resistant", "resist", "resists", "dr"],
};
const fillers = ["damage", "to", "from", "against", "weapons", "attacks"];
const narrowers = ["magical", "non-magical"];

const patterns = {
  gap: /[\s:]*(?:-\s*(?=\p{L}))?/uy,
  amount: /\+?(\d+)/y,
  slash: /\/\s*(-+)?/y,
  except: /(?:,\s*)?(\(\s*)?except(?!\p{L})(?:\s+for(?!\p{L}))?[\s:]*/iuy,
  or: /(?:\s*(?:[,/]|(?:or|and)(?!\p{L})))+/iuy,
  end: /[,;]|\.?\s*$/y,
};

const glossariesOf = onceFor(({ types, groups, tags, materials }: Vocabulary) => {
  const damage = [...types, ...Object.keys(groups), ...materials];
  const subjects = [...damage, "all", "precision", "critical hits"];
  return {
    entry: new Glossary([...subjects, ...narrowers, "except", ...fillers, ...Object.values(kindWords).flat()]),
    exception: new Glossary([...damage, ...hitTags, "non-magical", ...tags, ...shapeKinds]),
    filler: new Glossary(fillers),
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
  settings: D20Settings & { weaknessPercent?: number },
): Defence[] | Refusal {
  const tooLong = checkProfileLength(text);
  if (tooLong) return tooLong;
  const scanner = new Scanner(text);
  const glossaries = glossariesOf(vocabularyOf(lexicon, settings));
  const defences: Defence[] = [];
  do {
    const { position } = scanner;
    const defence = readDefence({ scanner, kind, glossaries });
    if (isRefusal(defence)) return defence;
    const problem = problemWith(defence, settings.weaknessPercent !== undefined);
    if (problem) return scanner.mistake(problem, position);
    defences.push(defence);
    scanner.take(/[\s,;]*(?:\.\s*$)?/y);
  } while (!scanner.isAtEnd);
  return defences;
}

function problemWith({ kind, against, amount }: Defence, hasBareWeakness: boolean): string | undefined {
  if (kind === "immunity") return amount === undefined ? undefined : "An immunity takes no number";
  if (against === "critical hits") return "Only an immunity can name critical hits";
  if (amount !== undefined || (kind === "weakness" && hasBareWeakness)) return undefined;
  return `A ${kind} needs a number, as in "${against} 5"`;
}

function readDefence(reading: Reading): Defence | Refusal {
  const { scanner, kind } = reading;
  const start = scanner.position;
  const defence: Defence = { kind, against: "", except: [] };
  let hasSlash = false;
  for (scanner.take(patterns.gap); ; scanner.take(patterns.gap)) {
    const except = scanner.take(patterns.except);
    if (!except && scanner.peek(patterns.end)) break;
    const slash = !except && defence.amount !== undefined ? scanner.take(patterns.slash) : null;
    if (slash) hasSlash = true;
    if (slash?.[1]) continue;
    const mistake = except || slash ? readExceptions(reading, defence) : readWord(reading, defence);
    if (mistake) return mistake;
    if (except?.[1] && !scanner.take(/\s*\)/y)) return scanner.mistake('Expected a comma or ")"');
  }
  if (defence.against) return defence;
  if (hasSlash || defence.only) return { ...defence, against: "all" };
  return scanner.mistake('Name what it is against, such as "fire" or "all"', start);
}

function readWord({ scanner, kind, glossaries }: Reading, defence: Defence): Refusal | undefined {
  const { position } = scanner;
  const amount = scanner.take(patterns.amount)?.[1];
  if (amount !== undefined) {
    if (defence.amount !== undefined) return scanner.mistake("An entry has one number", position);
    defence.amount = Number(amount);
    if (defence.amount <= limits.number) return undefined;
    return refuse("too-large", `The largest number is ${limits.number.toLocaleString("en")}.`, position);
  }
  if (scanner.peek(/(?:and|or)(?!\p{L})/iuy)) return scanner.mistake("Write each as an entry of its own");
  const word = glossaries.entry.take(scanner);
  if (word === undefined) return glossaries.entry.reject(scanner, "a type, a group or a material");
  if (fillers.includes(word) || kindWords[kind].includes(word)) return undefined;
  if (Object.values(kindWords).some((words) => words.includes(word))) {
    return scanner.mistake(`"${word}" belongs in another list`, position);
  }
  const field = narrowers.includes(word) ? "only" : "against";
  // In "all physical 5", "all" is only a manner of speaking.
  if (defence[field] && defence[field] !== "all") {
    return scanner.mistake(`This entry is already about ${defence[field]}; put a comma between entries`, position);
  }
  defence[field] = word;
}

function readExceptions({ scanner, glossaries }: Reading, defence: Defence): Refusal | undefined {
  do {
    const word = glossaries.exception.take(scanner);
    if (word === undefined) return glossaries.exception.reject(scanner, "an exception");
    defence.except = [...defence.except, word];
    glossaries.filler.take(scanner);
  } while (scanner.take(patterns.or));
  if (scanner.peek(/\s*(?:[);.]|$)/y)) return undefined;
  return scanner.peek(/\s*\d/y) && defence.amount === undefined
    ? undefined
    : scanner.mistake("Expected a comma between exceptions, or their end");
}

/** "non-magical physical 10 (except silver)" */
export function formatDefence({ only, against, amount, except }: Defence): string {
  const exceptions = except.length > 0 ? `(except ${except.join(", ")})` : undefined;
  return [only, against, amount, exceptions].filter((word) => word !== undefined).join(" ");
}
