import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { importTable, RoomApi } from "@affray/client/connection/http-api";
import { RoomStorage } from "@affray/client/connection/room-storage";
import sharp from "sharp";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { randomRoom } from "../testing/random-room.ts";
import { RedisProcess } from "../testing/redis.ts";
import { addOf, connect, granted, newRoom, wholeLog } from "../testing/rooms.ts";
import { ServerProcess } from "../testing/servers.ts";
import { fileOf, filesOf } from "../testing/uploads.ts";

const chat = (text, more) => ({ type: "chat", text, ...more });
const everything = async (api) => [await api.state(), await api.walls(), await api.opening(), await wholeLog(api)];
const noise = { width: 300, height: 300, channels: 3, noise: { type: "gaussian", mean: 128, sigma: 60 } };

async function addMap(room, scene) {
  await room.play({ type: "addScene", id: scene, name: scene });
  await granted(filesOf(room.gm).importMap(fileOf(await sharp({ create: noise }).png().toBuffer()), { scene }));
  return (await room.gm.state()).scenes[scene].image.id;
}

/** Gives the refusal of the shortest line. */
async function fill(api) {
  let error;
  for (const length of [2_000, 1]) {
    do ({ error } = await api.command(chat("x".repeat(length))));
    while (!error);
  }
  return error;
}

/** A time after every entry so far, and before every later one. */
async function nextMoment() {
  const moment = Date.now() + 1;
  await expect.poll(Date.now, { interval: 1 }).toBeGreaterThan(moment);
  return moment;
}

