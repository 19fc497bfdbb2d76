import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { RoomApi } from "@affray/client/connection/http-api";
import { RoomLibrary } from "@affray/client/connection/room-library";
import { libraryFileOf } from "@affray/shared/forms/library";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { randomRoom } from "../testing/random-room.ts";
import { RedisProcess } from "../testing/redis.ts";
import { connect, granted, newRoom, wholeLog } from "../testing/rooms.ts";
import { affray, ServerProcess, scratchFolder } from "../testing/servers.ts";
import { fileOf } from "../testing/uploads.ts";

async function emptyServer(env) {
  const server = await ServerProcess.start({ env });
  onTestFinished(() => server.stop());
  return server;
}

const folder = scratchFolder();
const file = join(folder, "all.affray");
let source;
let fought;
let busy;
const on = (server, room, { token }) => new RoomApi({ origin: server.url, room: room.id, token });

beforeAll(async () => {
  source = await ServerProcess.start();
  fought = await randomRoom(source.url, "vitality", 80);
  busy = await newRoom(source.url);
  await granted(new RoomLibrary(fought.gm).add(fileOf(libraryFileOf("vitality", { weapons: [{ name: "Axe" }] }))));
});
afterAll(() => source.stop());

test("a backup is taken during play, disturbs nobody, and is private", async () => {
  const table = await connect(busy.links.gm);
  const statuses = [];
  table.on("status", (status) => statuses.push(status));
  let result;
  void affray(source, "backup", file).then((finished) => {
    result = finished;
  });
  for (let line = 0; !result && line < 20_000; line++)
    await granted(table.send({ type: "chat", text: `Line ${line}` }));
  await expect.poll(() => result).toEqual({ code: 0, said: `Backed up 2 tables to ${file}\n` });
  expect(statuses).toEqual([]);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readdirSync(folder)).toEqual(["all.affray"]);
  expect(await affray(source, "backup", file)).toEqual({ code: 1, said: expect.stringContaining("--overwrite") });
});

test("restoring into Redis moves the server, and the same links and keys work", async () => {
  const redis = await RedisProcess.start();
  onTestFinished(() => redis.stop());
  const target = await emptyServer({ REDIS_URL: redis.url });
  expect(await affray(target, "restore", file)).toEqual({ code: 0, said: "Restored 2 tables.\n" });
  for (const api of [fought.gm, fought.spectator, ...fought.players]) {
    expect(await on(target, fought, api).state()).toEqual(await api.state());
    expect(await wholeLog(on(target, fought, api))).toEqual(await wholeLog(api));
  }
  expect((await new RoomLibrary(on(target, fought, fought.gm)).read()).weapons).toEqual([{ name: "Axe" }]);
  const step = fought.answers.findIndex(({ answer }) => answer.entry?.by?.seat === null);
  const { command, answer } = fought.answers[step];
  expect(await on(target, fought, fought.gm).command({ ...command, key: `key-${step}` })).toEqual(answer);
  const partOfBusy = await wholeLog(on(target, busy, busy.gm));
  expect(partOfBusy).toEqual((await wholeLog(busy.gm)).slice(0, partOfBusy.length));
});

test("restore never overwrites a table, and takes nothing from a damaged file", async () => {
  const target = await emptyServer();
  const cut = join(scratchFolder(), "cut.affray");
  writeFileSync(cut, readFileSync(file).subarray(0, -20));
  expect(await affray(target, "restore", cut)).toEqual({
    code: 1,
    said: "affray: The file is damaged: it is cut short.\n",
  });
  expect(await on(target, fought, fought.gm).state()).toMatchObject({ error: { code: "unauthorized" } });

  await affray(target, "restore", file);
  await granted(on(target, busy, busy.gm).deleteRoom());
  const { entry } = await granted(on(target, fought, fought.gm).command({ type: "chat", text: "Since the backup" }));
  expect(await affray(target, "restore", file)).toEqual({
    code: 1,
    said: expect.stringContaining("Nothing was restored"),
  });
  expect(await affray(target, "restore", file, "--skip-existing")).toEqual({
    code: 0,
    said: `Left ${fought.id} as it is.\nRestored 1 table.\n`,
  });
  expect((await wholeLog(on(target, fought, fought.gm))).at(-1)).toEqual(entry);
});
