import { seededDice } from "@affray/shared/dice/seeded-dice";
import { rulesets } from "@affray/shared/rulesets/index";
import { randomCommand } from "@affray/shared/testing/random-fight";
import { afterAll, beforeAll, expect, test } from "vitest";
import { openSqliteStore } from "../store/sqlite-store.ts";
import { startTestServer } from "../testing/in-process.ts";
import { addOf, connect, granted, newRoom, wholeLog } from "../testing/rooms.ts";
import { scratchFolder } from "../testing/servers.ts";

let server;
let store;
/** Stands between the room and the real store's next append. */
let interception;

beforeAll(async () => {
  store = await openSqliteStore(scratchFolder(), { room: 3e6, total: 1e9 });
  function append(...input) {
    const intercept = interception ?? ((write) => write());
    interception = undefined;
    return intercept(() => store.append(...input));
  }
  server = await startTestServer({ idleMs: 300 }, { store: { ...store, append } });
});
afterAll(() => server.close());

const hit = { type: "damage", target: "a", profile: "5 DR-DMG", key: "k" };
const hpIn = async (api) => (await api.state()).combatants.a.pools.hp.value;

test.each(rulesets)("after a random $name fight, sockets and the reopened room equal the live one", async (ruleset) => {
  const room = await newRoom(server.url, { ruleset: ruleset.id });
  const seats = [await room.seat("Ann"), await room.seat("Bob")];
  const viewers = [room.gm, ...seats, room.spectator];
  const tables = await Promise.all(
    [room.links.gm, ...seats.map(({ link }) => link), room.links.spectator].map((link) => connect(link)),
  );
  const { room: live } = await server.directory.admit(room.id, room.tokens.gm);
  const random = seededDice(11);
  for (let step = 0; step < 350; step++) {
    const { command, seat } = randomCommand(
      live.view({ role: "gm" }),
      ruleset,
      seats.map((each) => each.seat),
      random,
    );
    const answer = await tables[1 + seats.findIndex((each) => each.seat === seat)].send(command);
    expect(answer.error?.message ?? "").not.toContain("made a mistake");
  }

  const everything = () =>
    Promise.all(
      viewers.map(async (api) => ({ view: await api.state(), log: await wholeLog(api), ...(await api.walls()) })),
    );
  const before = await everything();
  for (const [index, table] of tables.entries()) {
    const { view, log, walls } = before[index];
    await expect.poll(() => table.view).toEqual(view);
    await expect
      .poll(() => table.entries.map(({ seq, text }) => [seq, text]))
      .toEqual(log.map(({ text }, at) => [at + 1, text]));
    expect(table.walls).toEqual(new Map(walls.map(({ id, ...wall }) => [id, wall])));
    table.close();
  }

  await expect.poll(() => live.isClosed).toBe(true);
  expect((await store.open(room.id)).snapshot).not.toBeNull();
  const { room: reopened } = await server.directory.admit(room.id, room.tokens.gm);
  expect(reopened.checkpoint).toEqual(live.checkpoint);
  expect(await everything()).toEqual(before);
});

test("nobody hears of an entry before it is stored", async () => {
  const room = await newRoom(server.url);
  await room.play(addOf("a", [0, 0]));
  const table = await connect(room.links.gm);
  const finishWrite = new Promise((arrived) => {
    interception = (write) => new Promise((resolve) => arrived(() => resolve(write())));
  });
  const answer = room.gm.command(hit);
  const finish = await finishWrite;
  // A ping travels the same socket, so once it is back anything sent earlier has come too.
  await new Promise((resolve) => {
    table.on("ping", resolve);
    table.ping([0, 0]);
  });
  expect([await hpIn(room.gm), (await wholeLog(room.gm)).length, table.view.seq, table.entries]).toEqual([
    30,
    1,
    1,
    [],
  ]);
  finish();
  await granted(answer);
  await expect.poll(() => table.view.combatants.a.pools.hp.value).toBe(25);
});

test.each([
  { fate: "never reached the store", intercept: () => Promise.reject(new Error("disk")), hpMeanwhile: 30 },
  {
    fate: "was stored but its answer lost",
    intercept: (write) => write().then(() => Promise.reject(new Error("link"))),
    hpMeanwhile: 25,
  },
])("an append that $fate is settled from the journal, and its retry acts once", async ({ intercept, hpMeanwhile }) => {
  const room = await newRoom(server.url);
  await room.play(addOf("a", [0, 0]));
  const table = await connect(room.links.gm);
  interception = intercept;
  expect((await room.gm.command(hit)).error.code).toBe("unavailable");
  expect(await hpIn(room.gm)).toBe(hpMeanwhile);
  expect((await room.gm.command(hit)).entry.seq).toBe(2);
  expect(await hpIn(room.gm)).toBe(25);
  await expect.poll(() => table.entries.map(({ seq }) => seq)).toEqual([2]);
});

test("a table that has used its storage refuses more by name, and can still be read", async () => {
  const room = await newRoom(server.url);
  const { room: live, digest } = await server.directory.admit(room.id, room.tokens.gm);
  await granted(live.saveImage(digest, { id: "large", bytes: new Uint8Array(3e6 - 4_000) }));
  const { error } = await room.gm.command({ type: "chat", text: "x".repeat(2_000) });
  expect(error).toEqual({ code: "too-large", message: expect.stringContaining("AFFRAY_ROOM_STORAGE_MB") });
  expect((await room.gm.state()).seq).toBe(0);
});
