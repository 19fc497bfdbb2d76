import { importTable, RoomApi } from "@affray/client/connection/http-api";
import { RoomStorage } from "@affray/client/connection/room-storage";
import { afterAll, beforeAll, expect, test } from "vitest";
import { addOf, connect, granted, newRoom } from "../testing/rooms.ts";
import { ServerProcess } from "../testing/servers.ts";

let server;
beforeAll(async () => {
  server = await ServerProcess.start();
});
afterAll(() => server.stop());

const shot = { type: "attack", actor: "b", weapon: "w", target: "a", key: "shot" };
const block = { type: "respond", actor: "a", use: true, key: "block" };
const stateOf = (api) => granted(api.state());

/** A table that waits for Ann's shield, with the damage that has been rolled against it. */
async function waitingTable() {
  const room = await newRoom(server.url);
  const ann = await room.seat("Ann");
  const abilities = [{ id: "x", name: "Shield", when: "damaged", do: [{ reduce: 5 }] }];
  const weapons = [{ id: "w", name: "Cannon", profile: "10d1000 DR-DMG", range: 10 }];
  const asked = await room.play(
    addOf("a", [0, 0], { sheet: { hp: 20_000, chp: 5 }, controller: ann.seat, abilities }),
    addOf("b", [3, 0], { sheet: { hp: 30, chp: 5, hitOn: 1 }, weapons }),
    { type: "start", order: ["b", "a"] },
    shot,
  );
  const [{ text }] = Object.values((await stateOf(ann)).prompts);
  return { room, ann, asked, left: 20_000 + 5 - Number(/deal (\d+)/.exec(text)[1]) };
}

async function expectToGoOn(responder, gm, left) {
  await granted(responder.command(block));
  expect((await stateOf(gm)).combatants.a.pools.hp.value).toBe(left);
  await granted(gm.command({ type: "undo" }));
  const { prompts, combatants } = await stateOf(gm);
  expect([prompts, combatants.a.pools.hp.value]).toEqual([{}, 20_000]);
}

test("a prompt outlasts a restart with its dice, and repeats of either command do nothing", async () => {
  const { room, ann, asked, left } = await waitingTable();
  const before = await stateOf(ann);
  await server.restart();
  expect((await connect(ann.link)).view).toEqual(before);
  expect(await room.play(shot)).toEqual(asked);
  await expectToGoOn(ann, room.gm, left);
  expect((await granted(ann.command(block))).entry.type).toBe("attack");
  expect(await room.play(shot)).toEqual(asked);
  expect((await room.play({ type: "undo" })).text).toContain("The fight begins");
});

test("a prompt outlasts an export and an import, and the dropping of history", async () => {
  const { room, ann, left } = await waitingTable();
  async function copy() {
    const { id, tokens } = await granted(importTable(server.url, await granted(room.gm.exportTable())));
    return new RoomApi({ origin: server.url, room: id, token: tokens.gm });
  }
  const whole = await copy();
  await granted(new RoomStorage(room.gm).dropHistory());
  for (const gm of [whole, await copy()]) await expectToGoOn(gm, gm, left);
  await expectToGoOn(ann, room.gm, left);
});

test("the GM answers for a seat that has been removed", async () => {
  const { room, ann, left } = await waitingTable();
  await granted(room.gm.removeSeat(ann.seat));
  await expectToGoOn(room.gm, room.gm, left);
});
