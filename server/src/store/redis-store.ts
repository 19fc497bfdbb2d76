import { Refused } from "@affray/shared/refusal";
import type { Redis } from "ioredis";
import type { Logger } from "pino";
import { draftsKey, imagesKey, probeKey, roomKey, roomsKey, totalBytesKey } from "./redis-keys.ts";
import { defineStoreScripts, keysOf, type ScriptInput } from "./redis-scripts.ts";
import {
  type Batch,
  draftCaps,
  draftLifeMs,
  type FencingToken,
  leastHeadroom,
  type OpenedRoom,
  type StorageCaps,
  type Store,
  withReserve,
} from "./store.ts";
import { storageRefusals, troubleLog } from "./troubles.ts";

/** The store of a cluster. It takes over the connection. */
export function redisStore(redis: Redis, caps: StorageCaps, logger?: Logger): Store {
  defineStoreScripts(redis);
  const tell = troubleLog(logger);
  /** Whether the append-only file still holds something that has been deleted. */
  let isRewriteOwed = false;

  function inputFor({ room, epoch }: FencingToken, rest: ScriptInput = [], within = caps): ScriptInput {
    return [...keysOf(room), room, epoch, within.room, within.total, ...rest];
  }
  /** For the scripts that no epoch guards. */
  const unfenced = (room: string): FencingToken => ({ room, epoch: -1 });
  const draftInput = (id: string, rest: ScriptInput): ScriptInput =>
    inputFor(unfenced(id), [Date.now() + draftLifeMs, ...rest], draftCaps(caps));
  const bufferOf = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

  /** Redis refuses a script's first write or none, so running out of memory leaves no doubt about the outcome. */
  async function growing<Outcome>(script: Promise<Outcome>): Promise<Outcome> {
    try {
      const outcome = await script;
      if (outcome === "store-full") tell("store-full");
      return outcome;
    } catch (error) {
      if (!String(error).includes("OOM command not allowed")) throw error;
      tell("store-full");
      throw new Refused(storageRefusals["store-full"]);
    }
  }

  async function deleting(script: Promise<0 | 1>): Promise<boolean> {
    const isDone = (await script) === 1;
    isRewriteOwed ||= isDone;
    return isDone;
  }

  async function load(room: string, epochStep: 0 | 1): Promise<OpenedRoom | undefined> {
    const opened = await redis.openRoom(inputFor(unfenced(room), [epochStep]));
    if (!opened) return undefined;
    const [epoch, founding, access, snapshot, tail] = opened;
    return { epoch, founding, access, snapshot, tail };
  }

  function extendDraft(id: string, batch: Batch) {
    if ("image" in batch) return redis.draftImage(draftInput(id, [batch.image.id, bufferOf(batch.image.bytes)]));
    if ("library" in batch) return redis.draftLibrary(draftInput(id, [batch.library]));
    const contents = batch.entries.flatMap(({ key, document }) => [key ?? "", document]);
    return redis.draftEntries(draftInput(id, [batch.entries[0]?.seq ?? 0, ...contents]));
  }

  async function discardDraft(id: string): Promise<void> {
    await redis.discardDraft(inputFor(unfenced(id)));
  }

  return {
    create: ({ id, founding, access }) => growing(redis.createRoom(inputFor(unfenced(id), [founding, access]))),
    beginDraft: (id, { seq, document }) => growing(redis.beginDraft(draftInput(id, [seq, document]))),
    extendDraft: (id, batch) => growing(extendDraft(id, batch)),
    publishDraft: (id, access, { seq, document }) =>
      redis.publishDraft(inputFor(unfenced(id), [access, seq, document])),
    discardDraft,
    listRooms: () => redis.smembers(roomsKey),
    async readRoom(room) {
      const [founding, access] = await redis.hmget(roomKey(room), "founding", "access");
      return founding && access ? { founding, access } : undefined;
    },
    readAccess: async (room) => (await redis.hget(roomKey(room), "access")) ?? undefined,
    readEpochs: (rooms) =>
      Promise.all(rooms.map(async (room) => Number((await redis.hget(roomKey(room), "epoch")) ?? 0))),
    open: (room) => load(room, 1),
    peek: (room) => load(room, 0),
    append: (fencingToken, { seq, key, document }, mayUseReserve) =>
      growing(
        redis.appendEntry(inputFor(fencingToken, [seq, key ?? "", document], mayUseReserve ? withReserve(caps) : caps)),
      ),
    findByKey: async (room, key) => (await redis.findEntry(inputFor(unfenced(room), [key]))) ?? undefined,
    read: (room, after, limit) => redis.readEntries(inputFor(unfenced(room), [after, limit])),
    saveImage: (fencingToken, { id, bytes }) => growing(redis.saveImage(inputFor(fencingToken, [id, bufferOf(bytes)]))),
    readImage: async (room, id) => (await redis.hgetBuffer(imagesKey(room), id)) ?? undefined,
    listImages: async (room) => (await redis.hkeys(imagesKey(room))).sort(),
    saveLibrary: (fencingToken, document) => growing(redis.saveLibrary(inputFor(fencingToken, [document]))),
    readLibrary: async (room) => (await redis.hget(roomKey(room), "library")) ?? undefined,
    saveSnapshot: async (fencingToken, seq, document) =>
      (await redis.saveSnapshot(inputFor(fencingToken, [seq, document]))) === 1,
    async measure(id) {
      const [room, total, sizes] = await redis.measureRoom(inputFor(unfenced(id)));
      return { room, total, images: sizes.map(([id, size]) => ({ id, size })) };
    },
    saveAccess: async (fencingToken, document) =>
      (await growing(redis.saveAccess(inputFor(fencingToken, [document])))) === 1,
    dropEntries: (fencingToken, { seq, document }, keys) =>
      deleting(redis.dropEntries(inputFor(fencingToken, [seq, document, ...keys]))),
    dropImage: (fencingToken, id) => deleting(redis.dropImage(inputFor(fencingToken, [id]))),
    remove: (fencingToken) => deleting(redis.removeRoom(inputFor(fencingToken))),
    async erase() {
      for (const id of await redis.zrangebyscore(draftsKey, 0, Date.now())) await discardDraft(id);
      if (!isRewriteOwed) return;
      isRewriteOwed = false;
      // Redis refuses while an earlier rewrite is under way, and the next sweep asks again.
      await redis.bgrewriteaof().catch(() => {
        isRewriteOwed = true;
      });
    },
    async probe() {
      await redis.incr(probeKey);
      return Number(await redis.get(totalBytesKey)) + leastHeadroom <= caps.total;
    },
    async close() {
      redis.disconnect();
    },
  };
}
