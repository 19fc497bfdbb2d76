import { setTimeout as sleep } from "node:timers/promises";
import type { IRoomCache, ServerOptions } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { Redis } from "ioredis";
import { tlsFor } from "../store/redis-connection.ts";

// Colyseus lists its processes and rooms in Redis, for its own tools. The lease decides who owns a room, so the listing
// is only a hint. Colyseus waits for some of these writes before it closes a socket and drops the promises of others,
// so with Redis away or full they would hang a room or end the process. Here they neither wait nor fail.

const cleanupMs = 500;

function inBackground(write: Promise<unknown>): Promise<true> {
  write.catch(() => {});
  return Promise.resolve(true);
}

class ListingDriver extends RedisDriver {
  override update(...input: Parameters<RedisDriver["update"]>): Promise<boolean> {
    return inBackground(super.update(...input));
  }

  override persist(room: IRoomCache): Promise<boolean> {
    return inBackground(super.persist(room));
  }

  override remove(roomId: string): Promise<boolean> {
    return inBackground(super.remove(roomId));
  }

  /** It reads before it deletes, and the connection closes next, so it gets a moment. */
  override async cleanup(processId: string): Promise<void> {
    await Promise.race([super.cleanup(processId).catch(() => {}), sleep(cleanupMs, undefined, { ref: false })]);
  }

  /** Colyseus's QUIT would wait for Redis to answer. */
  override async shutdown(): Promise<void> {
    Reflect.get(this, "_client").disconnect();
  }
}

class ListingPresence extends RedisPresence {
  override async subscribe(...input: Parameters<RedisPresence["subscribe"]>): Promise<this> {
    await inBackground(super.subscribe(...input));
    return this;
  }

  override async unsubscribe(...input: Parameters<RedisPresence["unsubscribe"]>): Promise<this> {
    await inBackground(super.unsubscribe(...input));
    return this;
  }

  override async publish(topic: string, data: unknown): Promise<void> {
    await inBackground(super.publish(topic, data));
  }

  override hset(key: string, field: string, value: string): Promise<boolean> {
    return inBackground(super.hset(key, field, value));
  }

  override hdel(key: string, field: string): Promise<boolean> {
    return inBackground(super.hdel(key, field));
  }

  override shutdown(): void {
    for (const client of [this.pub, this.sub]) client.disconnect();
  }
}

/** They bring their own copy of ioredis, so they are handed options and not a client. */
export function redisListing(url: string): Pick<ServerOptions, "presence" | "driver"> {
  const { host, port, username, password, db, family, tls } = new Redis(url, { ...tlsFor(url), lazyConnect: true })
    .options;
  const options = { host, port, username, password, db, family, tls };
  const driver = new ListingDriver(options);
  // Its client has no error listener, and would print a stack trace at every attempt to reconnect.
  Reflect.get(driver, "_client").on("error", () => {});
  return { presence: new ListingPresence(options), driver };
}
