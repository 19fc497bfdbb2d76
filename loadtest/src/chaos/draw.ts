import type { Dice } from "@affray/shared/dice/dice";
import { seededDice } from "@affray/shared/dice/seeded-dice";

/** Seeded choices. */
export class Draw {
  readonly #dice: Dice;

  constructor(seed: number) {
    this.#dice = seededDice(seed);
  }

  /** A stream of its own, so that how much one user draws does not change what another gets. */
  fork(): Draw {
    return new Draw(this.number(1, 2 ** 30));
  }

  number(from: number, to: number): number {
    return from + this.#dice.roll(to - from + 1) - 1;
  }

  chance(percent: number): boolean {
    return this.number(1, 100) <= percent;
  }

  pick<T>(list: readonly T[]): T {
    const picked = list[this.number(0, Math.max(0, list.length - 1))];
    if (picked === undefined) throw new Error("There is nothing to pick from.");
    return picked;
  }

  shuffled<T>(list: readonly T[]): T[] {
    const left = [...list];
    return list.flatMap(() => left.splice(this.number(0, left.length - 1), 1));
  }
}
