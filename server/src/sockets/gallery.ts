import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Mirror } from "./mirror.ts";
import type { News } from "./telling.ts";

const gatheringMs = 100;
const sliceSize = 10;

/** The spectators' feed. Writing to thousands of sockets would hold up the players, so it is gathered and sliced. */
export class Gallery {
  readonly mirror: Mirror;
  #isSending = false;

  constructor(mirror: Mirror) {
    this.mirror = mirror;
  }

  hear(news: News): void {
    this.mirror.hear(news);
    if (!this.#isSending) void this.#send();
  }

  async #send(): Promise<void> {
    this.#isSending = true;
    while (this.mirror.isBehind) {
      await sleep(gatheringMs);
      const bulletin = this.mirror.catchUp();
      for (const [index, client] of this.mirror.joined().entries()) {
        if (index > 0 && index % sliceSize === 0) await nextTurn();
        bulletin?.sendTo(client);
      }
    }
    this.#isSending = false;
  }
}
