import type { Redis, Result } from "ioredis";
import {
  draftKey,
  draftsKey,
  entriesKey,
  imagesKey,
  retryKeysKey,
  roomKey,
  roomsKey,
  totalBytesKey,
} from "./redis-keys.ts";
import { type Appended, type Full, readBudget, type Written } from "./store.ts";

/** Every script takes these keys, and then the room's id, the epoch and the two storage caps. */
export function keysOf(room: string): string[] {
  const own = [roomKey, draftKey, entriesKey, retryKeysKey, imagesKey].map((keyOf) => keyOf(room));
  return [...own, roomsKey, draftsKey, totalBytesKey];
}

// `holder` is the hash of a room or of a draft.
const preamble = `
  local room, draft, entries, keys, images, rooms, drafts, total = unpack(KEYS)
  local id, epoch, roomCap, totalCap = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
  local function isStale() return redis.call('HGET', room, 'epoch') ~= epoch end
  local function numberIn(holder, field) return tonumber(redis.call('HGET', holder, field) or 0) end
  local function lastSeqOf(holder) return numberIn(holder, 'dropped') + redis.call('LLEN', entries) end
  local function fullFor(holder, size)
    if numberIn(holder, 'bytes') + size > roomCap then return 'room-full' end
    if tonumber(redis.call('GET', total) or 0) + size > totalCap then return 'store-full' end
  end
  local function grow(holder, size)
    redis.call('HINCRBY', holder, 'bytes', size)
    redis.call('INCRBY', total, size)
    return 'stored'
  end
  local function addEntry(holder, seq, key, document)
    if key ~= '' and redis.call('HEXISTS', keys, key) == 1 then return 'repeated-key' end
    local full = fullFor(holder, #document)
    if full then return full end
    redis.call('RPUSH', entries, document)
    if key ~= '' then redis.call('HSET', keys, key, seq) end
    return grow(holder, #document)
  end
  local function addImage(holder, image, bytes)
    if redis.call('HEXISTS', images, image) == 1 then return 'stored' end
    local full = fullFor(holder, #bytes)
    if full then return full end
    redis.call('HSET', images, image, bytes)
    return grow(holder, #bytes)
  end
  local function replaceLibrary(holder, document)
    local more = #document - redis.call('HSTRLEN', holder, 'library')
    local full = more > 0 and fullFor(holder, more)
    if full then return full end
    redis.call('HSET', holder, 'library', document)
    return grow(holder, more)
  end
  local function delete(holder)
    local size = numberIn(holder, 'bytes')
    redis.call('UNLINK', holder, entries, keys, images)
    redis.call('SREM', rooms, id)
    redis.call('ZREM', drafts, id)
    redis.call('DECRBY', total, size)
  end
`;

