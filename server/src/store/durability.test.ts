import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { RoomApi } from "@affray/client/connection/http-api";
import { parseLink } from "@affray/shared/protocol/links";
import { expect, onTestFinished, test } from "vitest";
import { addOf, connect, granted, newRoom, wholeLog } from "../testing/rooms.ts";
import { builtCommand, ServerProcess } from "../testing/servers.ts";

async function startProcess(env) {
  const server = await ServerProcess.start({ env });
  onTestFinished(() => server.stop());
  return server;
}

const hit = (key) => ({ type: "damage", target: "a", profile: "1d6 DR-DMG", key });
const hpIn = async (api) => (await api.state()).combatants.a.pools.hp.value;

test("after kill -9 the same links open the same fight, with its undo and its keys", async () => {
  const server = await startProcess();
  const room = await newRoom(server.url);
  const ann = await room.seat("Ann");
  await room.play(addOf("a", [0, 0], { controller: ann.seat }), addOf("spy", [5, 5], { hidden: true }), {
    type: "start",
  });
  const first = await room.gm.command(hit("k"));
  const viewers = [room.gm, ann, room.spectator];
  const everything = () => Promise.all(viewers.map(async (api) => [await api.state(), await wholeLog(api)]));
  const before = await everything();

  await server.restart("SIGKILL");
  expect(await everything()).toEqual(before);
  expect(await room.gm.command(hit("k"))).toEqual(first);
  await room.play({ type: "undo" });
  expect(await hpIn(ann)).toBe(30);

  await server.restart("SIGKILL");
  expect(await room.gm.command(hit("k"))).toEqual(first);
  expect(await hpIn(ann)).toBe(30);
  await room.play({ type: "redo" });
  expect((await ann.state()).combatants).toEqual(before[1][0].combatants);
});

test.each(["SIGKILL", "SIGTERM"])("commands in flight at a %s each act once", async (signal) => {
  const server = await startProcess();
  const room = await newRoom(server.url);
  await room.play(addOf("a", [0, 0], { sheet: { hp: 1000, chp: 5 } }));
  const table = await connect(room.links.gm);
  const answers = Array.from({ length: 200 }, () => table.send({ type: "damage", target: "a", profile: "1 DR-DMG" }));
  await answers[20];
  await server.restart(signal);
  const seqs = Array.from({ length: 200 }, (_, index) => index + 2);
  expect((await Promise.all(answers)).map(({ seq }) => seq)).toEqual(seqs);
  expect(await hpIn(room.gm)).toBe(800);
  await expect.poll(() => table.entries.map(({ seq }) => seq)).toEqual(seqs);
});

test("two servers on one SQLite folder keep one true journal", async () => {
  const first = await startProcess();
  const second = await startProcess({ AFFRAY_DATA: first.env.AFFRAY_DATA });
  const room = await newRoom(first.url);
  await room.play(addOf("a", [0, 0], { sheet: { hp: 1000, chp: 5 } }));
  const apis = [room.gm, new RoomApi({ origin: second.url, room: room.id, token: room.tokens.gm })];
  await Promise.all(
    apis.map(async (api, side) => {
      for (let index = 0; index < 25; index++) {
        const command = { type: "damage", target: "a", profile: "1 DR-DMG", key: `${side}-${index}` };
        await expect.poll(async () => (await api.command(command)).error, { interval: 3 + 4 * side }).toBeUndefined();
      }
    }),
  );
  for (const api of apis) expect([await hpIn(api), (await wholeLog(api)).length]).toEqual([950, 51]);
});

test("no token is stored or logged", async () => {
  const server = await startProcess({ AFFRAY_LOG: "debug" });
  const room = await newRoom(server.url);
  const ann = await room.seat("Ann");
  await granted((await connect(ann.link)).send({ type: "chat", text: "A line to find" }));
  await granted(room.gm.sharing());
  await server.stop();
  const folder = server.env.AFFRAY_DATA;
  const kept = readdirSync(folder)
    .map((file) => readFileSync(join(folder, file), "latin1"))
    .join("");
  expect(kept).toContain("A line to find");
  expect(server.output).toContain(room.id);
  for (const token of [...Object.values(room.tokens), ann.token]) expect(kept + server.output).not.toContain(token);
});

test("the operator gives a GM a new link while the server runs", async () => {
  const server = await startProcess();
  const room = await newRoom(server.url);
  const ann = await room.seat("Ann");
  const thief = await connect(room.links.gm);
  const { stdout } = await promisify(execFile)(process.execPath, [builtCommand, "relink", room.id], {
    env: server.env,
  });
  expect((await room.gm.state()).error.code).toBe("unauthorized");
  await expect.poll(() => thief.status).toBe("ended");
  await granted(new RoomApi(parseLink(stdout)).command(addOf("a", [0, 0], { controller: ann.seat })));
  expect(await hpIn(ann)).toBe(30);
});
