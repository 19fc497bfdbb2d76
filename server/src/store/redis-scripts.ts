import type { Redis, Result } from "ioredis";
import { entriesKey, imagesKey, retryKeysKey, roomKey, roomsKey, totalBytesKey } from "./redis-keys.ts";
import { type Appended, type Full, readBudget, type Written } from "./store.ts";

/** Every script takes these keys, and then the room's id, the epoch and the two storage caps. */
export function keysOf(room: string): string[] {
  return [roomKey(room), entriesKey(room), retryKeysKey(room), imagesKey(room), roomsKey, totalBytesKey];
}

const preamble = `
  local room, entries, keys, images, rooms, total = unpack(KEYS)
  local id, epoch, roomCap, totalCap = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
  local function isStale() return redis.call('HGET', room, 'epoch') ~= epoch end
  local function fullFor(size)
    if tonumber(redis.call('HGET', room, 'bytes') or 0) + size > roomCap then return 'room-full' end
    if tonumber(redis.call('GET', total) or 0) + size > totalCap then return 'store-full' end
  end
  local function grow(size)
    redis.call('HINCRBY', room, 'bytes', size)
    redis.call('INCRBY', total, size)
    return 'stored'
  end
`;

// A script does not roll back, so each makes all its checks before its first write.
// Redis refuses that first write when it is out of memory, and lets the rest through when it is not.
const scripts = {
  createRoom: `
    if redis.call('EXISTS', room) == 1 then return 'exists' end
    local size, entryCount = tonumber(ARGV[5]), tonumber(ARGV[9])
    local full = fullFor(size)
    if full then return full end
    redis.call('HSET', room, 'epoch', 0, 'founding', ARGV[6], 'access', ARGV[7])
    if ARGV[8] ~= '' then redis.call('HSET', room, 'snapshot', ARGV[8], 'snapshotSeq', entryCount) end
    for seq = 1, entryCount do
      redis.call('RPUSH', entries, ARGV[9 + 2 * seq])
      if ARGV[8 + 2 * seq] ~= '' then redis.call('HSET', keys, ARGV[8 + 2 * seq], seq) end
    end
    for index = 10 + 2 * entryCount, #ARGV, 2 do redis.call('HSET', images, ARGV[index], ARGV[index + 1]) end
    redis.call('SADD', rooms, id)
    return grow(size)`,
  openRoom: `
    if redis.call('EXISTS', room) == 0 then return nil end
    -- A write that a full Redis allows, so that a table can still be read, exported and deleted.
    redis.call('PERSIST', room)
    local taken = redis.call('HINCRBY', room, 'epoch', 1)
    local held = redis.call('HMGET', room, 'founding', 'access', 'snapshot', 'snapshotSeq')
    return { taken, held[1], held[2], held[3], redis.call('LRANGE', entries, held[4] or 0, -1) }`,
  appendEntry: `
    local seq, key, document = tonumber(ARGV[5]), ARGV[6], ARGV[7]
    if isStale() or redis.call('LLEN', entries) ~= seq - 1 then return 'stale' end
    if key ~= '' and redis.call('HEXISTS', keys, key) == 1 then return 'repeated-key' end
    local full = fullFor(#document)
    if full then return full end
    redis.call('RPUSH', entries, document)
    if key ~= '' then redis.call('HSET', keys, key, seq) end
    return grow(#document)`,
  findEntry: `
    local seq = redis.call('HGET', keys, ARGV[5])
    return seq and redis.call('LINDEX', entries, seq - 1)`,
  readEntries: `
    local found, size = {}, 0
    for index = tonumber(ARGV[5]), tonumber(ARGV[5]) + tonumber(ARGV[6]) - 1 do
      local document = redis.call('LINDEX', entries, index)
      if not document then break end
      found[#found + 1] = document
      size = size + #document
      if size > ${readBudget} then break end
    end
    return found`,
  saveImage: `
    if isStale() then return 'stale' end
    if redis.call('HEXISTS', images, ARGV[5]) == 1 then return 'stored' end
    local full = fullFor(#ARGV[6])
    if full then return full end
    redis.call('HSET', images, ARGV[5], ARGV[6])
    return grow(#ARGV[6])`,
  saveSnapshot: `
    if isStale() or tonumber(ARGV[5]) > redis.call('LLEN', entries) then return 0 end
    redis.call('HSET', room, 'snapshotSeq', ARGV[5], 'snapshot', ARGV[6])
    return 1`,
  saveAccess: `
    if isStale() then return 0 end
    redis.call('HSET', room, 'access', ARGV[5])
    return 1`,
  removeRoom: `
    if isStale() then return 0 end
    local size = redis.call('HGET', room, 'bytes')
    redis.call('UNLINK', room, entries, keys, images)
    redis.call('SREM', rooms, id)
    redis.call('DECRBY', total, size)
    return 1`,
};

export type ScriptInput = (string | number | Buffer)[];

declare module "ioredis" {
  interface RedisCommander<Context> {
    createRoom(input: ScriptInput): Result<"stored" | "exists" | Full, Context>;
    openRoom(input: ScriptInput): Result<[number, string, string, string | null, string[]] | null, Context>;
    appendEntry(input: ScriptInput): Result<Appended, Context>;
    findEntry(input: ScriptInput): Result<string | null, Context>;
    readEntries(input: ScriptInput): Result<string[], Context>;
    saveImage(input: ScriptInput): Result<Written, Context>;
    saveSnapshot(input: ScriptInput): Result<0 | 1, Context>;
    saveAccess(input: ScriptInput): Result<0 | 1, Context>;
    removeRoom(input: ScriptInput): Result<0 | 1, Context>;
  }
}

export function defineStoreScripts(redis: Redis): void {
  for (const [name, body] of Object.entries(scripts)) {
    redis.defineCommand(name, { numberOfKeys: keysOf("").length, lua: preamble + body });
  }
}
