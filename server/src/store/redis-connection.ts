import { isIP } from "node:net";
import { Redis, type RedisOptions } from "ioredis";
import type { Logger } from "pino";

/** What this Redis must do for no acknowledged command to be lost, by the fields of INFO. */
const requirements = [
  {
    field: "maxmemory_policy",
    wanted: "noeviction",
    fault: (found: string) =>
      `may evict Affray's keys (maxmemory-policy is ${found}). Set "maxmemory-policy noeviction".`,
  },
  {
    field: "aof_enabled",
    wanted: "1",
    fault: () => 'does not keep every write on disk (appendonly is no). Set "appendonly yes" and "appendfsync always".',
  },
  {
    field: "cluster_enabled",
    wanted: "0",
    fault: () => 'is part of a Redis Cluster, and Affray needs a single primary. Set "cluster-enabled no".',
  },
];

/** Node sends no server name by itself, and a hosted Redis is often found by it. An address may not be one. */
export function tlsFor(url: string): Pick<RedisOptions, "tls"> {
  const { protocol, hostname } = new URL(url);
  return protocol === "rediss:" && !isIP(hostname.replace(/^\[|]$/g, "")) ? { tls: { servername: hostname } } : {};
}

/** A call fails rather than waits, and is never sent twice: its caller must know that the outcome is in doubt. */
export async function connectToRedis(url: string, logger?: Logger): Promise<Redis> {
  const redis = new Redis(url, {
    ...tlsFor(url),
    lazyConnect: true,
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: false,
    maxRetriesPerRequest: 0,
    socketTimeout: 5_000,
    retryStrategy: () => 100 + Math.random() * 200,
  });
  let lastError: Error | undefined;
  redis.on("error", (error: Error) => {
    if (error.message !== lastError?.message) logger?.warn({ reason: error.message }, "Redis is not answering");
    lastError = error;
  });
  redis.on("ready", () => {
    lastError = undefined;
  });
  // The URL may hold a password, so messages name only the host.
  const name = `Redis at ${redis.options.host}:${redis.options.port}`;
  try {
    await redis.connect().catch((error: Error) => {
      throw new Error(`${name} cannot be used: ${(lastError ?? error).message}`);
    });
    const info = await redis.info();
    for (const { field, wanted, fault } of requirements) {
      const found = new RegExp(`^${field}:(\\S+)`, "m").exec(info)?.[1] ?? "unknown";
      if (found !== wanted) throw new Error(`${name} ${fault(found)}`);
    }
    return redis;
  } catch (error) {
    redis.disconnect();
    throw error;
  }
}
