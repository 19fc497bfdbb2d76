import { limits } from "../limits.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { plainDashes } from "../wording.ts";

export interface DiceTerm {
  count: number;
  sides: number;
}

/** Dice plus a flat bonus, such as `2d6+1d4+3`. */
export interface DiceExpression {
  dice: readonly DiceTerm[];
  bonus: number;
}

export function flat(bonus: number): DiceExpression {
  return { dice: [], bonus };
}

export function diceOf(count: number, sides: number, bonus = 0): DiceExpression {
  return { dice: count > 0 ? [{ count, sides }] : [], bonus };
}

export function countDice({ dice }: DiceExpression): number {
  return dice.reduce((sum, { count }) => sum + count, 0);
}

export function averageOf({ dice, bonus }: DiceExpression): number {
  return dice.reduce((sum, { count, sides }) => sum + (count * (sides + 1)) / 2, bonus);
}

export function formatDice({ dice, bonus }: DiceExpression): string {
  const terms = dice.map(({ count, sides }) => `${count}d${sides}`).join("+");
  if (!terms) return String(bonus);
  return bonus === 0 ? terms : `${terms}${bonus > 0 ? "+" : ""}${bonus}`;
}

/** Refuses expressions that, together, are past the limits on dice. */
export function checkDiceLimits(expressions: readonly DiceExpression[], position?: number): Refusal | undefined {
  if (expressions.reduce((sum, each) => sum + countDice(each), 0) > limits.dice) {
    return refuse("too-large", `That is more than the limit of ${limits.dice} dice.`, position);
  }
  if (expressions.some(({ dice }) => dice.some(({ sides }) => sides > limits.dieSides))) {
    return refuse("too-large", `The largest die is a d${limits.dieSides}.`, position);
  }
  if (expressions.some(({ bonus }) => !(Math.abs(bonus) <= limits.number))) {
    return refuse("too-large", `The largest number is ${limits.number.toLocaleString("en")}.`, position);
  }
  return undefined;
}

export function parseDice(text: string): DiceExpression | Refusal {
  const source = plainDashes(text).trimEnd();
  const term = /\s*(?:([+-])\s*)?(?:(?:(\d+)\s*)?d\s*(\d+)|(\d+))/iy;
  const dice: DiceTerm[] = [];
  let bonus = 0;
  do {
    const start = term.lastIndex;
    const [, sign, count = "1", sides, number] = term.exec(source) ?? [];
    const isJoined = start === 0 || sign !== undefined;
    if (isJoined && number) bonus += sign === "-" ? -Number(number) : Number(number);
    else if (isJoined && sign !== "-" && Number(count) > 0 && Number(sides) > 0) {
      dice.push({ count: Number(count), sides: Number(sides) });
    } else {
      const position = source.length - source.slice(start).trimStart().length + 1;
      return refuse("invalid", `Expected dice such as 2d6+3 at position ${position}.`, position);
    }
  } while (term.lastIndex < source.length);
  return checkDiceLimits([{ dice, bonus }]) ?? { dice, bonus };
}

/** A field that holds a number or dice. */
export function readAmount(amount: number | string): DiceExpression | Refusal {
  return typeof amount === "number" ? flat(amount) : parseDice(amount);
}
