import type { Lease } from "../rooms/placement.ts";

export const leaseMs = 3_000;

/** A lease that lasts until a deadline, which each renewal pushes back. Once over, it stays over. */
export class TimedLease implements Lease {
  #deadline = 0;
  /** The monotonic clock stops while a machine is suspended, and the wall clock can be set back, so both must agree. */
  #wallDeadline = 0;

  constructor(remainingMs: number) {
    this.#lastFor(remainingMs);
  }

  isOver(): boolean {
    if (performance.now() >= this.#deadline || Date.now() >= this.#wallDeadline) this.end();
    return this.#deadline === 0;
  }

  /** Returns false if it is too late. */
  extend(remainingMs: number): boolean {
    if (this.isOver()) return false;
    this.#lastFor(remainingMs);
    return true;
  }

  end(): void {
    this.#deadline = 0;
  }

  #lastFor(remainingMs: number): void {
    this.#deadline = performance.now() + remainingMs;
    this.#wallDeadline = Date.now() + remainingMs;
  }
}
