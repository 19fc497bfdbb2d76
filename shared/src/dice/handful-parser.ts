import { isRefusal, type Refusal } from "../refusal.ts";
import type { Scanner } from "../scanner.ts";
import { checkDiceLimits, diceOf } from "./expression.ts";
import { formatHandful, type Handful, type Selection } from "./formula.ts";

export const dicePattern = /(?:(\d+)\s*)?d\s*(\d+|%|f(?=k|d[hl]|\P{L}|$))/iuy;

const patterns = {
  explode: /\s*(?:!|(?:exploding|explodes?)(?!\p{L}))/iuy,
  // A bare "d" drops only in "4d6d2" and "4d6 d1", since "1d8 d6" is dice that lack their "+".
  selection:
    /\s*(?:(?:keep|drop|k|d)\s*(?:the\s+)?(highest|high|best|h|lowest|low|worst|l)|(?:keep|drop)(?=\s*\d)|k|(?<!\s)d(?=\d)|d(?=\s*1(?!\d)))(?!\p{L})(?:\s*(\d+))?/iuy,
};

/** Reads dice with what is written on them: `d20`, `d%`, `4dF`, `3d6!`, `2d20 kh1`, `4d6 drop lowest`. */
export function readHandful(scanner: Scanner): Handful | Refusal | undefined {
  const { position } = scanner;
  const [written, count = "1", faces = ""] = scanner.take(dicePattern) ?? [];
  if (written === undefined) return undefined;
  const sides = faces.toUpperCase() === "F" ? "F" : Number(faces === "%" ? 100 : faces);
  const handful: Handful = { kind: "dice", count: Number(count), sides, explodes: false, selections: [] };
  if (handful.count === 0 || sides === 0) return scanner.mistake(`"${written}" rolls nothing`, position);
  const excess = checkDiceLimits([diceOf(handful.count, sides === "F" ? 3 : sides)], position);
  if (excess) return excess;

  for (;;) {
    if (!handful.explodes && scanner.take(patterns.explode)) handful.explodes = true;
    const selection = readSelection(scanner, handful);
    if (isRefusal(selection)) return selection;
    if (!selection) break;
    handful.selections.push(selection);
  }
  const cannotExplode = handful.explodes && (sides === 1 || sides === "F");
  return cannotExplode ? scanner.mistake(`A d${sides} cannot explode`, position) : handful;
}

function readSelection(scanner: Scanner, handful: Handful): Selection | Refusal | undefined {
  const start = scanner.index;
  const match = scanner.take(patterns.selection);
  if (!match) return undefined;
  const [written, named, count = "1"] = match;
  const verb = /^\s*k/i.test(written) ? "keep" : "drop";
  const isHighest = named === undefined ? verb === "keep" : /^[hb]/i.test(named);
  const selection: Selection = { verb, end: isHighest ? "highest" : "lowest", count: Number(count) };
  const had = handful.selections.reduce(leftAfter, handful.count);
  const left = leftAfter(had, selection);
  if (left >= 1 && left <= had) return selection;
  const position = start + written.search(/\S/) + 1;
  return scanner.mistake(`${formatHandful(handful)} cannot ${verb} ${count} of its dice`, position);
}

function leftAfter(had: number, { verb, count }: Selection): number {
  return verb === "keep" ? count : had - count;
}

/** Turns the first d20, or else the only die, into the higher or lower of two. Says whether there was one. */
export function rollTwice(handfuls: readonly Handful[], end: Selection["end"]): boolean {
  const handful = handfuls.find(({ sides }) => sides === 20) ?? (handfuls.length === 1 ? handfuls[0] : undefined);
  if (!handful) return false;
  const { count, sides, selections } = handful;
  if (selections.length > 0) return selections.every((each) => (each.verb === "keep") === (each.end === end));
  if (count > (sides === 20 ? 2 : 1)) return false;
  handful.count = 2;
  selections.push({ verb: "keep", end, count: 1 });
  return true;
}
