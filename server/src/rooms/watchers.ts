import { EventEmitter } from "node:events";

/** A client that polls over HTTP is still there between its calls. */
const callLastsMs = 30_000;

/** Whether any player or spectator is following a room. It emits `change` when the answer does. */
export class Watchers extends EventEmitter<{ change: [] }> {
  #count = 0;
  #lastCall: NodeJS.Timeout | undefined;

  get isWatched(): boolean {
    return this.#count > 0;
  }

  /** For an open socket or stream. Call what it gives, once, when that closes. */
  add(): () => void {
    if (++this.#count === 1) this.emit("change");
    return () => {
      if (--this.#count === 0) this.emit("change");
    };
  }

  noteCall(): void {
    if (this.#lastCall) {
      this.#lastCall.refresh();
      return;
    }
    const leave = this.add();
    this.#lastCall = setTimeout(() => {
      this.#lastCall = undefined;
      leave();
    }, callLastsMs).unref();
  }
}
