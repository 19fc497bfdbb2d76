import { limits } from "../limits.ts";

/**
 * The work of deciding one turn, in the units of the work budget. An answer that was kept costs what it first did,
 * so that no choice depends on what happens to be kept.
 */
export class Effort {
  readonly #tried = new Set<string>();
  #trying = 0;
  #searching = 0;

  get spent(): number {
    return this.#trying + this.#searching;
  }

  /** The result of a trial, unless it is a new one and the turn has had its fill of them. */
  tryOut<Result extends { work: number }>(key: string, run: () => Result): Result | undefined {
    if (this.#tried.has(key)) return run();
    if (this.#trying > limits.autoplayWork) return undefined;
    const result = run();
    this.#tried.add(key);
    this.#trying += result.work;
    return result;
  }

  /** Counts work on the board, and says whether there may be more. */
  search(work: number): boolean {
    this.#searching += work;
    return this.#searching <= limits.autoplayWork;
  }
}
