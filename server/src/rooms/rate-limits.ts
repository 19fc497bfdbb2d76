import { limits } from "@affray/shared/limits";
import { type Refusal, refuse } from "@affray/shared/refusal";
import { TokenBucket, type TokenBucketOpts } from "limiter";
import { LRUCache } from "lru-cache";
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

  constructor(isOn: boolean) {
    this.#isOn = isOn;
  }

  /** Spectators share a token, so they are told apart by address. */
  command({ member, digest }: Pass, address: string): Refusal | undefined {
    return this.#isOn ? this.#commands.take(member.role === "spectator" ? `${digest} ${address}` : digest) : undefined;
  }

  newRoom(address: string): Refusal | undefined {
    return this.#isOn ? this.#rooms.take(address) : undefined;
  }
}
