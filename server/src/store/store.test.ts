import { once } from "node:events";
import { join } from "node:path";
import { createServer } from "node:tls";
import Database from "better-sqlite3";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { redisListing } from "../cluster/listing.ts";
import { RedisProcess } from "../testing/redis.ts";
import { scratchFolder } from "../testing/servers.ts";
import { openStore } from "./open-store.ts";
import { draftsKey } from "./redis-keys.ts";
import { draftLifeMs, leastHeadroom, readBudget } from "./store.ts";

let redis;
beforeAll(async () => {
  redis = await RedisProcess.start({ databases: 100 });
});
afterAll(() => redis.stop());

let databases = 0;
const places = {
  SQLite: () => ({ dataFolder: scratchFolder() }),
  Redis: () => ({ redisUrl: `${redis.url}/${databases++}` }),
};

const entry = (seq, key = null, document = `entry ${seq} é🎲`) => ({ seq, key, document });
const founded = { founding: "founding", access: "access" };

describe.each(Object.keys(places))("the %s store", (kind) => {
  async function storeAt(place = places[kind](), storageCaps = { room: 1e8, total: 1e9 }) {
    const store = await openStore({ ...place, storageCaps });
    onTestFinished(() => store.close());
    return store;
  }

  async function fencingTokenIn(store, room = "r") {
    await store.create({ id: room, ...founded });
    return { room, epoch: (await store.open(room)).epoch };
  }

  test("an unknown room has nothing", async () => {
    const store = await storeAt();
    const found = await Promise.all([
      store.open("r"),
      store.readRoom("r"),
      store.readAccess("r"),
      store.findByKey("r", "k"),
      store.readImage("r", "i"),
    ]);
    expect(found).toEqual(Array(5).fill(undefined));
    expect([await store.read("r", 0, 5), await store.listRooms(), await store.readEpochs(["r"])]).toEqual([
      [],
      [],
      [0],
    ]);
    expect(await store.append({ room: "r", epoch: 1 }, entry(1))).toBe("stale");
  });

  test("a peek gives what opening would, and leaves the writer writing", async () => {
    const store = await storeAt();
    expect(await store.peek("r")).toBeUndefined();
    const fencingToken = await fencingTokenIn(store);
    await store.append(fencingToken, entry(1));
    expect(await store.peek("r")).toMatchObject({ ...founded, tail: [entry(1).document] });
    expect(await store.append(fencingToken, entry(2))).toBe("stored");
  });

  test("a library is replaced whole, counts towards the caps, is no image, and goes with its room", async () => {
    const store = await storeAt(undefined, { room: 100, total: 1e9 });
    const fencingToken = await fencingTokenIn(store);
    expect(await store.readLibrary("r")).toBeUndefined();
    expect(await store.saveLibrary(fencingToken, "x".repeat(90))).toBe("stored");
    expect(await store.saveLibrary(fencingToken, "x".repeat(93))).toBe("room-full");
    expect(await store.saveLibrary({ room: "r", epoch: 0 }, "old")).toBe("stale");
    expect(await store.saveLibrary(fencingToken, "é🎲")).toBe("stored");
    expect([await store.readLibrary("r"), await store.readImage("r", "")]).toEqual(["é🎲", undefined]);
    expect(await store.measure("r")).toEqual({ room: 14, total: 14, images: [] });

    await store.beginDraft("d", { seq: 0, document: "" });
    expect(await store.extendDraft("d", { library: "brought" })).toBe("stored");
    await store.publishDraft("d", "access", { seq: 0, document: "at 0" });
    await store.remove(fencingToken);
    await store.erase();
    expect([await store.readLibrary("r"), await store.readLibrary("d")]).toEqual([undefined, "brought"]);
    expect((await store.measure("d")).total).toBe(7);
  });

  test("another connection opens the snapshot and the entries after it", async () => {
    const place = places[kind]();
    const store = await storeAt(place);
    const fencingToken = await fencingTokenIn(store);
    for (const seq of [1, 2, 3]) expect(await store.append(fencingToken, entry(seq))).toBe("stored");
    expect(await store.saveSnapshot(fencingToken, 2, "at 2")).toBe(true);
    expect(await store.saveSnapshot(fencingToken, 4, "from the future")).toBe(false);
    expect(await store.saveAccess(fencingToken, "changed")).toBe(true);
    expect(await (await storeAt(place)).open("r")).toEqual({
      epoch: 2,
      founding: "founding",
      access: "changed",
      snapshot: "at 2",
      tail: [entry(3).document],
    });
  });

  test("a stale writer is refused everything", async () => {
    const store = await storeAt();
    const stale = await fencingTokenIn(store);
    await store.open("r");
    expect(await store.append(stale, entry(1))).toBe("stale");
    expect(await store.saveImage(stale, { id: "i", bytes: Uint8Array.of(1) })).toBe("stale");
    expect([
      await store.saveSnapshot(stale, 0, "s"),
      await store.saveAccess(stale, "a"),
      await store.remove(stale),
    ]).toEqual([false, false, false]);
    expect(await store.open("r")).toEqual({ epoch: 3, ...founded, snapshot: null, tail: [] });
    expect(await store.readEpochs(["none", "r"])).toEqual([0, 3]);
  });

  test("only the next seq is taken, and only once", async () => {
    const store = await storeAt();
    const fencingToken = await fencingTokenIn(store);
    const outcomes = await Promise.all([2, 1, 1, 2].map((seq) => store.append(fencingToken, entry(seq))));
    expect(outcomes).toEqual(["stale", "stored", "stale", "stored"]);
  });

  test("a key finds its entry, and is taken once in each room", async () => {
    const store = await storeAt();
    const [fencingToken, other] = [await fencingTokenIn(store), await fencingTokenIn(store, "other")];
    await store.append(fencingToken, entry(1, "k"));
    expect(await store.append(fencingToken, entry(2, "k"))).toBe("repeated-key");
    expect(await store.append(other, entry(1, "k", "elsewhere"))).toBe("stored");
    expect(await store.findByKey("r", "k")).toBe(entry(1).document);
    expect(await store.read("r", 0, 10)).toHaveLength(1);
  });

  test("a read gives a range, and stops early when it is large", async () => {
    const store = await storeAt();
    const fencingToken = await fencingTokenIn(store);
    for (const seq of [1, 2, 3, 4, 5])
      await store.append(fencingToken, entry(seq, null, seq === 4 ? "x".repeat(readBudget + 1) : `${seq}`));
    expect(await store.read("r", 1, 2)).toEqual(["2", "3"]);
    expect(await store.read("r", 2, 9)).toHaveLength(2);
    expect(await store.read("r", 4, 9)).toEqual(["5"]);
  });

  const bytes = Uint8Array.of(0, 255, 128, 10);
  const at = (seq) => ({ seq, document: `at ${seq}` });

  test("a draft exists for nobody until it is published, and never replaces a room", async () => {
    const store = await storeAt();
    expect(await store.beginDraft("r", { seq: 7, document: "founding" })).toBe("stored");
    expect(await store.extendDraft("r", { entries: [entry(1)] })).toBe("stale");
    expect(await store.extendDraft("r", { entries: [entry(8), entry(9, "k")] })).toBe("stored");
    expect(await store.extendDraft("r", { image: { id: "i", bytes } })).toBe("stored");
    await store.erase();
    const traces = [store.listRooms(), store.readEpochs(["r"]), store.readAccess("r"), store.open("r")];
    expect(await Promise.all(traces)).toEqual([[], [0], undefined, undefined]);

    expect(await store.publishDraft("r", "access", at(8))).toBe("stale");
    expect(await store.publishDraft("r", "access", at(9))).toBe("stored");
    expect(await store.create({ id: "r", founding: "other", access: "other" })).toBe("exists");
    expect(await store.beginDraft("r", at(0))).toBe("exists");
    await store.discardDraft("r");
    await store.erase();
    expect(await store.open("r")).toEqual({ epoch: 1, ...founded, snapshot: "at 9", tail: [] });
    expect(await store.append({ room: "r", epoch: 1 }, entry(10, "k"))).toBe("repeated-key");
    expect(await store.read("r", 7, 5)).toEqual([entry(8).document, entry(9).document]);
    expect([...(await store.readImage("r", "i"))]).toEqual([...bytes]);
    expect([await store.listRooms(), await store.listImages("r")]).toEqual([["r"], ["i"]]);
  });

  test("a draft that was cut off gives way to a new one, and is erased once its time is up", async () => {
    const place = places[kind]();
    const store = await storeAt(place);
    for (const _ of ["first", "again"]) {
      expect(await store.beginDraft("r", at(0))).toBe("stored");
      expect(await store.extendDraft("r", { entries: [entry(1, "k", "123456")] })).toBe("stored");
      expect((await store.measure("r")).total).toBe(10);
    }
    if (place.redisUrl)
      await redis.call("EVAL", `redis.call("SELECT", ${databases - 1}) redis.call("ZADD", "${draftsKey}", 1, "r")`, 0);
    else
      new Database(join(place.dataFolder, "affray.sqlite"))
        .exec(`UPDATE rooms SET epoch = epoch + ${draftLifeMs}`)
        .close();
    await store.erase();
    expect(await store.measure("r")).toEqual({ room: 0, total: 0, images: [] });
    expect(await store.extendDraft("r", { entries: [entry(2)] })).toBe("stale");
  });

  test("dropping entries and images keeps the numbering and the counts", async () => {
    const store = await storeAt();
    const [fencingToken, other] = [await fencingTokenIn(store), await fencingTokenIn(store, "other")];
    await store.append(other, entry(1, null, "12"));
    for (const seq of [1, 2, 3, 4]) await store.append(fencingToken, entry(seq, `k${seq}`, `entry ${seq}`));
    await store.saveImage(fencingToken, { id: "i", bytes });
    await store.saveSnapshot(fencingToken, 3, "snapshot");
    expect(await store.measure("r")).toEqual({ room: 40, total: 50, images: [{ id: "i", size: 4 }] });

    expect(await store.dropEntries(fencingToken, at(2), ["k1", "k2"])).toBe(true);
    expect([await store.read("r", 1, 9), await store.read("r", 2, 9)]).toEqual([[], ["entry 3", "entry 4"]]);
    expect([await store.findByKey("r", "k2"), await store.findByKey("r", "k3")]).toEqual([undefined, "entry 3"]);
    expect(await store.open("r")).toMatchObject({ founding: "at 2", snapshot: "snapshot", tail: ["entry 4"] });
    expect([await store.dropEntries(fencingToken, at(4), []), await store.dropImage(fencingToken, "i")]).toEqual([
      false,
      false,
    ]);

    fencingToken.epoch++;
    expect([
      await store.dropEntries(fencingToken, at(4), ["k3", "k4"]),
      await store.dropImage(fencingToken, "i"),
    ]).toEqual([true, true]);
    expect(await store.measure("r")).toEqual({ room: 4, total: 14, images: [] });
    expect([await store.append(fencingToken, entry(1)), await store.append(fencingToken, entry(5, "k1", "5"))]).toEqual(
      ["stale", "stored"],
    );
    expect(await store.open("r")).toMatchObject({ founding: "at 4", snapshot: null, tail: ["5"] });
    expect(await store.measure("r")).toMatchObject({ room: 5, total: 15 });
  });

  test("the reserve is half the cap again, for a room and for the store", async () => {
    const store = await storeAt(undefined, { room: 108, total: 108 });
    const fencingToken = await fencingTokenIn(store);
    const append = (seq, size, mayUseReserve) =>
      store.append(fencingToken, entry(seq, null, "x".repeat(size)), mayUseReserve);
    expect([await append(1, 100), await append(2, 1)]).toEqual(["stored", "room-full"]);
    expect([await append(2, 55, true), await append(2, 54, true)]).toEqual(["room-full", "stored"]);
  });

  test("the caps hold for a room and for all rooms, and removing a room gives its space back", async () => {
    const room = 2 * leastHeadroom;
    const store = await storeAt(undefined, { room, total: room * 1.25 });
    const [first, second] = [await fencingTokenIn(store), await fencingTokenIn(store, "second")];
    const image = (id, share) => ({ id, bytes: new Uint8Array(Math.floor(room * share)) });
    expect(await store.saveImage(first, image("a", 0.9))).toBe("stored");
    expect(await store.saveImage(first, image("a", 0.9))).toBe("stored");
    expect(await store.append(first, entry(1, null, "x".repeat(room / 4)))).toBe("room-full");
    expect(await store.saveImage(second, image("b", 0.5))).toBe("store-full");
    expect(await store.create({ id: "third", ...founded, founding: "x".repeat(room / 2) })).toBe("store-full");
    expect(await store.probe()).toBe(false);

    expect(await store.remove(first)).toBe(true);
    await store.erase();
    expect([await store.listRooms(), await store.listImages("r"), await store.probe()]).toEqual([["second"], [], true]);
    expect(await store.saveImage(second, image("b", 0.5))).toBe("stored");
  });

  test.each(["first", "second"])(
    "entries count towards the caps to the byte, when the %s room is removed too",
    async (gone) => {
      const held = Buffer.byteLength(founded.founding);
      const store = await storeAt(undefined, { room: held + 100, total: 2 * held + 150 });
      const fencingTokens = {
        first: await fencingTokenIn(store, "first"),
        second: await fencingTokenIn(store, "second"),
      };
      await store.append(fencingTokens.first, entry(1, "k", "é".repeat(20)));
      const append = (room, seq, bytes, key = null) =>
        store.append(fencingTokens[room], entry(seq, key, "x".repeat(bytes)));
      expect([await append("first", 2, 61), await append("first", 2, 35)]).toEqual(["room-full", "stored"]);
      expect([await append("second", 1, 76), await append("second", 1, 75)]).toEqual(["store-full", "stored"]);
      expect([await append("first", 3, 1), await append("first", 3, 1, "k")]).toEqual(["store-full", "repeated-key"]);

      await store.remove(fencingTokens[gone]);
      await store.erase();
      fencingTokens.third = await fencingTokenIn(store, "third");
      expect([await append("third", 1, 76), await append("third", 1, 75)]).toEqual(["store-full", "stored"]);
    },
  );
});

