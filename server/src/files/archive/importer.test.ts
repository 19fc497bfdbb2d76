import { connect } from "node:net";
import { gunzipSync } from "node:zlib";
import { importTable, RoomApi } from "@affray/client/connection/http-api";
import { RoomFiles } from "@affray/client/connection/room-files";
import { limits } from "@affray/shared/limits";
import { rulesets } from "@affray/shared/rulesets/index";
import sharp from "sharp";
import { afterAll, beforeAll, expect, test } from "vitest";
import { digestOf } from "../../rooms/access.ts";
import { linesIn, sealed } from "../../testing/archives.ts";
import { startTestServer } from "../../testing/in-process.ts";
import { randomRoom } from "../../testing/random-room.ts";
import { addOf, granted, newRoom, wholeLog } from "../../testing/rooms.ts";
import { ServerProcess } from "../../testing/servers.ts";

const homebrew = { ...rulesets[0], id: "homebrew" };
let home;
let away;
beforeAll(async () => {
  [home, away] = await Promise.all([startTestServer({}, { rulesets: [...rulesets, homebrew] }), ServerProcess.start()]);
});
afterAll(() => Promise.all([home.close(), away.stop()]));

const bytesOf = async (room) => Buffer.from(await (await granted(room.gm.exportTable())).arrayBuffer());
const importOn = ({ url }, bytes) => importTable(url, new Blob([bytes]));
const everything = async (api) => [await api.state(), await api.walls(), await api.opening(), await wholeLog(api)];

test.each(rulesets.map(({ id }) => id))(
  "a table of %s moves to another server, with its logs and its undo",
  async (game) => {
    const room = await randomRoom(home.url, game, 90);
    await room.play({ type: "settings", name: "Last \u2028 words" });
    const { id, tokens } = await granted(importOn(away, await bytesOf(room)));
    const apiFor = (token) => new RoomApi({ origin: away.url, room: id, token });
    const gm = apiFor(tokens.gm);
    expect(await everything(gm)).toEqual(await everything(room.gm));
    expect(await everything(apiFor(tokens.spectator))).toEqual(await everything(room.spectator));

    const [ann] = room.players;
    expect((await gm.attendance()).seats.map(({ name }) => name)).toEqual(["Ann", "Bob"]);
    expect(await apiFor(ann.token).state()).toMatchObject({ error: { code: "unauthorized" } });
    const { token } = await granted(gm.replaceSeatLink(ann.seat));
    expect(await everything(apiFor(token))).toEqual(await everything(ann));

    for (const type of ["undo", "undo", "undo", "redo"]) {
      const [here, there] = await Promise.all([room.gm, gm].map((api) => granted(api.command({ type }))));
      expect({ ...there.entry, time: 0 }).toEqual({ ...here.entry, time: 0 });
    }
  },
);

test("its images come along, and one that is no image is refused", async () => {
  const room = await newRoom(home.url);
  const noise = { width: 700, height: 700, channels: 3, noise: { type: "gaussian", mean: 128, sigma: 60 } };
  const png = await sharp({ create: noise }).png().toBuffer();
  await granted(new RoomFiles(room.gm).importMap(new Blob([png])));
  const bytes = await bytesOf(room);
  const { id, tokens } = await granted(importOn(away, bytes));
  const { image } = (await room.gm.state()).scenes.main;
  const [here, there] = await Promise.all(
    [room.gm, new RoomApi({ origin: away.url, room: id, token: tokens.gm })].map(async (api) =>
      Buffer.from(await (await granted(new RoomFiles(api).image(image.id))).arrayBuffer()),
    ),
  );
  expect(there.equals(here)).toBe(true);
  const lines = linesIn(bytes);
  expect(lines.filter((line) => line.image)).toHaveLength(2);
  const { error } = await importOn(away, await sealed(lines.toSpliced(-2, 1)));
  expect(error.message).toBe(`The file is damaged: the image ${image.id} cannot be read.`);
});

test("only the GM exports, and the file holds no token and no digest", async () => {
  const room = await newRoom(home.url, { sample: true });
  const ann = await room.seat("Ann");
  await granted(ann.command({ type: "chat", text: "Hello" }));
  const text = gunzipSync(await bytesOf(room)).toString();
  for (const token of [...Object.values(room.tokens), ann.token]) {
    expect(text).not.toContain(token);
    expect(text).not.toContain(digestOf(token));
  }
  for (const api of [ann, room.spectator])
    expect(await api.exportTable()).toMatchObject({ error: { code: "forbidden" } });
});

