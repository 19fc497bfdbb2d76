import { setTimeout as sleep } from "node:timers/promises";
import { senderId } from "@affray/shared/engine/entry";
import type { Member } from "@affray/shared/protocol/calls";
import pLimit, { type LimitFunction } from "p-limit";
import { FairShare } from "./fair-share.ts";

/**
 * One room's reads, run one at a time within a share of their own, so that they slow neither other rooms nor this
 * room's commands. Audiences take turns, so a crowd of spectators costs a player one read's wait.
 */
export class ReadQueue {
  readonly #share = new FairShare();
  readonly #next = pLimit(1);
  readonly #lines = new Map<string, LimitFunction>();

  waiting(member: Member): number {
    return this.#lines.get(senderId(member))?.pendingCount ?? 0;
  }

  run<T>(member: Member, read: () => T | Promise<T>): Promise<T> {
    const line = this.#lines.get(senderId(member)) ?? pLimit(1);
    this.#lines.set(senderId(member), line);
    return line(this.#next, async () => {
      const { restMs } = this.#share;
      if (restMs > 0) await sleep(restMs);
      return this.#share.chargeUntilSettled(read);
    });
  }
}
