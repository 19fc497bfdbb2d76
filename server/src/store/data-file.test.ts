import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { RoomApi } from "@affray/client/connection/http-api";
import Database from "better-sqlite3";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { addOf, granted, newRoom, wholeLog } from "../testing/rooms.ts";
import { affray, builtCommand, ServerProcess, scratchFolder } from "../testing/servers.ts";
import { openSqliteStore } from "./sqlite-store.ts";

async function startProcess(env) {
  const server = await ServerProcess.start({ env });
  onTestFinished(() => server.stop());
  return server;
}

const fileIn = (folder) => join(folder, "affray.sqlite");
const bytesIn = (folder) => Buffer.concat(readdirSync(folder).map((name) => readFileSync(join(folder, name))));
const chat = (text) => ({ type: "chat", text });

/** Tables whose lines share pages. */
async function chattyRooms(server, words, lines) {
  const rooms = await Promise.all(words.map(() => newRoom(server.url)));
  await Promise.all(
    rooms.map(async (room, index) => {
      await room.seat(`${words[index]} player`);
      for (let line = 0; line < lines; line++)
        await room.play(chat(`${words[index]} `.repeat(5 + ((line * 37) % 190))));
    }),
  );
  return rooms;
}

test("a deleted table leaves nothing readable, and the file shrinks", async () => {
  const server = await startProcess();
  const words = ["Aardvark", "Basilisk", "Chimaera"];
  const rooms = await chattyRooms(server, words, 100);
  const folder = server.env.AFFRAY_DATA;
  for (const [index, room] of rooms.entries()) {
    const before = bytesIn(folder);
    expect(await wholeLog(room.gm)).toHaveLength(100);
    await granted(room.gm.deleteRoom());
    const after = bytesIn(folder);
    expect([before, after].map((bytes) => bytes.includes(words[index]))).toEqual([true, false]);
    expect(after.includes(room.id)).toBe(false);
    expect(after.length).toBeLessThan(before.length - 200_000);
  }
});

test("rooms that share pages in a large file are erased in steps, between other rooms' writes", async () => {
  const folder = scratchFolder();
  const store = await openSqliteStore(folder, { room: 1e8, total: 1e9 });
  onTestFinished(() => store.close());
  const words = ["Aardvark", "Basilisk", "Chimaera", "Direwolf", "Elephant"];
  const tenureOf = (room) => ({ room, epoch: 0 });
  for (const id of ["kept", ...words]) await store.create({ id, founding: "", access: "" });
  await store.saveImage(tenureOf("kept"), { id: "large", bytes: new Uint8Array(40e6) });
  const lengths = new Map();
  function append(room, document) {
    lengths.set(room, (lengths.get(room) ?? 0) + 1);
    return store.append(tenureOf(room), { seq: lengths.get(room), key: null, document });
  }
  const lines = fc.sample(fc.noBias(fc.tuple(fc.constantFrom(...words), fc.integer({ min: 40, max: 290 }))), {
    seed: 1,
    numRuns: 12_000,
  });
  await Promise.all(lines.map(([word, count]) => append(word, `${word} `.repeat(count))));

  for (const word of words) {
    await store.remove(tenureOf(word));
    let [writes, isErased] = [0, false];
    void store.erase().then(() => (isErased = true));
    for (; !isErased; writes++) expect(await append("kept", "x")).toBe("stored");
    expect(writes).toBeGreaterThan(5);
    expect(bytesIn(folder).includes(`${word} ${word}`)).toBe(false);
  }
  // The five rooms held 18 MB, and the one that is kept has grown a little meanwhile.
  expect(statSync(fileIn(folder)).size).toBeLessThan(45e6);
});

test("a file of format 1 loses what was deleted from it earlier, and shrinks from then on", async () => {
  const unpacked = (name) =>
    brotliDecompressSync(readFileSync(join(import.meta.dirname, "fixtures/format-1", `${name}.br`)));
  const folder = scratchFolder();
  writeFileSync(fileIn(folder), unpacked("affray.sqlite"));
  const [earlier, later] = JSON.parse(unpacked("answers.json")).sqlite;
  new Database(fileIn(folder)).exec(`DELETE FROM rooms WHERE id = '${earlier.id}'`).close();
  expect(bytesIn(folder).includes(earlier.id)).toBe(true);
  const server = await startProcess({ AFFRAY_DATA: folder });
  const before = bytesIn(folder);
  await granted(new RoomApi({ origin: server.url, room: later.id, token: later.answers.gm.token }).deleteRoom());
  expect([before.includes(earlier.id), bytesIn(folder).includes(later.id)]).toEqual([false, false]);
  expect(bytesIn(folder).length).toBeLessThan(before.length);
  expect(new Database(fileIn(folder)).pragma("auto_vacuum", { simple: true })).toBe(2);
});

/** A server that can make no file longer than `blocks` of 512 bytes. */
class CrampedServer extends ServerProcess {
  blocks = 1_000;

