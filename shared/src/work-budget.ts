import { limits } from "./limits.ts";

/** What each kind of work costs, in units of about the time that testing a line against one wall takes. */
const costs = {
  wallTested: 1,
  squareVisited: 1,
  wallsSearched: 8,
  wallIndexed: 15,
  /** Of a condition that is written in place, and so stored with its bearer. */
  character: 2,
  test: 10,
  die: 25,
  /** A line of the ledger that a hit writes for each part of its profile or each defence that it meets. */
  step: 100,
  profile: 250,
} as const;

/**
 * The work that one command has caused. Each limit is cheap alone, but together they multiply, and this bounds the
 * product. It counts work and not time, so a command that is refused is refused on every machine.
 */
export class WorkBudget {
  #spent = 0;

  get spent(): number {
    return this.#spent;
  }

  get isExhausted(): boolean {
    return this.#spent > limits.workBudget;
  }

  spend(work: keyof typeof costs, count = 1): void {
    this.#spent += costs[work] * count;
  }
}
