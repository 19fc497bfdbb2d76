import { startTestServer } from "@affray/server/testing/in-process";
import { addOf, connect, granted, newRoom } from "@affray/server/testing/rooms";
import { slowLink } from "@affray/server/testing/slow-link";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";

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
