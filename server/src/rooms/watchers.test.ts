import { rulesets } from "@affray/shared/rulesets/index";
import { randomPreparation, randomProbes } from "@affray/shared/testing/preparations";
import { Protocol } from "@colyseus/core";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { startTestServer } from "../testing/in-process.ts";
import { framesDuring, rawSocket } from "../testing/raw-socket.ts";
import { addOf, connect, granted, newRoom, wholeLog } from "../testing/rooms.ts";
import { Watchers } from "./watchers.ts";

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test("a call counts as watching for 30 seconds, and a connection until it closes", () => {
  vi.useFakeTimers();
  const watchers = new Watchers();
  const changes = [];
  watchers.on("change", () => changes.push(watchers.isWatched));
  watchers.noteCall();
  vi.advanceTimersByTime(29_000);
  expect(changes).toEqual([true]);
  const leave = watchers.add();
  vi.advanceTimersByTime(60_000);
  expect(changes).toEqual([true]);
  leave();
  expect(changes).toEqual([true, false]);
});

async function unload({ id, tokens }) {
  (await server.directory.admit(id, tokens.gm)).room.close();
}

test("making a seat is not watching, and what is withheld stays so when the table is opened again", async () => {
  const room = await newRoom(server.url);
  const ann = await room.seat("Ann");
  await room.play(addOf("guard", [1, 1]), addOf("vampire", [5, 5]));
  await unload(room);
  await room.play({ type: "hide", target: "vampire" });
  const before = await room.gm.state();
  expect(await wholeLog(ann)).toMatchObject([{ seq: 1, changes: [{ id: "guard" }] }]);
  expect(await room.gm.state()).toEqual(before);

  await unload(room);
  await room.play(addOf("lich", [7, 7]), { type: "fog", covered: true }, { type: "undo" }, { type: "undo" });
  expect(await wholeLog(ann)).toHaveLength(1);
  expect((await wholeLog(room.gm)).map(({ seq }) => seq)).toEqual([1, 2, 3, 4, 5, 6, 7]);
});

test("a player who is connected sees each step", async () => {
  const room = await newRoom(server.url);
  const ann = await connect((await room.seat("Ann")).link);
  await room.play(addOf("guard", [1, 1]), { type: "place", target: "guard", at: [2, 2] });
  await expect.poll(() => ann.entries.map(({ type }) => type)).toEqual(["add", "place"]);
});

test("a creature of a sample fight that is hidden before anyone comes is in nobody's opening", async () => {
  const room = await newRoom(server.url, { ruleset: "aggravated", sample: true });
  await room.play({ type: "hide", target: "knuckles" });
  const seen = JSON.stringify([await room.spectator.opening(), await wholeLog(room.spectator)]);
  expect([seen.includes("imani"), seen.includes("knuckles")]).toEqual([true, false]);
});

test("a repeated key shows the others nothing that has been prepared since", async () => {
  const room = await newRoom(server.url);
  const greeting = { type: "chat", text: "Hello", key: "greeting" };
  await room.play(greeting, addOf("vampire", [5, 5]), greeting, { type: "hide", target: "vampire" });
  expect(await wholeLog(room.spectator)).toMatchObject([{ text: "Hello" }]);
});

async function allThatIsSent(ruleset, seed, secretSeed) {
  const room = await newRoom(server.url, { ruleset: ruleset.id });
  const ann = await room.seat("Ann");
  await room.play(...randomPreparation(ruleset, ann.seat, seed, secretSeed));
  const sockets = [await rawSocket(room.spectator), await rawSocket(ann)];
  const states = sockets.map(({ frames }) => frames.find(([code]) => code === Protocol.ROOM_STATE));
  const answers = [];
  const frames = [];
  for (const probe of randomProbes(seed).slice(0, 6))
    frames.push(...(await framesDuring(room, [sockets[1]], async () => answers.push(await ann.command(probe)))));
  const calls = [ann, room.spectator].flatMap((api) => [api.state(), api.walls(), api.opening(), api.wholeLog()]);
  const bytes = [...states, ...frames.flat()].map((frame) => frame.toString("latin1"));
  return JSON.stringify([answers, await Promise.all(calls.map(granted)), bytes])
    .replaceAll(ann.seat, "SEAT")
    .replace(/marker \d+/g, "marker");
}

test.each(rulesets.map((ruleset, seed) => ({ ruleset, seed })))(
  "two $ruleset.id tables that differ only in what ends up hidden or fogged send the same answers and frames",
  async ({ ruleset, seed }) => {
    vi.spyOn(Date, "now").mockReturnValue(Date.now());
    const [one, other] = [await allThatIsSent(ruleset, seed, 10 + seed), await allThatIsSent(ruleset, seed, 20 + seed)];
    expect(one).toContain("guard");
    expect(one).toEqual(other);
  },
);
