import { isRefusal, type Refusal } from "../refusal.ts";
import { Scanner } from "../scanner.ts";
import { checkDiceLimits, diceOf, flat } from "./expression.ts";
import type { Formula, Handful, Operator } from "./formula.ts";
import { dicePattern, readHandful, rollTwice } from "./handful-parser.ts";

export interface Roll {
  formula: Formula;
  /** What it is for, or nothing. */
  label: string;
}

const operators: Record<Operator, RegExp> = {
  "+": /\s*(?:[+＋]|plus(?!\p{L}))/iuy,
  "-": /\s*(?:-|minus(?!\p{L}))/iuy,
  "*": /\s*(?:[*×]|(?:x|times)(?=\s*[\d(]))/iuy,
  "/": /\s*(?:[/÷]|divided\s+by(?!\p{L}))/iuy,
};
const weakestFirst: readonly (readonly Operator[])[] = [
  ["+", "-"],
  ["*", "/"],
];

const patterns = {
  number: /\d+/y,
  fraction: /[.,]\d/y,
  comment: /\s*#(.*)/sy,
  bracketed: /\s*\[([^[\]]*)\]/y,
  advantage: /(\(\s*)?(with\s+|at\s+)?(adv|advantage|dis|disadv|disadvantage)(?![\p{L}-])/iuy,
  /** A hyphen or a slash between letters is part of the word, and so is a bracket around letters alone. */
  word: /(?:\([\p{L}\s]+\)|(?<=\p{L})[-/](?=\p{L})(?!d\d)|[^\s+＋\-*×/÷()[\]#])+/iuy,
  /** "2d6r1" and "3d6e" are modifiers that Affray lacks, where "2d6fire" is a word. */
  unknownModifier: /\p{L}{1,2}(?!\p{L})|[!%]/uy,
  /** It can only be meant to change the dice, so it is never part of a label. */
  modifier: /^(?:(?:k|r[or]?)[<>=]*\d|(?:[kd][hl]|highest|lowest|re-?roll\p{L}*|explod\p{L}*)(?!\p{L}))/iu,
  /** It may be meant to change the total. */
  arithmetic:
    /\p{N}|^(?:keep|drop|best|worst|higher|lower|r[or]?|e|k|x|min|max|hal(?:f|ved?)|doubled?|tripled?|twice|times|one|two|three|!+)[.,]?$/iu,
  /** After one of these, words are a name or a target: "to hit goblin 2", "DC 15", "for Max". */
  purpose: /^(?:for|to|vs\.?|versus|against|on|at|dc|ac)(?!\p{L})/iu,
  dice: new RegExp(`(?<!\\p{L})${dicePattern.source}|\\p{L}[-/]d\\d`, "iu"),
};

const labelAdvice = 'Join terms with + or -, and put a label after "#"';

interface Reading {
  scanner: Scanner;
  handfuls: Handful[];
  notes: string[];
}

/** Reads all of a roll or refuses it: nothing that might change the total is ever taken for a label. */
export function parseRoll(text: string): Roll | Refusal {
  const reading: Reading = { scanner: new Scanner(text, "invalid"), handfuls: [], notes: [] };
  const { scanner, handfuls, notes } = reading;
  const heading = scanner.take(patterns.bracketed)?.[1];
  const formula = readOperations(reading);
  if (isRefusal(formula)) return formula;
  const comment = scanner.take(patterns.comment)?.[1];
  if (!scanner.isAtEnd) return unreadable(scanner);
  const excess = checkDiceLimits(handfuls.map(({ count }) => diceOf(count, 1)));
  if (excess) return excess;
  const endsInLabel = notes.length === 1 || statesPurpose(notes.at(-1) ?? "");
  const roll = endsInLabel ? withLastNoteAsLabel(formula) : { formula, label: "" };
  const labels = [heading, roll.label, comment && text.slice(-comment.length)].map((each) => each?.trim());
  return { formula: roll.formula, label: labels.filter(Boolean).join(", ") };
}

/** Whether a label reads on from the roll with no "for" before it. */
export function statesPurpose(label: string): boolean {
  return patterns.purpose.test(label);
}

function withLastNoteAsLabel(formula: Formula): Roll {
  if (formula.kind === "noted") return { formula: formula.of, label: formula.note.replace(/^for\s+/i, "") };
  if (formula.kind !== "operation" && formula.kind !== "negative") return { formula, label: "" };
  const side = formula.kind === "operation" ? formula.right : formula.of;
  const { formula: bare, label } = withLastNoteAsLabel(side);
  return { formula: formula.kind === "operation" ? { ...formula, right: bare } : { ...formula, of: bare }, label };
}

function unreadable(scanner: Scanner): Refusal {
  const { position } = scanner;
  return scanner.mistake(`Cannot read "${scanner.peek(/\S{1,20}/uy)?.[0]}". ${labelAdvice}`, position);
}

function readOperations(reading: Reading, level = 0): Formula | Refusal {
  const choices = weakestFirst[level];
  if (!choices) return readTerm(reading);
  let left = readOperations(reading, level + 1);
  while (!isRefusal(left)) {
    const operator = choices.find((each) => reading.scanner.take(operators[each]));
    if (!operator) break;
    const right = readOperations(reading, level + 1);
    left = isRefusal(right) ? right : { kind: "operation", operator, left, right };
  }
  return left;
}

function readTerm(reading: Reading): Formula | Refusal {
  const { scanner } = reading;
  if (scanner.take(operators["+"])) return readTerm(reading);
  if (scanner.take(operators["-"])) {
    const of = readTerm(reading);
    return isRefusal(of) ? of : { kind: "negative", of };
  }
  const of = readValue(reading);
  if (isRefusal(of)) return of;
  const note = readNote(reading);
  if (isRefusal(note)) return note;
  if (note === "") return of;
  reading.notes.push(note);
  return { kind: "noted", of, note };
}

function readValue(reading: Reading): Formula | Refusal {
  const { scanner } = reading;
  const { position } = scanner;
  if (scanner.take(/\(/y)) {
    const of = readOperations(reading);
    if (isRefusal(of)) return of;
    return scanner.take(/\s*\)/y) ? { kind: "brackets", of } : scanner.mistake('Expected ")"');
  }
  const handful = readHandful(scanner);
  if (handful && !isRefusal(handful)) reading.handfuls.push(handful);
  if (handful) return handful;
  const digits = scanner.take(patterns.number)?.[0];
  if (digits === undefined) {
    const found = scanner.peek(/\S{1,20}/uy)?.[0];
    return scanner.mistake(`Expected a number or dice such as 2d6${found ? `, not "${found}"` : ""}`);
  }
  if (scanner.peek(patterns.fraction)) return scanner.mistake("Write a whole number, with no point or comma", position);
  return checkDiceLimits([flat(Number(digits))], position) ?? { kind: "number", value: Number(digits) };
}

function isAtOperator(scanner: Scanner): boolean {
  return Object.values(operators).some((operator) => scanner.peek(operator));
}

/** The words after a term, up to the next operator: "slashing", "[fire]", "to hit goblin 2". */
function readNote(reading: Reading): string | Refusal {
  const { scanner } = reading;
  if (!isAtOperator(scanner) && scanner.peek(patterns.unknownModifier)) return unreadable(scanner);
  const words: string[] = [];
  let lastWord = "";
  while (!isAtOperator(scanner)) {
    const advantage = readAdvantage(reading, words.length === 0);
    if (isRefusal(advantage)) return advantage;
    if (advantage) continue;
    const bracketed = scanner.take(patterns.bracketed)?.[1];
    const word = bracketed ?? scanner.peek(patterns.word)?.[0];
    if (word === undefined) break;
    lastWord = bracketed === undefined ? word : "";
    const mayCount = patterns.arithmetic.test(lastWord) && !words.some(statesPurpose);
    if (mayCount || patterns.dice.test(lastWord) || patterns.modifier.test(lastWord)) return unreadable(scanner);
    scanner.index += lastWord.length;
    words.push(word);
  }
  // In "goblin 2 + 5" the 2 may be a term, and in "goblin-2" it may be part of a name.
  const isDoubtful =
    (/\d$/.test(lastWord) && isAtOperator(scanner)) || (lastWord !== "" && scanner.peek(/(?<!\s)-\d+(?![\dd])/iy));
  if (isDoubtful) return scanner.mistake(`Cannot tell where "${lastWord}" ends. Put a label in [ ] or after "#"`);
  return words
    .join(" ")
    .replace(/^[\s,.:;]+|[\s,.:;]+$/g, "")
    .replace(/^\(([^()]*)\)$/, "$1");
}

/** Says whether it read one. "1d20 no advantage" and "1d20 to gain advantage" do not ask for it, and are refused. */
function readAdvantage({ scanner, handfuls }: Reading, followsTerm: boolean): boolean | Refusal {
  const { position } = scanner;
  const [, bracket, link, which] = scanner.take(patterns.advantage) ?? [];
  if (which === undefined) return false;
  const isAskedFor = bracket ? scanner.take(/\s*\)/y) !== null : followsTerm || link !== undefined;
  if (isAskedFor && rollTwice(handfuls, /^a/i.test(which) ? "highest" : "lowest")) return true;
  return scanner.mistake(`Cannot tell what "${which}" does here. Write 2d20kh1 or 2d20kl1`, position);
}
