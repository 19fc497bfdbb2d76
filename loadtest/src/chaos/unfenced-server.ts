// A server whose store takes any append, as if it were the only writer. It shows that the checks can fail.
import { configWith } from "@affray/server/cli/subcommand";
import { startServer } from "@affray/server/server";
import { connectToRedis } from "@affray/server/store/redis-connection";
import { entriesKey, retryKeysKey } from "@affray/server/store/redis-keys";
import { redisStore } from "@affray/server/store/redis-store";
import type { Store } from "@affray/server/store/store";

const config = configWith({});
const redis = await connectToRedis(config.redisUrl ?? "");
const fenced = redisStore(redis, config.storageCaps);
/** It still refuses a repeated key, so it is right for as long as a room has one writer. */
const usedKeys = new Map<string, Set<string>>();

const store: Store = {
  ...fenced,
  async open(room) {
    usedKeys.set(room, new Set(await redis.hkeys(retryKeysKey(room))));
    return fenced.open(room);
  },
  async append({ room }, { seq, key, document }) {
    if (key !== null && usedKeys.get(room)?.has(key)) return "repeated-key";
    const write = redis.multi().rpush(entriesKey(room), document);
    if (key !== null) write.hset(retryKeysKey(room), key, seq);
    await write.exec();
    if (key !== null) usedKeys.get(room)?.add(key);
    return "stored";
  },
};

const server = await startServer(config, { store });
console.log(`Affray is ready: ${server.url}`);
process.once("SIGTERM", () => void server.close().then(() => process.exit()));
