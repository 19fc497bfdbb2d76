/** A room may use a quarter of the process's time, and this much more in a burst. */
const share = 1 / 4;
const burstMs = 250;

/** Keeps one room's heavy work from crowding out the others, by making that room rest in between. */
export class FairShare {
  /** When the room will have earned all that it has used. */
  #earnedAt = 0;

  /** Runs work that holds the event loop, and charges the room for it. */
  charge<T>(work: () => T): T {
    const start = performance.now();
    try {
      return work();
    } finally {
      this.#chargeSince(start);
    }
  }

  /** The same for work that also keeps the store busy. */
  async chargeUntilSettled<T>(work: () => T | Promise<T>): Promise<T> {
    const start = performance.now();
    try {
      return await work();
    } finally {
      this.#chargeSince(start);
    }
  }

  /** How long the room must wait before its next piece of work. */
  get restMs(): number {
    return Math.max(0, this.#earnedAt - performance.now() - burstMs / share);
  }

  #chargeSince(start: number): void {
    this.#earnedAt = Math.max(this.#earnedAt, start) + (performance.now() - start) / share;
  }
}
