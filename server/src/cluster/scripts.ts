import type { Redis, Result } from "ioredis";

/** A process's lease is this key plus its id: a hash of its `url`, its `rooms`, and whether it is `leaving`. */
export const leasePrefix = "affray:lease:";
export const processesKey = "affray:processes";
export const peerSecretKey = "affray:peer-secret";

/** Gives whether the lease was still held, and every process that holds one. */
const renewLease = `
  local id, lease = ARGV[1], '${leasePrefix}' .. ARGV[1]
  -- PEXPIRE is allowed when Redis is out of memory, so a full store stops play but moves no rooms.
  local wasHeld = redis.call('PEXPIRE', lease, ARGV[2])
  redis.call('HSET', lease, 'url', ARGV[3], 'rooms', ARGV[4], 'leaving', ARGV[5])
  if wasHeld == 0 then redis.call('PEXPIRE', lease, ARGV[2]) end
  redis.call('SADD', KEYS[1], id)
  for _, other in ipairs(redis.call('SMEMBERS', KEYS[1])) do
    if redis.call('EXISTS', '${leasePrefix}' .. other) == 0 then redis.call('SREM', KEYS[1], other) end
  end
  return { wasHeld, redis.call('SMEMBERS', KEYS[1]) }`;

/** Gives the owner's id and URL. A room with no living owner goes to the least loaded process that has just renewed. */
const locateRoom = `
  local room, me, freshTtl = KEYS[1], ARGV[1], tonumber(ARGV[2])
  if redis.call('EXISTS', room) == 0 then return nil end
  local owner = redis.call('HGET', room, 'owner')
  local url = owner and redis.call('HGET', '${leasePrefix}' .. owner, 'url')
  if url then return { owner, url } end
  local best, least
  for _, id in ipairs(redis.call('SMEMBERS', KEYS[2])) do
    local held = redis.call('HMGET', '${leasePrefix}' .. id, 'url', 'rooms', 'leaving')
    if held[3] == '0' and redis.call('PTTL', '${leasePrefix}' .. id) >= freshTtl then
      local load = tonumber(held[2]) - (id == me and 0.5 or 0)
      if not best or load < least then best, least = { id, held[1] }, load end
    end
  end
  if not best then return nil end
  -- As with PEXPIRE above, this lets the writes after it through when Redis is out of memory.
  redis.call('HDEL', room, 'owner')
  redis.call('HSET', room, 'owner', best[1])
  redis.call('HINCRBY', '${leasePrefix}' .. best[1], 'rooms', 1)
  return best`;

const releaseRoom = `
  if redis.call('HGET', KEYS[1], 'owner') == ARGV[1] then redis.call('HDEL', KEYS[1], 'owner') end`;

declare module "ioredis" {
  interface RedisCommander<Context> {
    renewLease(
      processes: string,
      id: string,
      leaseMs: number,
      url: string,
      rooms: number,
      leaving: 0 | 1,
    ): Result<[0 | 1, string[]], Context>;
    locateRoom(
      room: string,
      processes: string,
      id: string,
      freshTtlMs: number,
    ): Result<[string, string] | null, Context>;
    releaseRoom(room: string, id: string): Result<null, Context>;
  }
}

export function defineClusterScripts(redis: Redis): void {
  redis.defineCommand("renewLease", { numberOfKeys: 1, lua: renewLease });
  redis.defineCommand("locateRoom", { numberOfKeys: 2, lua: locateRoom });
  redis.defineCommand("releaseRoom", { numberOfKeys: 1, lua: releaseRoom });
}
