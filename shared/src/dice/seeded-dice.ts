import { uniformInt } from "pure-rand/distribution/uniformInt";
import { mersenne } from "pure-rand/generator/mersenne";
import type { Dice } from "./dice.ts";

/** Repeatable dice, for odds, bots and tests. A real table never uses them. */
export function seededDice(seed: number): Dice {
  const generator = mersenne(seed);
  return { roll: (sides) => uniformInt(generator, 1, sides) };
}
