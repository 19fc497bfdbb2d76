import type { Redis } from "ioredis";
import { imagesKey, probeKey, roomKey, roomsKey, totalBytesKey } from "./redis-keys.ts";
import { defineStoreScripts, keysOf, type ScriptInput } from "./redis-scripts.ts";
import { type Full, leastHeadroom, type StorageCaps, type Store, sizeOf, type Tenure } from "./store.ts";

/** Redis refuses a script's first write or none, so this outcome is not in doubt, and the room can stay open. */
function whenOutOfMemory(error: Error): Full {
  if (error.message.includes("OOM command not allowed")) return "store-full";
  throw error;
}

/** The store of a cluster. It takes over the connection. */
export function redisStore(redis: Redis, caps: StorageCaps): Store {
  defineStoreScripts(redis);

  function inputFor({ room, epoch }: Tenure, rest: ScriptInput = []): ScriptInput {
    return [...keysOf(room), room, epoch, caps.room, caps.total, ...rest];
  }
  /** For the scripts that no epoch guards. */
  const anyTenure = (room: string): Tenure => ({ room, epoch: -1 });
  const bufferOf = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

  return {
    create(room) {
      const { id, founding, access, snapshot = "", entries = [], images = [] } = room;
      const contents = [
        ...entries.flatMap(({ key, document }) => [key ?? "", document]),
        ...images.flatMap((image) => [image.id, bufferOf(image.bytes)]),
      ];
      return redis
        .createRoom(inputFor(anyTenure(id), [sizeOf(room), founding, access, snapshot, entries.length, ...contents]))
        .catch(whenOutOfMemory);
    },
    listRooms: () => redis.smembers(roomsKey),
    async readRoom(room) {
      const [founding, access] = await redis.hmget(roomKey(room), "founding", "access");
      return founding && access ? { founding, access } : undefined;
    },
    readAccess: async (room) => (await redis.hget(roomKey(room), "access")) ?? undefined,
    readEpochs: (rooms) =>
      Promise.all(rooms.map(async (room) => Number((await redis.hget(roomKey(room), "epoch")) ?? 0))),
    async open(room) {
      const opened = await redis.openRoom(inputFor(anyTenure(room)));
      if (!opened) return undefined;
      const [epoch, founding, access, snapshot, tail] = opened;
      return { epoch, founding, access, snapshot, tail };
    },
    append: (tenure, { seq, key, document }) =>
      redis.appendEntry(inputFor(tenure, [seq, key ?? "", document])).catch(whenOutOfMemory),
    findByKey: async (room, key) => (await redis.findEntry(inputFor(anyTenure(room), [key]))) ?? undefined,
    read: (room, after, limit) => redis.readEntries(inputFor(anyTenure(room), [after, limit])),
    saveImage: (tenure, { id, bytes }) =>
      redis.saveImage(inputFor(tenure, [id, bufferOf(bytes)])).catch(whenOutOfMemory),
    readImage: async (room, id) => (await redis.hgetBuffer(imagesKey(room), id)) ?? undefined,
    listImages: async (room) => (await redis.hkeys(imagesKey(room))).sort(),
    saveSnapshot: async (tenure, seq, document) => (await redis.saveSnapshot(inputFor(tenure, [seq, document]))) === 1,
    saveAccess: async (tenure, document) => (await redis.saveAccess(inputFor(tenure, [document]))) === 1,
    remove: async (tenure) => (await redis.removeRoom(inputFor(tenure))) === 1,
    async probe() {
      await redis.incr(probeKey);
      return Number(await redis.get(totalBytesKey)) + leastHeadroom <= caps.total;
    },
    async close() {
      redis.disconnect();
    },
  };
}
