import type { Logger } from "pino";
import type { Config } from "../config.ts";
import { connectToRedis } from "./redis-connection.ts";
import { redisStore } from "./redis-store.ts";
import { openSqliteStore } from "./sqlite-store.ts";
import type { Store } from "./store.ts";

/** The store that the configuration names. */
export async function openStore(
  { redisUrl, dataFolder, storageCaps }: Config,
  logger?: Logger,
  isReadOnly = false,
): Promise<Store> {
  return redisUrl
    ? redisStore(await connectToRedis(redisUrl, logger), storageCaps, logger)
    : openSqliteStore(dataFolder, storageCaps, { logger, isReadOnly });
}