  async launch() {
    const args = ["-c", `ulimit -f ${this.blocks}; exec "$0" "$1" serve`, process.execPath, this.command];
    this.url = await this.run("sh", args, this.env, /(?<=is ready: )http:\/\/[^/\s]+/);
    this.env.PORT = new URL(this.url).port;
  }
}

test("with the disk full, commands are refused for good, and tables are read and exported, after a restart too", async () => {
  const server = new CrampedServer(builtCommand, {
    PORT: "0",
    AFFRAY_DATA: scratchFolder(),
    AFFRAY_RATE_LIMITS: "off",
  });
  await server.launch();
  onTestFinished(() => server.stop());
  const room = await newRoom(server.url);
  await room.play(addOf("a", [0, 0]));
  let [lines, error] = [0, undefined];
  for (; !error; lines++) ({ error } = await room.gm.command(chat("x".repeat(2_000))));
  expect(error).toEqual({ code: "too-large", message: expect.stringContaining("disk is full") });
  expect((await room.gm.command(chat("x".repeat(2_000)))).error).toEqual(error);
  expect(server.output.match(/The disk is full/g)).toHaveLength(1);

  for (const [signal, blocks] of [
    ["SIGKILL", 1_000],
    ["SIGTERM", 1_000],
    ["SIGKILL", 0],
  ]) {
    server.blocks = blocks;
    await server.restart(signal);
    expect(await wholeLog(room.gm)).toHaveLength(lines);
    expect((await room.spectator.state()).combatants).toHaveProperty("a");
    expect((await granted(room.gm.exportTable())).size).toBeGreaterThan(1_000);
  }
  server.blocks = 100_000;
  await server.restart();
  expect((await room.gm.command(chat("Room again"))).entry.seq).toBe(lines + 1);
});

test.each([
  { where: "early", fill: 0xab, page: (pages) => pages.slice(10, 12) },
  { where: "late", fill: 0, page: (pages) => pages.slice(-12, -10) },
])(
  "with two $where pages damaged, the other tables are saved, and that one is named and can be deleted",
  async (damage) => {
    const server = await startProcess();
    const folder = server.env.AFFRAY_DATA;
    const [[whole], [hurt], [after]] = [
      await chattyRooms(server, ["Aardvark"], 5),
      await chattyRooms(server, ["Basilisk"], 150),
      await chattyRooms(server, ["Chimaera"], 20),
    ];
    await server.stop("SIGTERM");
    const bytes = readFileSync(fileIn(folder));
    const pages = Array.from({ length: bytes.length / 4_096 }, (_, page) =>
      bytes.subarray(page * 4_096, (page + 1) * 4_096),
    );
    const holdsOnlyIts = (page) => page.includes("Basilisk Basilisk") && !page.includes("Chimaera");
    for (const page of damage.page(pages.filter(holdsOnlyIts))) page.fill(damage.fill);
    writeFileSync(fileIn(folder), bytes);

    const file = join(scratchFolder(), "all.affray");
    const named = `affray: Not saved, being damaged in the data file: ${hurt.id}\n`;
    expect(await affray(server, "backup", file)).toEqual({ code: 1, said: `Backed up 2 tables to ${file}\n${named}` });
    expect((await affray(server, "backup", file, "--overwrite")).said).toContain(`${file}.incomplete`);
    expect(await affray({ env: { AFFRAY_DATA: scratchFolder() } }, "restore", file)).toEqual({
      code: 0,
      said: "Restored 2 tables.\n",
    });

    await server.launch();
    expect((await hurt.gm.exportTable()).error).toEqual({
      code: "conflict",
      message: expect.stringContaining("damaged"),
    });
    expect((await hurt.spectator.deleteRoom()).error).toBeDefined();
    expect(await hurt.gm.deleteRoom()).toEqual({ id: hurt.id });
    expect((await hurt.gm.state()).error.code).toBe("unauthorized");
    await whole.play(chat("Still here"));
    expect(await affray(server, "delete", after.id)).toEqual({ code: 0, said: `Deleted ${after.id}.\n` });
    expect(await affray(server, "backup", file, "--overwrite")).toEqual({
      code: 0,
      said: `Backed up 1 table to ${file}\n`,
    });
  },
);

test("a file that is no database, or cannot be written, is named with the cause", async () => {
  const [noise, locked] = [scratchFolder(), scratchFolder()];
  writeFileSync(fileIn(noise), Buffer.alloc(8_192, "noise"));
  await (await openSqliteStore(locked, { room: 1, total: 1 })).close();
  // The superuser may write to any file, but SQLite also honours this byte of the header.
  writeFileSync(fileIn(locked), readFileSync(fileIn(locked)).fill(3, 18, 19));
  for (const [folder, cause] of [
    [noise, "is damaged"],
    [locked, "is read-only"],
  ]) {
    const { code, said } = await affray({ env: { AFFRAY_DATA: folder } }, "relink", "any");
    expect([code, said]).toEqual([1, expect.stringContaining(`affray: ${fileIn(folder)} ${cause}`)]);
  }
});