// A script does not roll back, so each makes all its checks before its first write.
// Redis refuses that first write when it is out of memory, unless it frees some, and lets the rest through.
const scripts = {
  createRoom: `
    if redis.call('EXISTS', room, draft) > 0 then return 'exists' end
    local full = fullFor(room, #ARGV[5])
    if full then return full end
    redis.call('HSET', room, 'epoch', 0, 'founding', ARGV[5], 'access', ARGV[6])
    redis.call('SADD', rooms, id)
    return grow(room, #ARGV[5])`,
  beginDraft: `
    if redis.call('EXISTS', room) == 1 then return 'exists' end
    if redis.call('EXISTS', draft) == 1 then delete(draft) end
    local full = fullFor(draft, #ARGV[7])
    if full then return full end
    redis.call('HSET', draft, 'epoch', 0, 'dropped', ARGV[6], 'founding', ARGV[7])
    redis.call('ZADD', drafts, ARGV[5], id)
    return grow(draft, #ARGV[7])`,
  draftEntries: `
    local seq = lastSeqOf(draft) + 1
    if redis.call('EXISTS', draft) == 0 or seq ~= tonumber(ARGV[6]) then return 'stale' end
    redis.call('ZADD', drafts, ARGV[5], id)
    for index = 7, #ARGV, 2 do
      local added = addEntry(draft, seq, ARGV[index], ARGV[index + 1])
      if added ~= 'stored' then return added end
      seq = seq + 1
    end
    return 'stored'`,
  draftImage: `
    if redis.call('EXISTS', draft) == 0 then return 'stale' end
    redis.call('ZADD', drafts, ARGV[5], id)
    return addImage(draft, ARGV[6], ARGV[7])`,
  draftLibrary: `
    if redis.call('EXISTS', draft) == 0 then return 'stale' end
    redis.call('ZADD', drafts, ARGV[5], id)
    return replaceLibrary(draft, ARGV[6])`,
  publishDraft: `
    if redis.call('EXISTS', draft) == 0 or lastSeqOf(draft) ~= tonumber(ARGV[6]) then return 'stale' end
    redis.call('RENAME', draft, room)
    redis.call('HSET', room, 'access', ARGV[5], 'snapshotSeq', ARGV[6], 'snapshot', ARGV[7])
    redis.call('ZREM', drafts, id)
    redis.call('SADD', rooms, id)
    return 'stored'`,
  discardDraft: `
    if redis.call('EXISTS', draft) == 1 then delete(draft) end`,
  openRoom: `
    if redis.call('EXISTS', room) == 0 then return nil end
    -- A write that a full Redis allows, so that a table can still be read, exported and deleted.
    redis.call('PERSIST', room)
    local taken = redis.call('HINCRBY', room, 'epoch', ARGV[5])
    local held = redis.call('HMGET', room, 'founding', 'access', 'snapshot')
    local skipped = math.max(0, numberIn(room, 'snapshotSeq') - numberIn(room, 'dropped'))
    return { taken, held[1], held[2], held[3], redis.call('LRANGE', entries, skipped, -1) }`,
  appendEntry: `
    if isStale() or lastSeqOf(room) ~= ARGV[5] - 1 then return 'stale' end
    return addEntry(room, ARGV[5], ARGV[6], ARGV[7])`,
  findEntry: `
    local seq = redis.call('HGET', keys, ARGV[5])
    return seq and redis.call('LINDEX', entries, seq - 1 - numberIn(room, 'dropped'))`,
  // Each LRANGE walks the list from one end, so they are few; and entries can be very large, so they are short.
  readEntries: `
    local first, limit = ARGV[5] - numberIn(room, 'dropped'), tonumber(ARGV[6])
    local found, size = {}, 0
    while first >= 0 and #found < limit do
      local from = first + #found
      local run = redis.call('LRANGE', entries, from, from + math.min(#found + 1, 64, limit - #found) - 1)
      if #run == 0 then break end
      for _, document in ipairs(run) do
        found[#found + 1] = document
        size = size + #document
        if size > ${readBudget} then return found end
      end
    end
    return found`,
  saveImage: `
    if isStale() then return 'stale' end
    return addImage(room, ARGV[5], ARGV[6])`,
  saveLibrary: `
    if isStale() then return 'stale' end
    return replaceLibrary(room, ARGV[5])`,
  measureRoom: `
    local sizes = {}
    for index, image in ipairs(redis.call('HKEYS', images)) do
      sizes[index] = { image, redis.call('HSTRLEN', images, image) }
    end
    return { numberIn(room, 'bytes'), tonumber(redis.call('GET', total) or 0), sizes }`,
  saveSnapshot: `
    if isStale() or tonumber(ARGV[5]) > lastSeqOf(room) then return 0 end
    redis.call('HSET', room, 'snapshotSeq', ARGV[5], 'snapshot', ARGV[6])
    return 1`,
  saveAccess: `
    if isStale() then return 0 end
    redis.call('HSET', room, 'access', ARGV[5])
    return 1`,
  dropEntries: `
    if isStale() then return 0 end
    local count = ARGV[5] - numberIn(room, 'dropped')
    local size = #ARGV[6] - redis.call('HSTRLEN', room, 'founding')
    for _, document in ipairs(redis.call('LPOP', entries, count)) do size = size - #document end
    for index = 7, #ARGV do redis.call('HDEL', keys, ARGV[index]) end
    if numberIn(room, 'snapshotSeq') <= tonumber(ARGV[5]) then redis.call('HDEL', room, 'snapshot', 'snapshotSeq') end
    redis.call('HSET', room, 'dropped', ARGV[5], 'founding', ARGV[6])
    grow(room, size)
    return 1`,
  dropImage: `
    if isStale() then return 0 end
    local size = redis.call('HSTRLEN', images, ARGV[5])
    redis.call('HDEL', images, ARGV[5])
    grow(room, 0 - size)
    return 1`,
  removeRoom: `
    if isStale() then return 0 end
    delete(room)
    return 1`,
};

export type ScriptInput = (string | number | Buffer)[];

declare module "ioredis" {
  interface RedisCommander<Context> {
    createRoom(input: ScriptInput): Result<"stored" | "exists" | Full, Context>;
    beginDraft(input: ScriptInput): Result<"stored" | "exists" | Full, Context>;
    draftEntries(input: ScriptInput): Result<Appended, Context>;
    draftImage(input: ScriptInput): Result<Written, Context>;
    draftLibrary(input: ScriptInput): Result<Written, Context>;
    publishDraft(input: ScriptInput): Result<"stored" | "stale", Context>;
    discardDraft(input: ScriptInput): Result<null, Context>;
    openRoom(input: ScriptInput): Result<[number, string, string, string | null, string[]] | null, Context>;
    appendEntry(input: ScriptInput): Result<Appended, Context>;
    findEntry(input: ScriptInput): Result<string | null, Context>;
    readEntries(input: ScriptInput): Result<string[], Context>;
    saveImage(input: ScriptInput): Result<Written, Context>;
    saveLibrary(input: ScriptInput): Result<Written, Context>;
    measureRoom(input: ScriptInput): Result<[number, number, [string, number][]], Context>;
    saveSnapshot(input: ScriptInput): Result<0 | 1, Context>;
    saveAccess(input: ScriptInput): Result<0 | 1, Context>;
    dropEntries(input: ScriptInput): Result<0 | 1, Context>;
    dropImage(input: ScriptInput): Result<0 | 1, Context>;
    removeRoom(input: ScriptInput): Result<0 | 1, Context>;
  }
}

export function defineStoreScripts(redis: Redis): void {
  for (const [name, body] of Object.entries(scripts)) {
    redis.defineCommand(name, { numberOfKeys: keysOf("").length, lua: preamble + body });
  }
}
