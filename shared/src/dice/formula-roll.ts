import { formatFaces } from "../ledger/sentences.ts";
import { limits } from "../limits.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import { type Die, sumOf } from "./dice.ts";
import type { Formula, Handful, Operator } from "./formula.ts";

export interface Result {
  total: number;
  /** In the order in which they were thrown. */
  dice: Die[];
  /** The formula with its faces in place: "(2d6 [3, 4] + 3) × 2". */
  working: string;
}

const operations: Record<Operator, { sign: string; apply(left: number, right: number): number }> = {
  "+": { sign: "+", apply: (left, right) => left + right },
  "-": { sign: "−", apply: (left, right) => left - right },
  "*": { sign: "×", apply: (left, right) => left * right },
  "/": { sign: "÷", apply: (left, right) => Math.floor(left / right) },
};

const tooManyDice = refuse("too-large", `The dice exploded past the limit of ${limits.dice} dice.`);

/** Throws the dice from left to right. Each division rounds down. */
export function rollFormula(whole: Formula, rollDie: (sides: number) => Die): Result | Refusal {
  let thrown = 0;

  function throwHandful({ count, sides, explodes, selections }: Handful): Result | Refusal {
    const dice: Die[] = [];
    for (let owed = count; dice.length < owed; ) {
      if (++thrown > limits.dice) return tooManyDice;
      const die = sides === "F" ? asFudge(rollDie(3)) : rollDie(sides);
      if (explodes && die.face === sides) [die.exploded, owed] = [true, owed + 1];
      dice.push(die);
    }
    for (const { verb, end, count } of selections) {
      const ranked = dice
        .filter(({ dropped }) => !dropped)
        .sort((a, b) => (end === "highest" ? b.face - a.face : a.face - b.face));
      for (const die of verb === "keep" ? ranked.slice(count) : ranked.slice(0, count)) die.dropped = true;
    }
    return { total: sumOf(dice), dice, working: formatFaces(dice) };
  }

  function work(formula: Formula): Result | Refusal {
    if (formula.kind === "dice") return throwHandful(formula);
    if (formula.kind === "number") return { total: formula.value, dice: [], working: String(formula.value) };
    if (formula.kind === "operation") return combine(work(formula.left), formula.operator, work(formula.right));
    const inner = work(formula.of);
    if (isRefusal(inner) || formula.kind === "noted") return inner;
    return formula.kind === "brackets"
      ? { ...inner, working: `(${inner.working})` }
      : { ...inner, total: 0 - inner.total, working: `−${inner.working}` };
  }

  return work(whole);
}

function asFudge(die: Die): Die {
  return { ...die, face: die.face - 2, fudge: true };
}

function combine(left: Result | Refusal, operator: Operator, right: Result | Refusal): Result | Refusal {
  if (isRefusal(left)) return left;
  if (isRefusal(right)) return right;
  const { sign, apply } = operations[operator];
  const working = `${left.working} ${sign} ${right.working}`;
  if (operator === "/" && right.total === 0) return refuse("invalid", `${working} divides by zero.`);
  const total = apply(left.total, right.total) || 0;
  if (!Number.isSafeInteger(total)) return refuse("too-large", "That total is too large to work out exactly.");
  return { total, dice: [...left.dice, ...right.dice], working };
}

/** Whether its total is just its dice and a fixed bonus, which a ledger step can say with no working. */
export function isPlainSum(formula: Formula): boolean {
  if (formula.kind === "noted") return isPlainSum(formula.of);
  if (formula.kind !== "operation") return formula.kind === "dice" || formula.kind === "number";
  const { left, operator, right } = formula;
  return isPlainSum(left) && (operator === "+" ? isPlainSum(right) : operator === "-" && right.kind === "number");
}
