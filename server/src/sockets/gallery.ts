import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Entry } from "@affray/shared/encounter/entry";
import type { Mirror } from "./mirror.ts";
import { sendFrames } from "./outflow.ts";

const gatheringMs = 100;
const sliceSize = 25;

/** The spectators' feed. Writing to thousands of sockets would hold up the players, so it is gathered and sliced. */
export class Gallery {
  readonly mirror: Mirror;
  readonly #waiting: Entry[] = [];
  #isSending = false;

  constructor(mirror: Mirror) {
    this.mirror = mirror;
  }

  tell(entry: Entry): void {
    if (!entry.showing.heading.public) return;
    this.#waiting.push(entry);
    if (!this.#isSending) void this.#send();
  }

  async #send(): Promise<void> {
    this.#isSending = true;
    while (this.#waiting.length > 0) {
      await sleep(gatheringMs);
      const frames = this.mirror.advance(this.#waiting.splice(0));
      const clients = this.mirror.joined();
      for (let start = 0; start < clients.length; start += sliceSize) {
        sendFrames(clients.slice(start, start + sliceSize), frames);
        await nextTurn();
      }
    }
    this.#isSending = false;
  }
}
