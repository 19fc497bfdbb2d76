import { limits } from "@affray/shared/limits";
import { type Refusal, refuse } from "@affray/shared/refusal";
import { TokenBucket, type TokenBucketOpts } from "limiter";
import { LRUCache } from "lru-cache";
import type { Config } from "../config.ts";
import type { Pass } from "./live-room.ts";

class Limit {
  readonly #buckets: LRUCache<string, TokenBucket>;
  readonly #refusal: Refusal;

  constructor(rate: TokenBucketOpts, message: string) {
    this.#refusal = refuse("rate-limited", message);
    // A new bucket starts empty unless it is filled.
    const memoMethod = (): TokenBucket => Object.assign(new TokenBucket(rate), { content: rate.bucketSize });
    this.#buckets = new LRUCache({ max: 20_000, memoMethod });
  }

  take(key: string): Refusal | undefined {
    return this.#buckets.memo(key).tryRemoveTokens(1) ? undefined : this.#refusal;
  }
}

/** One allowance for each sender, shared by HTTP and sockets. */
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

  readonly #reads = new Limit(
    { bucketSize: 10 * limits.commandBurst, tokensPerInterval: limits.readsPerSecond, interval: "second" },
    `Slow down: the limit is ${limits.readsPerSecond} reads a second.`,
  );
  readonly #messages = new Limit(
    { bucketSize: 10 * limits.commandBurst, tokensPerInterval: 10 * limits.commandsPerSecond, interval: "second" },
    "That is a flood.",
  );
  readonly #socketsPerAddress: number;
  readonly #sockets = new Map<string, number>();

  constructor({ rateLimits, socketsPerAddress }: Pick<Config, "rateLimits" | "socketsPerAddress">) {
    this.#isOn = rateLimits;
    this.#socketsPerAddress = socketsPerAddress;
  }

  command(pass: Pass, address: string): Refusal | undefined {
    return this.#isOn ? this.#commands.take(senderOf(pass, address)) : undefined;
  }

  read(pass: Pass, address: string): Refusal | undefined {
    return this.#isOn ? this.#reads.take(senderOf(pass, address)) : undefined;
  }

  newRoom(address: string): Refusal | undefined {
    return this.#isOn ? this.#rooms.take(address) : undefined;
  }

  /** Counts a message of any kind. A socket that goes on far past its refusals is a flood. */
  isFlood(socket: string): boolean {
    return this.#isOn && this.#messages.take(socket) !== undefined;
  }

  /** Event streams count as sockets. */
  checkSockets(address: string): Refusal | undefined {
    if (!this.#isOn || (this.#sockets.get(address) ?? 0) < this.#socketsPerAddress) return undefined;
    return refuse("rate-limited", `One address may hold ${this.#socketsPerAddress} connections at a time.`);
  }

  /** Counts a socket until it closes. */
  holdSocket(address: string, socket: { once(event: "close", listener: () => void): unknown }): void {
    this.#sockets.set(address, (this.#sockets.get(address) ?? 0) + 1);
    socket.once("close", () => {
      const left = (this.#sockets.get(address) ?? 0) - 1;
      if (left > 0) this.#sockets.set(address, left);
      else this.#sockets.delete(address);
    });
  }
}

/** Spectators share a token, so they are told apart by address. */
function senderOf({ member, digest }: Pass, address: string): string {
  return member.role === "spectator" ? `${digest} ${address}` : digest;
}
