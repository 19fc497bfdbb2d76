import type { ServerResponse } from "node:http";
import { limits } from "@affray/shared/limits";
import type { LogEntry } from "@affray/shared/protocol/log";
import type { Auth, LiveRoom } from "../rooms/live-room.ts";
import { inWords } from "../rooms/questions.ts";
import type { RateLimits } from "../rooms/rate-limits.ts";

export const keepAliveMs = 15_000;
const catchUpPage = 100;

export interface Frame {
  seq: number;
  text: string;
}

export interface StreamQuery {
  after: number;
  words: boolean;
}

export function frameOf(entry: LogEntry, words: boolean): Frame {
  return { seq: entry.seq, text: `id: ${entry.seq}\ndata: ${JSON.stringify(words ? inWords(entry) : entry)}\n\n` };
}

/** Stands for entries that went with the table's old history. */
function gapUpTo(seq: number): Frame {
  return { seq, text: `event: gap\nid: ${seq}\ndata: ${JSON.stringify({ seq })}\n\n` };
}

/** One reader's Server-Sent Events: the past from the journal, at the reader's pace, and then each entry as it comes. */
export class EntryStream {
  readonly auth: Auth;
  readonly words: boolean;
  readonly #response: ServerResponse;
  #lastSent: number;
  #isLive = false;

  constructor(response: ServerResponse, auth: Auth, { after, words }: StreamQuery) {
    this.auth = auth;
    this.words = words;
    this.#response = response;
    this.#lastSent = after;
    // The timer takes no notice of entries, or its rhythm would betray the ones that this reader does not see.
    const keepAlive = setInterval(() => this.#write(": keep-alive\n\n"), keepAliveMs);
    response.once("close", () => clearInterval(keepAlive));
    this.#write("retry: 1000\n\n");
  }

  async catchUp(room: LiveRoom, rateLimits: RateLimits): Promise<void> {
    const { member } = this.auth;
    while (this.#isOpen && this.#lastSent < room.seqFor(member)) {
      const last = room.seqFor(member);
      const { entries } = await rateLimits.inTurn(room, member, async () =>
        this.#isOpen ? room.log(member, this.#lastSent, catchUpPage) : { entries: [] },
      );
      const droppedUpTo = entries[0] ? entries[0].seq - 1 : last;
      if (droppedUpTo > this.#lastSent) this.#send(gapUpTo(droppedUpTo));
      for (const entry of entries) {
        this.#send(frameOf(entry, this.words));
        if (this.#response.writableNeedDrain) await this.#drained();
      }
    }
    this.#isLive = true;
  }

  tell(frame: Frame): void {
    if (!this.#isLive || frame.seq <= this.#lastSent) return;
    if (this.#response.writableLength > limits.streamBacklogBytes) this.#response.destroy();
    else this.#send(frame);
  }

  /** What is still waiting to be sent is dropped; the reader resumes from the last whole event that it has. */
  end(): void {
    if (this.#response.writableNeedDrain) this.#response.destroy();
    else this.#response.end();
  }

  get #isOpen(): boolean {
    return !this.#response.destroyed && !this.#response.writableEnded;
  }

  #send({ seq, text }: Frame): void {
    this.#lastSent = seq;
    this.#write(text);
  }

  #write(text: string): void {
    if (this.#isOpen) this.#response.write(text);
  }

  #drained(): Promise<void> {
    const response = this.#response;
    return new Promise((resolve) => {
      const stalled = setTimeout(() => response.destroy(), 2 * keepAliveMs);
      const settle = (): void => {
        clearTimeout(stalled);
        response.off("drain", settle).off("close", settle);
        resolve();
      };
      response.on("drain", settle).on("close", settle);
    });
  }
}