test.each([
  { settings: { "maxmemory-policy": "allkeys-lru" }, names: /maxmemory-policy is allkeys-lru/ },
  { settings: { "maxmemory-policy": "volatile-ttl" }, names: /maxmemory-policy is volatile-ttl/ },
  { settings: { appendonly: "no" }, names: /appendonly is no/ },
  { settings: { requirepass: "right" }, names: /cannot be used: WRONGPASS/ },
])("a Redis with $settings is refused, with the cause and without the password", async ({ settings, names }) => {
  const unfit = await RedisProcess.start(settings);
  onTestFinished(() => unfit.stop());
  const redisUrl = settings.requirepass ? unfit.url.replace("//", "//:mistyped@") : unfit.url;
  const error = await openStore({ redisUrl }).catch((thrown) => thrown);
  expect(error.message).toMatch(names);
  expect(error.message).not.toContain("mistyped");
});

test("every connection to a rediss:// address sends the server's name", async () => {
  const names = [];
  const server = createServer({
    SNICallback(name, answer) {
      names.push(name);
      answer(new Error("No certificate"));
    },
  }).listen(0, "localhost");
  await once(server, "listening");
  onTestFinished(() => server.close());
  const redisUrl = `rediss://localhost:${server.address().port}`;
  await expect(openStore({ redisUrl })).rejects.toThrow("cannot be used");
  expect(names.splice(0)).toContain("localhost");
  const { driver, presence } = redisListing(redisUrl);
  await expect.poll(() => names.length).toBeGreaterThanOrEqual(3);
  await Promise.all([driver.shutdown(), presence.shutdown()]);
});
