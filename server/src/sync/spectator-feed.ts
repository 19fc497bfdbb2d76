import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { AudienceState } from "./audience-state.ts";
import type { PendingEntry } from "./pending-entry.ts";
import { compressionMs } from "./transport.ts";

const gatheringMs = 100;
const sliceSize = 10;

/** Writing to thousands of sockets would hold up the players, so spectators' frames are gathered and sent in slices. */
export class SpectatorFeed {
  readonly audience: AudienceState;
  #isSending = false;

  constructor(audience: AudienceState) {
    this.audience = audience;
  }

  enqueue(entry: PendingEntry): void {
    this.audience.enqueue(entry);
    if (!this.#isSending) void this.#send();
  }

  async #send(): Promise<void> {
    this.#isSending = true;
    while (this.audience.isBehind) {
      await sleep(gatheringMs);
      const frames = this.audience.catchUp();
      // Each socket compresses for itself, in a queue that every table's messages share.
      const restMs = sliceSize * compressionMs(frames);
      for (const [index, client] of this.audience.joined().entries()) {
        if (index > 0 && index % sliceSize === 0) await (restMs > 0 ? sleep(restMs) : nextTurn());
        for (const frame of frames) client.raw(frame);
      }
    }
    this.#isSending = false;
  }
}
