import { startTestServer } from "@affray/server/testing/in-process";
import { addOf, connect, granted, newRoom } from "@affray/server/testing/rooms";
import { ServerProcess } from "@affray/server/testing/servers";
import { slowLink } from "@affray/server/testing/slow-link";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { RoomStorage } from "./room-storage.ts";

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

/** A connection, and a way to have it miss what is played. */
async function flakyConnection(address) {
  const link = await slowLink(server.url, { kbitPerSecond: 100_000, roundTripMs: 0 });
  const table = await connect(link.to(address));
  async function miss(play) {
    link.stall(Number.POSITIVE_INFINITY);
    table.reconnect();
    await play();
    link.stall(0);
    await expect.poll(() => table.status).toBe("live");
  }
  return { table, miss };
}

test("listeners that throw starve no other, and stop neither commands nor reconnecting", async () => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const room = await newRoom(server.url);
  const { table, miss } = await flakyConnection(room.links.gm);
  const mistake = new Error("A listener's mistake");
  const heard = { entry: [], change: [], status: [], ping: [] };
  for (const [event, details] of Object.entries(heard)) {
    table.on(event, () => {
      throw mistake;
    });
    table.on(event, (detail) => details.push(detail));
  }

  const chat = { type: "chat", text: "Hello" };
  await granted(table.send(chat));
  await miss(() => room.play(chat, chat));
  table.ping([1, 1]);
  await granted(table.send(chat));

  expect(heard.entry.map(({ seq }) => seq)).toEqual([1, 2, 3, 4]);
  expect([heard.status, heard.ping.length]).toEqual([["reconnecting", "live"], 1]);
  expect(heard.change.length).toBeGreaterThan(2);
  expect(logged).toHaveBeenCalledWith('A listener for "entry" threw:', mistake);
});

test("a spectator's view is that of the entry being heard, when entries come gathered and when they were missed", async () => {
  const room = await newRoom(server.url);
  const { table, miss } = await flakyConnection(room.links.spectator);
  await room.play(addOf("a", [0, 0]), addOf("still", [0, 9]));
  await expect.poll(() => table.view.seq).toBe(2);
  const { still } = table.view.combatants;
  const seen = [];
  table.on("entry", ({ seq }) => seen.push([seq, table.view.seq, table.view.combatants.a.at[0]]));
  const placeAt = (...xs) => room.play(...xs.map((x) => ({ type: "place", target: "a", at: [x, 0] })));

  await placeAt(3, 4, 5, 6);
  await expect.poll(() => seen.length).toBe(4);
  await miss(() => placeAt(7, 8, 9));
  expect(seen).toEqual([3, 4, 5, 6, 7, 8, 9].map((seq) => [seq, seq, seq]));
  expect(table.view).toEqual(await room.spectator.state());
  expect(table.view.combatants.still).toBe(still);
});

test.each([{ left: 0 }, { left: 2 }])(
  "after missing dropped history, it hears the $left entries that are left",
  async ({ left }) => {
    const room = await newRoom(server.url);
    const ann = await room.seat("Ann");
    const { table, miss } = await flakyConnection(ann.link);
    await granted(table.send({ type: "chat", text: "Psst", secret: true }));
    await miss(async () => {
      await room.play(
        addOf("a", [0, 0]),
        { type: "wall", id: "new", from: [1, 1], to: [1, 4] },
        { type: "settings", settings: { diagonals: "equal" } },
      );
      await granted(new RoomStorage(room.gm).dropHistory());
      for (let y = 1; y <= left; y++) await room.play({ type: "place", target: "a", at: [0, y] });
    });
    expect(table.view).toEqual(await ann.state());
    expect([[...table.walls.keys()], table.settings.diagonals]).toEqual([["new"], "equal"]);
    await granted(table.send({ type: "chat", text: "Back" }));
    expect(table.entries.map(({ seq }) => seq)).toEqual([1, ...[5, 6, 7].slice(0, left + 1)]);
  },
);

test("with the store full, a command is refused at once, and does not act when there is room again", async () => {
  const small = await ServerProcess.start({ env: { AFFRAY_STORAGE_MB: "1" } });
  onTestFinished(() => small.stop());
  const [room, hog] = [await newRoom(small.url), await newRoom(small.url)];
  const table = await connect(room.links.gm);
  const wordy = { type: "editScene", walls: Array(500).fill({ from: [0, 0], to: [1, 0] }) };
  await expect.poll(async () => (await hog.gm.command(wordy)).error?.code, { interval: 1 }).toBe("too-large");

  const refusal = { code: "too-large", message: expect.stringContaining("AFFRAY_STORAGE_MB") };
  expect([await table.send(wordy), table.status]).toEqual([{ error: refusal }, "live"]);
  await granted(hog.gm.deleteRoom());
  expect(await table.send({ type: "chat", text: "Room again" })).toMatchObject({ seq: 1 });
});