test("a game added from outside is checked too, and needs a server that has it", async () => {
  const room = await newRoom(home.url, { ruleset: "homebrew" });
  await room.play(addOf("fox", [1, 1]));
  const bytes = await bytesOf(room);
  expect(await importOn(home, bytes)).toHaveProperty("links.gm");
  expect((await importOn(away, bytes)).error.message).toContain('plays "homebrew", which this server does not have');
  const lines = linesIn(bytes);
  lines[1].entry.changes[0].after.sheet.hp = "many";
  expect((await importOn(home, await sealed(lines))).error.message).toContain('"sheet.hp" must be a number');
});

test("a file that is damaged at its very end leaves nothing behind", async () => {
  const bytes = await bytesOf(await randomRoom(home.url, "wawn", 20));
  const before = await home.store.listRooms();
  expect(await importOn(home, bytes.subarray(0, -3))).toEqual({
    error: { code: "invalid", message: "The file is damaged: it is cut short." },
  });
  expect(await home.store.listRooms()).toEqual(before);
});

test("a body of another type is told what to send", async () => {
  const response = await fetch(`${home.url}/api/imports`, { method: "POST", body: new URLSearchParams({ file: "x" }) });
  expect([response.status, (await response.json()).error.message]).toEqual([
    400,
    expect.stringContaining("application/gzip"),
  ]);
});

/** Sends all of a file but its last bytes, and holds the connection open. */
function beginImport(bytes) {
  const socket = connect(home.port, "127.0.0.1").resume();
  const headers = `Host: localhost\r\nContent-Type: application/gzip\r\nContent-Length: ${bytes.length}`;
  socket.write(`POST /api/imports HTTP/1.1\r\n${headers}\r\n\r\n`);
  socket.write(bytes.subarray(0, -4));
  return socket;
}

test("a table exists for nobody until its whole file has passed, and a sender that hangs up leaves nothing", async () => {
  const bytes = await bytesOf(await randomRoom(home.url, "wawn", 20));
  const stored = async () => (await home.store.measure("none")).total;
  const [rooms, total] = [await home.store.listRooms(), await stored()];
  const sockets = Array.from({ length: limits.importsAtOnce }, () => beginImport(bytes));
  await expect.poll(stored, { timeout: 20_000 }).toBeGreaterThan(total);
  expect((await importOn(home, bytes)).error.message).toContain("busy with other imports");
  expect(await home.store.listRooms()).toEqual(rooms);
  for (const socket of sockets) socket.destroy();
  await expect.poll(async () => (await importOn(home, "Not gzip")).error.message).toContain("not a file that Affray");
  await expect.poll(stored, { timeout: 20_000 }).toBe(total);
});

test("closed invitations stay closed", async () => {
  const room = await newRoom(home.url);
  await granted(room.gm.setInvitations(false));
  const { id, tokens } = await granted(importOn(away, await bytesOf(room)));
  const invited = new RoomApi({ origin: away.url, room: id, token: tokens.invite });
  expect((await invited.createSeat("Eve")).error.message).toContain("closed invitations");
});

test("a file whose entries repeat a key is refused", async () => {
  const room = await newRoom(home.url);
  await room.play({ type: "chat", text: "One", key: "a" }, { type: "chat", text: "Two", key: "b" });
  const lines = linesIn(await bytesOf(room));
  lines[2].entry.command.key = "a";
  expect((await importOn(home, await sealed(lines))).error.message).toContain("repeats a key");
});

test("importing counts as making a table", async () => {
  const server = await ServerProcess.start({ env: { AFFRAY_RATE_LIMITS: "on" } });
  const codes = new Set();
  const isLimited = async () => {
    for (let made = 0; made < limits.roomsPerMinute; made++) await newRoom(server.url).catch(() => {});
    return codes.add((await importOn(server, Buffer.from("x"))).error.code).has("rate-limited");
  };
  await expect
    .poll(isLimited)
    .toBe(true)
    .finally(() => server.stop());
});
