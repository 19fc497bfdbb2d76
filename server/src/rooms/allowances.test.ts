import { limits } from "@affray/shared/limits";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { startTestServer } from "../testing/in-process.ts";
import { addOf, granted, newRoom } from "../testing/rooms.ts";
import { Allowances } from "./allowances.ts";

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());
beforeEach(() => vi.useFakeTimers({ toFake: ["performance"] }));
afterEach(() => vi.useRealTimers());

const longChat = { type: "chat", text: "語".repeat(limits.chatLength) };

/** A table with the smallest allowances. */
async function smallTable() {
  const created = await newRoom(server.url);
  const allowances = new Allowances(0);
  async function senderFor({ token }) {
    const { room, holder, digest } = await server.directory.admit(created.id, token);
    return (command) => allowances.command(room, { member: holder, digest }, command);
  }
  return { gm: await senderFor(created.gm), seat: async () => senderFor(await created.seat("Ann")) };
}

async function flood(send) {
  for (let count = 0; ; count++) {
    const { error } = await send(longChat);
    if (error) return { count, ...error };
  }
}

test("a spent allowance says how long to wait, and comes back no faster than its rate", async () => {
  const ann = await (await smallTable()).seat();
  const first = await flood(ann);
  expect(first.count * Buffer.byteLength(longChat.text)).toBeLessThan(limits.leastAllowanceBytes);
  vi.advanceTimersByTime(first.retryAfter * 1_000);
  expect((await flood(ann)).count).toBe(1);
  vi.advanceTimersByTime(100 * 3_600_000);
  expect((await flood(ann)).count).toBe(first.count);
});

test("many seats together get no more than a few would", async () => {
  const table = await smallTable();
  for (let count = 0; count < limits.allowancesPerTable; count++) await flood(await table.seat());
  expect(await flood(await table.seat())).toMatchObject({ count: 0, message: expect.stringContaining("The players") });
});

test("the GM's public play renews it, and nothing hidden does", async () => {
  const { gm, seat } = await smallTable();
  const ann = await seat();
  await flood(ann);
  await granted(gm(addOf("lurker", [0, 0], { hidden: true })));
  expect((await flood(ann)).count).toBe(0);
  for (let round = 0; round < 100; round++) {
    await granted(gm({ type: "chat", text: "Go on" }));
    await granted(ann(longChat));
  }
});
