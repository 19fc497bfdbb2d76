import { limits } from "@affray/shared/limits";
import type { Answer } from "@affray/shared/protocol/calls";
import { isRefusal, type Refusal, refuseFor } from "@affray/shared/refusal";
import { LRUCache } from "lru-cache";
import type { Auth, LiveRoom } from "./live-room.ts";

const renewalMs = limits.allowanceHours * 3_600_000;

/** Bytes that may still be written. A command's size is known only once it has run, so it can be overdrawn. */
class Allowance {
  readonly #most: number;
  /** When it will be whole again. */
  #wholeAt = 0;

  constructor(most: number) {
    this.#most = most;
  }

  get waitMs(): number {
    return Math.max(0, this.#wholeAt - performance.now() - renewalMs);
  }

  /** Fewer than none gives some back. */
  spend(bytes: number): void {
    this.#wholeAt = Math.max(this.#wholeAt, performance.now()) + (bytes / this.#most) * renewalMs;
  }
}

/**
 * Keeps players from filling a table's storage: each seat has an allowance, and all of them together a larger one.
 * Both come back with time, and with the GM's own play, so that a table of bots can keep up any pace.
 * Only what the player can see is counted, or the wait would tell of what is hidden.
 */
export class Allowances {
  readonly #seatBytes: number;
  /** Not kept on the room, since leaving it idle for a few minutes would then renew them. */
  readonly #tables: LRUCache<string, { shared: Allowance; seats: LRUCache<string, Allowance> }>;

  constructor(roomBytes: number) {
    const seatBytes = Math.max(limits.leastAllowanceBytes, roomBytes * limits.allowanceShare);
    this.#seatBytes = seatBytes;
    this.#tables = new LRUCache({
      max: 20_000,
      memoMethod: () => ({
        shared: new Allowance(limits.allowancesPerTable * seatBytes),
        seats: new LRUCache({ max: limits.seats }),
      }),
    });
  }

  async command(room: LiveRoom, auth: Auth, input: unknown): Promise<Answer | Refusal> {
    const { member } = auth;
    if (member.role !== "player") return this.#renewingCommand(room, auth, input);
    const sizeOf = (answer: Answer): number => Buffer.byteLength(JSON.stringify([input, answer]));
    return this.charge(room, member.seat, () => room.command(auth, input), sizeOf);
  }

  /** Makes a write for a seat that has some allowance left, and takes its size from that. */
  async charge<Done>(
    room: LiveRoom,
    seat: string,
    write: () => Promise<Done | Refusal>,
    sizeOf: (done: Done) => number,
  ): Promise<Done | Refusal> {
    const { shared, seats } = this.#tables.memo(room.id);
    const own = seats.get(seat) ?? new Allowance(this.#seatBytes);
    seats.set(seat, own);
    const waitMs = Math.max(own.waitMs, shared.waitMs);
    if (waitMs > 0) {
      const who = own.waitMs > 0 ? "You have" : "The players have";
      return refuseFor(waitMs, `${who} added too much to the log. Wait a little, or until the GM plays on.`);
    }
    const done = await write();
    if (isRefusal(done)) return done;
    const bytes = sizeOf(done);
    for (const allowance of [own, shared]) allowance.spend(bytes);
    return done;
  }

  async #renewingCommand(room: LiveRoom, auth: Auth, input: unknown): Promise<Answer | Refusal> {
    const publicSeq = room.seqFor({ role: "spectator" });
    const answer = await room.command(auth, input);
    const table = this.#tables.get(room.id);
    if (table && !isRefusal(answer) && room.seqFor({ role: "spectator" }) > publicSeq) {
      table.shared.spend(-limits.allowancesPerTable * limits.renewalBytes);
      for (const own of table.seats.values()) own.spend(-limits.renewalBytes);
    }
    return answer;
  }
}
