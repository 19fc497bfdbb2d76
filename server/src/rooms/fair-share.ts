/** A room may use a quarter of the process's time, and this much more in a burst. */
const share = 1 / 4;
const burstMs = 250;

/** Keeps one room's heavy commands from crowding out the others, by making that room rest between them. */
export class FairShare {
  /** When the room will have earned all that it has used. */
  #earnedAt = 0;

  /** Runs work that holds the event loop, and charges the room for it. */
  charge<T>(work: () => T): T {
    const start = performance.now();
    try {
      return work();
    } finally {
      this.#earnedAt = Math.max(this.#earnedAt, start) + (performance.now() - start) / share;
    }
  }

  /** How long the room must wait before its next command. */
  get restMs(): number {
    return Math.max(0, this.#earnedAt - performance.now() - burstMs / share);
  }
}
