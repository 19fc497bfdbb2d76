import { setMaxListeners } from "node:events";
import type { Redis } from "ioredis";
import type { Logger } from "pino";
import { newId, newToken } from "../rooms/access.ts";
import type { Lease, Peer, Placement } from "../rooms/placement.ts";
import { connectToRedis } from "../store/redis-connection.ts";
import { roomKey } from "../store/redis-keys.ts";
import { defineClusterScripts, leasePrefix, peerSecretKey, processesKey } from "./scripts.ts";
import { leaseMs, TimedLease } from "./timed-lease.ts";

const renewalMs = 400;
/** A process gives up this long before Redis would let another in, to allow for clocks that run at different rates. */
const marginMs = 300;

export interface Membership {
  /** Where the other processes reach this one. */
  url: string;
  roomCount(): number;
  /** Called whenever a lease may have ended, so that its rooms can close. */
  checkLease(): void;
}

/**
 * This process's place among the others. One lease covers all its rooms: a room belongs to the process that it names
 * for as long as that process's lease lives. The lease keeps stale reads out; stale writes are the store's to refuse.
 */
export class Cluster implements Placement {
  /** Lets a process believe what another says about a forwarded call. */
  readonly secret: string;
  readonly #id = newId();
  readonly #redis: Redis;
  readonly #logger: Logger;
  readonly #peers = new Map<string, AbortController>();
  #lease = new TimedLease(0);
  #timer: NodeJS.Timeout | undefined;
  #renewal: Promise<void> | undefined;
  #isLeaving = false;

  /** It has a connection of its own, so that a large write to the store never holds up a renewal. */
  static async connect(url: string, logger: Logger): Promise<Cluster> {
    const redis = await connectToRedis(url, logger);
    defineClusterScripts(redis);
    if (!(await redis.exists(peerSecretKey))) await redis.setnx(peerSecretKey, newToken());
    const secret = await redis.get(peerSecretKey);
    if (!secret) throw new Error("Redis lost a key that was just written.");
    if (await syncsLazily(redis)) {
      logger.warn('Redis does not have "appendfsync always", so a power cut can lose its last second of commands');
    }
    return new Cluster(redis, secret, logger);
  }

  private constructor(redis: Redis, secret: string, logger: Logger) {
    this.#redis = redis;
    this.secret = secret;
    this.#logger = logger;
  }

  /** This machine's address on the network that it shares with Redis, and so most likely with the other processes. */
  get localAddress(): string | undefined {
    return this.#redis.stream.localAddress;
  }

  get holdsLease(): boolean {
    return !this.#lease.isOver();
  }

  async join(membership: Membership): Promise<void> {
    const renew = (): Promise<void> => {
      membership.checkLease();
      this.#renewal ??= this.#renew(membership).finally(() => {
        this.#renewal = undefined;
      });
      return this.#renewal;
    };
    // A failed renewal needs no handling: the lease runs out by itself, and the connection logs why.
    this.#timer = setInterval(() => renew().catch(() => {}), renewalMs);
    await renew();
  }

  async locate(room: string): Promise<{ lease: Lease } | { peer: Peer }> {
    // Taken before asking: an answer that comes after a freeze must not count for a later lease.
    const lease = this.#lease;
    const owner = await this.#redis.locateRoom(roomKey(room), processesKey, this.#id, leaseMs - 3 * renewalMs);
    if (!owner) throw new Error("No process can take the room just now.");
    const [id, url] = owner;
    if (id === this.#id) return { lease };
    const watch = this.#peers.get(id) ?? new AbortController();
    setMaxListeners(0, watch.signal);
    this.#peers.set(id, watch);
    return { peer: { url, gone: watch.signal } };
  }

  release(room: string): void {
    // If this fails the room merely stays with this process.
    this.#redis.releaseRoom(roomKey(room), this.#id).catch(() => {});
  }

  /** Takes no more rooms, from the next renewal on. */
  announceLeaving(): void {
    this.#isLeaving = true;
  }

  /** Gives up the lease, and with it every room at once. Calls can still be forwarded until `close`. */
  async leave(): Promise<void> {
    clearInterval(this.#timer);
    await this.#renewal?.catch(() => {});
    this.#lease.end();
    await this.#redis.del(leasePrefix + this.#id).catch(() => {});
  }

  close(): void {
    for (const watch of this.#peers.values()) watch.abort();
    this.#redis.disconnect();
  }

  async #renew({ url, roomCount, checkLease }: Membership): Promise<void> {
    const [sentAt, watched] = [performance.now(), [...this.#peers]];
    const leaving = this.#isLeaving ? 1 : 0;
    const [wasHeld, living] = await this.#redis.renewLease(processesKey, this.#id, leaseMs, url, roomCount(), leaving);
    const remainingMs = leaseMs - marginMs - (performance.now() - sentAt);
    if (!wasHeld || !this.#lease.extend(remainingMs)) {
      this.#lease.end();
      checkLease();
      this.#lease = new TimedLease(remainingMs);
      this.#logger.info({ process: this.#id, url }, "Took a lease");
    }
    for (const [id, watch] of watched.filter(([id]) => !living.includes(id))) {
      this.#peers.delete(id);
      watch.abort();
    }
  }
}

/** Hosted services often forbid CONFIG, and then there is no telling. */
async function syncsLazily(redis: Redis): Promise<boolean> {
  const setting = await redis.config("GET", "appendfsync").catch(() => undefined);
  return Array.isArray(setting) && setting[1] !== "always";
}
