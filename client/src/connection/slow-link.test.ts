import { startTestServer } from "@affray/server/testing/in-process";
import { connect, granted, newRoom } from "@affray/server/testing/rooms";
import { slowLink } from "@affray/server/testing/slow-link";
import { seededDice } from "@affray/shared/dice/seeded-dice";
import { afterAll, beforeAll, expect, test } from "vitest";
import { RoomFiles } from "./room-files.ts";

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

/** Off the grid and scattered, so that they compress as badly as walls can. */
function importWalls(room, count) {
  const dice = seededDice(count);
  const walls = Array.from({ length: count }, () => {
    const [x, y] = [dice.roll(98_000) / 1_000, dice.roll(98_000) / 1_000];
    return [
      { x, y },
      { x: x + 0.5 + dice.roll(999) / 1_000, y: y + dice.roll(999) / 1_000 },
    ];
  });
  const file = new Blob([JSON.stringify({ resolution: { map_size: { x: 100, y: 100 } }, line_of_sight: walls })]);
  return granted(new RoomFiles(room.gm).importMap(file, { scene: "main" }));
}

function statusesOf(table) {
  const statuses = [];
  table.on("status", (status) => statuses.push(status));
  return statuses;
}

test("at 400 kbit/s and 300 ms with stalls, 5,000 walls come once on joining, and again in an entry", async () => {
  const room = await newRoom(server.url);
  await importWalls(room, 5_000);
  const ann = await room.seat("Ann");
  const link = await slowLink(server.url);
  const downloads = () => link.requests.filter((request) => /\/(walls|log)/.test(request));

  const joining = connect(link.to(ann.link));
  await expect.poll(() => link.bytesDown).toBeGreaterThan(20_000);
  link.stall(4_000);
  const table = await joining;
  const statuses = statusesOf(table);
  expect(table.walls.size).toBe(5_000);

  const bytesBefore = link.bytesDown;
  await importWalls(room, 5_001);
  const answer = table.send({ type: "chat", text: "Still here" });
  await expect.poll(() => link.bytesDown).toBeGreaterThan(bytesBefore + 20_000);
  link.stall(4_000);
  await granted(answer);

  expect(table.walls.size).toBe(5_001);
  expect(statuses).toEqual([]);
  expect(downloads()).toHaveLength(1);
  expect(link.bytesDown - bytesBefore).toBeLessThan(JSON.stringify(table.entries[0]).length / 3);
});

test("a frame that takes longer to arrive than a dead socket is waited for does not end the session", async () => {
  const room = await newRoom(server.url);
  const link = await slowLink(server.url, { kbitPerSecond: 200, roundTripMs: 0 });
  const table = await connect(link.to((await room.seat("Ann")).link));
  const statuses = statusesOf(table);
  await importWalls(room, 5_000);
  await granted(table.send({ type: "chat", text: "Still here" }));
  expect([table.walls.size, statuses]).toEqual([5_000, []]);
});

test("a socket that falls silent is given up, and its command acts once on the next", async () => {
  const room = await newRoom(server.url);
  const link = await slowLink(server.url, { roundTripMs: 0 });
  const table = await connect(link.to(room.links.gm));
  const statuses = statusesOf(table);
  link.stall(Number.POSITIVE_INFINITY);
  const answer = table.send({ type: "chat", text: "Anyone?" });
  await expect.poll(() => table.status).toBe("reconnecting");
  link.stall(0);
  expect(await answer).toMatchObject({ seq: 1 });
  expect([statuses, (await room.gm.state()).seq]).toEqual([["reconnecting", "live"], 1]);
});
