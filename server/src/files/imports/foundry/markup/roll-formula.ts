// Foundry's roll formulas, such as `(2d6+4)[persistent,fire]` or `(ceil(@item.rank/2))d6`.
import { type DiceExpression, flat, formatDice } from "@affray/shared/dice/expression";
import { limits } from "@affray/shared/limits";

/** The numbers that a formula may name, such as `{ "item.rank": 3, "actor.level": 7 }`. */
export type RollData = Readonly<Record<string, number>>;

export interface DamagePart {
  /** Such as `2d6+4`. */
  dice: string;
  /** Lacking if the formula gives none. */
  type?: string;
  category?: "persistent" | "precision" | "splash" | "healing";
}

const categories = ["healing", "persistent", "precision", "splash"] as const;

const functions = new Map<string, (...numbers: number[]) => number>([
  ["floor", Math.floor],
  ["ceil", Math.ceil],
  ["round", Math.round],
  ["max", Math.max],
  ["min", Math.min],
  ["ternary", (test, yes, no) => (test ? yes : no)],
  ["eq", (a, b) => Number(a === b)],
  ["gt", (a, b) => Number(a > b)],
  ["gte", (a, b) => Number(a >= b)],
  ["lt", (a, b) => Number(a < b)],
  ["lte", (a, b) => Number(a <= b)],
]);

/** Each part of a formula, or nothing if any of it is not understood. */
export function partsOf(formula: string, data: RollData): DamagePart[] | undefined {
  if (formula.length > limits.profileLength) return undefined;
  const tokens = formula.toLowerCase().match(/\[[^[\]]*\]|@[\w.]+|\d+|[a-z]+|[^\s{}]/g) ?? [];
  let next = 0;
  let flavours: string[] = [];
  let isUnderstood = true;

  const takes = (token: string): boolean => tokens[next] === token && ++next > 0;
  const numberOf = ({ dice, bonus }: DiceExpression): number => (dice.length > 0 ? NaN : bonus);
  const list = <Item>(item: () => Item): Item[] => {
    const items = [item()];
    while (takes(",")) items.push(item());
    return items;
  };
  const closed = <Inner>(inner: Inner): Inner => {
    isUnderstood &&= takes(")");
    return inner;
  };
  const atom = (): DiceExpression => {
    const token = tokens[next++] ?? "";
    const apply = functions.get(token);
    if (apply && takes("(")) return flat(apply(...closed(list(sum)).map(numberOf)));
    if (token === "(") return closed(sum());
    return flat(token.startsWith("@") ? Number(data[token.slice(1)]) : Number.parseInt(token, 10));
  };
  const roll = (): DiceExpression => {
    let value = tokens[next] === "d" ? flat(1) : atom();
    if (takes("d")) value = { dice: [{ count: numberOf(value), sides: numberOf(atom()) }], bonus: 0 };
    if (tokens[next]?.startsWith("[")) flavours.push(...(tokens[next++]?.match(/[a-z-]+/g) ?? []));
    return value;
  };
  const product = (): DiceExpression => {
    let value = roll();
    for (;;) {
      if (takes("*")) value = flat(numberOf(value) * numberOf(roll()));
      else if (takes("/")) value = flat(numberOf(value) / numberOf(roll()));
      else return value;
    }
  };
  const sum = (): DiceExpression => {
    let value = product();
    while (tokens[next] === "+" || tokens[next] === "-") {
      // A flavour on one term of a sum is not the whole part's.
      isUnderstood &&= flavours.length === 0;
      const term = tokens[next++] === "+" ? product() : flat(-numberOf(product()));
      isUnderstood &&= flavours.length === 0;
      value = { dice: [...value.dice, ...term.dice], bonus: value.bonus + term.bonus };
    }
    return value;
  };

  const parts = list((): DamagePart => {
    flavours = [];
    const { dice, bonus } = sum();
    isUnderstood &&= Number.isSafeInteger(Math.floor(bonus));
    isUnderstood &&= dice.every(({ count, sides }) => [count, sides].every((n) => Number.isSafeInteger(n) && n > 0));
    const type = flavours.find((word) => ![...categories, "untyped", "damage"].includes(word));
    const category = type === "bleed" ? "persistent" : categories.find((word) => flavours.includes(word));
    return {
      dice: formatDice({ dice, bonus: Math.floor(bonus) }),
      ...(type && { type }),
      ...(category && { category }),
    };
  });
  return isUnderstood && next === tokens.length ? parts : undefined;
}

/** Such as "1d6 persistent fire". Healing is its bare amount, since the sentence around it says what is regained. */
export function partWords({ dice, type, category }: DamagePart): string {
  if (category === "healing") return dice;
  return (category === "persistent" ? [dice, category, type] : [dice, type, category]).filter(Boolean).join(" ");
}
