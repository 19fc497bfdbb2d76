import { limits } from "@affray/shared/limits";
import type { Answer, Member } from "@affray/shared/protocol/calls";
import { type Refusal, refuse, refuseFor } from "@affray/shared/refusal";
import { TokenBucket, type TokenBucketOpts } from "limiter";
import { LRUCache } from "lru-cache";
import type { Config } from "../config.ts";
import { isLoopback } from "../http/addresses.ts";
import { Allowances } from "./allowances.ts";
import type { Auth, LiveRoom } from "./live-room.ts";
import { ReadQueue } from "./read-queue.ts";

class Limit {
  readonly #buckets: LRUCache<string, TokenBucket>;
  readonly #refusal: Refusal;

  constructor(rate: TokenBucketOpts, message: string) {
    const { interval, tokensPerInterval } = new TokenBucket(rate);
    this.#refusal = refuseFor(interval / tokensPerInterval, message);
    // A new bucket starts empty unless it is filled.
    const memoMethod = (): TokenBucket => Object.assign(new TokenBucket(rate), { content: rate.bucketSize });
    this.#buckets = new LRUCache({ max: 20_000, memoMethod });
  }

  take(key: string): Refusal | undefined {
    return this.#buckets.memo(key).tryRemoveTokens(1) ? undefined : this.#refusal;
  }
}

/** A member, and the address from which it came. */
export interface Caller extends Auth {
  address: string;
}

const tooManyReads = refuse("rate-limited", "Too many reads of this table are waiting. Try again in a moment.");

/** Each sender's limits, shared by HTTP and sockets. */
export class RateLimits {
  readonly #isOn: boolean;
  readonly #commands = new Limit(
    { bucketSize: limits.commandBurst, tokensPerInterval: limits.commandsPerSecond, interval: "second" },
    `Slow down: the limit is ${limits.commandsPerSecond} commands a second.`,
  );
  readonly #rooms = new Limit(
    { bucketSize: limits.roomsPerMinute, tokensPerInterval: limits.roomsPerMinute, interval: "minute" },
    `One address may open ${limits.roomsPerMinute} new tables a minute.`,
  );
  readonly #seats = new Limit(
    { bucketSize: limits.seatBurst, tokensPerInterval: limits.seatsPerMinute, interval: "minute" },
    "Many people have just joined with this invitation. Try again in a minute.",
  );
  readonly #reads = new Limit(
    { bucketSize: 10 * limits.commandBurst, tokensPerInterval: limits.readsPerSecond, interval: "second" },
    `Slow down: the limit is ${limits.readsPerSecond} reads a second.`,
  );
  readonly #messages = new Limit(
    { bucketSize: 10 * limits.commandBurst, tokensPerInterval: 10 * limits.commandsPerSecond, interval: "second" },
    "That is a flood.",
  );
  readonly #allowances: Allowances;
  readonly #readQueues = new WeakMap<LiveRoom, ReadQueue>();
  readonly #socketsPerAddress: number;
  readonly #sockets = new Map<string, number>();

  constructor(config: Pick<Config, "rateLimits" | "socketsPerAddress" | "storageCaps">) {
    this.#isOn = config.rateLimits;
    this.#socketsPerAddress = config.socketsPerAddress;
    this.#allowances = new Allowances(config.storageCaps.room);
  }

  command(auth: Auth, address: string): Refusal | undefined {
    return this.#isOn ? this.#commands.take(senderOf(auth, address)) : undefined;
  }

  read(auth: Auth, address: string): Refusal | undefined {
    return this.#isOn ? this.#reads.take(senderOf(auth, address)) : undefined;
  }

  newRoom(address: string): Refusal | undefined {
    return this.#isOn ? this.#rooms.take(address) : undefined;
  }

  newSeat(inviteDigest: string): Refusal | undefined {
    return this.#isOn ? this.#seats.take(inviteDigest) : undefined;
  }

  /** Sends a command to its room, unless its player has used up the storage allowed for now. */
  withinAllowance(room: LiveRoom, auth: Auth, input: unknown): Promise<Answer | Refusal> {
    return this.#isOn ? this.#allowances.command(room, auth, input) : room.command(auth, input);
  }

  /** The same for storing a player's picture. */
  upload<Done>(
    room: LiveRoom,
    seat: string,
    save: () => Promise<Done | Refusal>,
    bytes: number,
  ): Promise<Done | Refusal> {
    return this.#isOn ? this.#allowances.charge(room, seat, save, () => bytes) : save();
  }

  /** Runs a read that can take long, or one slice of it, within the room's share of time. */
  async inTurn<T>(room: LiveRoom, member: Member, read: () => T | Promise<T>): Promise<T> {
    if (!this.#isOn) return read();
    const queue = this.#readQueues.get(room) ?? new ReadQueue();
    this.#readQueues.set(room, queue);
    return queue.run(member, read);
  }

  checkWaitingReads(room: LiveRoom, member: Member): Refusal | undefined {
    return (this.#readQueues.get(room)?.waiting(member) ?? 0) < limits.waitingReads ? undefined : tooManyReads;
  }

  /** Counts a message of any kind. A socket that goes on far past its refusals is a flood. */
  isFlood(socket: string): boolean {
    return this.#isOn && this.#messages.take(socket) !== undefined;
  }

  /** Event streams count as sockets. */
  checkSockets(caller: Caller): Refusal | undefined {
    const full = this.#socketCaps(caller).find(({ key, most }) => (this.#sockets.get(key) ?? 0) >= most);
    if (!this.#isOn || !full) return undefined;
    return refuse("rate-limited", `One address may hold ${full.most} connections ${full.scope}.`);
  }

  /** Counts a socket until it closes. */
  holdSocket(caller: Caller, socket: { once(event: "close", listener: () => void): unknown }): void {
    for (const { key } of this.#socketCaps(caller)) {
      this.#sockets.set(key, (this.#sockets.get(key) ?? 0) + 1);
      socket.once("close", () => {
        const left = (this.#sockets.get(key) ?? 0) - 1;
        if (left > 0) this.#sockets.set(key, left);
        else this.#sockets.delete(key);
      });
    }
  }

  /** Many people can share an address, and behind a tunnel everyone has loopback's, so no link may use up another's. */
  #socketCaps({ member, digest, address }: Caller): { key: string; most: number; scope: string }[] {
    const withLink = { key: `${digest} ${address}`, most: this.#socketsPerAddress, scope: "with one link" };
    if (isLoopback(address)) return [withLink];
    const kind = member.role === "spectator" ? "spectators" : "GMs and players";
    const most = limits.fullLinksPerAddress * this.#socketsPerAddress;
    return [withLink, { key: `${kind} ${address}`, most, scope: `for ${kind}` }];
  }
}

/** Spectators share a token, so they are told apart by address. */
function senderOf({ member, digest }: Auth, address: string): string {
  return member.role === "spectator" ? `${digest} ${address}` : digest;
}
