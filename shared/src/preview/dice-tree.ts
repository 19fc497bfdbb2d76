import type { Dice } from "../dice/dice.ts";

/** Dice that fall every way that they can, one way for each run of the rules, like the wheels of a counter. */
export class DiceTree implements Dice {
  readonly #branch: { sides: number; face: number }[] = [];
  #depth = 0;

  roll(sides: number): number {
    const die = this.#branch[this.#depth] ?? { sides, face: 1 };
    this.#branch[this.#depth++] = die;
    return die.face;
  }

  /** The chance of the way that the dice have just fallen. */
  get chance(): number {
    return 1 / this.#branch.reduce((ways, { sides }) => ways * sides, 1);
  }

  /** Sets the dice up for the next run. False once they have fallen every way. */
  advance(): boolean {
    this.#depth = 0;
    this.#branch.length = this.#branch.findLastIndex(({ sides, face }) => face < sides) + 1;
    const last = this.#branch.at(-1);
    if (last) last.face++;
    return last !== undefined;
  }
}