describe.each(["SQLite", "Redis"])("on %s", (kind) => {
  let redis;
  let server;
  beforeAll(async () => {
    redis = kind === "Redis" ? await RedisProcess.start({ rdbcompression: "no" }) : undefined;
    const env = { REDIS_URL: redis?.url, AFFRAY_ROOM_STORAGE_MB: "1", AFFRAY_STORAGE_MB: "3" };
    server = await ServerProcess.start({ env });
  });
  afterAll(() => Promise.all([server.stop(), redis?.stop()]));

  function isOnDisk(text) {
    const folder = redis?.settings.dir ?? server.env.AFFRAY_DATA;
    const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
    return files.some(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(text));
  }

  async function copyOf(room) {
    const { id, tokens } = await granted(importTable(server.url, await granted(room.gm.exportTable())));
    const [gm, spectator] = [tokens.gm, tokens.spectator].map(
      (token) => new RoomApi({ origin: server.url, room: id, token }),
    );
    return { gm, spectator };
  }

  test("a table is warned, fills up, still removes and undoes, moves, and is freed", async () => {
    const room = await newRoom(server.url);
    const storage = new RoomStorage(room.gm);
    const ann = await room.seat("Ann");
    await room.play(addOf("a", [0, 0], { controller: ann.seat }), addOf("b", [1, 1]));
    const [kept, unused] = [await addMap(room, "cave"), await addMap(room, "crypt")];
    expect(await storage.read()).toMatchObject({ limit: 2 ** 20, isNearlyFull: false, unusedImages: { count: 0 } });
    expect((await new RoomStorage(ann).dropHistory()).error.code).toBe("forbidden");

    expect(await fill(ann)).toEqual({ code: "too-large", message: expect.stringContaining("under Storage") });
    await room.play({ type: "remove", target: "b" }, { type: "undo" }, { type: "removeScene", scene: "crypt" });
    await granted(room.gm.removeSeat(ann.seat));
    const { a, b } = (await room.spectator.state()).combatants;
    expect([a.controller, b.name]).toEqual([undefined, "b"]);
    expect((await room.gm.command(addOf("c", [2, 2]))).error.code).toBe("too-large");
    const full = await storage.read();
    expect(full).toMatchObject({ isNearlyFull: true, unusedImages: { count: 1 } });
    expect(full.used).toBeGreaterThan(full.limit);
    const copy = await copyOf(room);
    expect(await everything(copy.gm)).toEqual(await everything(room.gm));
    await granted(copy.gm.deleteRoom());

    expect(await storage.dropUnusedImages()).toMatchObject({ used: full.used - full.unusedImages.bytes });
    expect((await filesOf(room.gm).image(unused)).error.code).toBe("not-found");
    await granted(filesOf(room.gm).image(kept));
    const freed = await storage.dropHistory();
    expect(freed).toMatchObject({ historySince: null, isNearlyFull: false });
    expect(freed.used - freed.images).toBeLessThan(10_000);
    await room.play(addOf("c", [2, 2]));
    await granted(room.gm.deleteRoom());
  });

  test("dropped history leaves each viewer its own view at the cut and its log after it", async () => {
    const room = await randomRoom(server.url, "crimson-blues", 60);
    const viewers = [room.gm, room.spectator, ...room.players];
    await room.play({ type: "editScene", width: 30, height: 30 }, chat("Words to forget"), addOf("early", [20, 20]));
    const atCut = await Promise.all(viewers.map(async (api) => [await api.state(), (await api.walls()).walls]));
    const cut = await nextMoment();
    await room.play(chat("Kept"), chat("Kept too"), addOf("spy", [21, 21], { hidden: true }), addOf("late", [22, 22]));
    const logs = await Promise.all(viewers.map((api) => wholeLog(api)));
    expect(isOnDisk("Words to forget")).toBe(true);

    await granted(new RoomStorage(room.gm).dropHistory(cut));
    await expect.poll(() => isOnDisk("Words to forget")).toBe(false);
    for (const _ of ["as it is", "reopened"]) {
      for (const [index, api] of viewers.entries()) {
        const [[view, walls], withoutNext] = [atCut[index], ({ next: _, ...entry }) => entry];
        expect(await api.opening()).toMatchObject({ view, walls });
        expect((await wholeLog(api)).map(withoutNext)).toEqual(logs[index].slice(view.seq).map(withoutNext));
        expect((await api.log(view.seq + 1, 1)).entries.map(({ seq }) => seq)).toEqual([view.seq + 2]);
      }
      await server.restart("SIGTERM");
    }

    const file = gunzipSync(await (await room.gm.exportTable()).arrayBuffer());
    expect(file.includes("Words to forget")).toBe(false);
    const copy = await copyOf(room);
    for (const viewer of ["gm", "spectator"])
      expect(await everything(copy[viewer])).toEqual(await everything(room[viewer]));
    for (const { gm } of [room, copy]) {
      await granted(gm.command({ type: "undo" }));
      expect((await gm.command({ type: "undo" })).entry.next.undo).toBeNull();
      expect((await gm.command({ type: "undo" })).error.message).toBe("There is nothing to undo.");
      await granted(gm.command({ type: "redo" }));
      expect(Object.keys((await gm.state()).combatants)).toEqual(expect.arrayContaining(["early", "spy"]));
    }
  });

  test("a cut in the middle of unwatched preparation shows the others none of it", async () => {
    const room = await newRoom(server.url);
    await room.play(addOf("vampire", [3, 3]));
    await granted(new RoomStorage(room.gm).dropHistory());
    expect((await room.gm.command({ type: "undo" })).error.message).toBe("There is nothing to undo.");
    await room.play({ type: "hide", target: "vampire" }, addOf("guard", [4, 4]));
    for (const { spectator } of [await copyOf(room), room]) {
      const seen = JSON.stringify(await everything(spectator));
      expect([seen.includes("guard"), seen.includes("vampire")]).toEqual([true, false]);
    }
  });

  test("a full store refuses at once and for good, and tells its operator once", async () => {
    const room = await newRoom(server.url);
    const table = await connect(room.links.gm);
    const first = await granted(table.send(chat("In time", { key: "k" })));
    const hogs = [];
    do hogs.push(await newRoom(server.url));
    while (!(await fill(hogs.at(-1).gm)).message.includes("AFFRAY_STORAGE_MB"));

    expect((await table.send(chat("Too late"))).error).toEqual({
      code: "too-large",
      message: expect.stringContaining("AFFRAY_STORAGE_MB"),
    });
    expect((await room.gm.command(chat("In time", { key: "k" }))).entry.seq).toBe(first.seq);
    expect((await new RoomStorage(room.gm).read()).isNearlyFull).toBe(true);
    await granted(hogs[0].gm.deleteRoom());
    await granted(table.send(chat("Later")));
    expect((await wholeLog(room.gm)).map(({ text }) => text).join()).toMatch(/^[^,]*In time,[^,]*Later$/);
    expect(server.output.match(/The store is full/g)).toHaveLength(1);
  });
});
