import { once } from "node:events";
import { createServer } from "node:http";
import { setImmediate as nextTurn } from "node:timers/promises";
import { listenOnLoopback } from "@affray/server/testing/ports";
import { expect, onTestFinished, test, vi } from "vitest";
import { importTable, RoomApi } from "./http-api.ts";
import { RoomFiles } from "./room-files.ts";
import { patienceMs, unreachable } from "./transfer.ts";

/** Stands where a proxy would. */
async function standIn(answer) {
  const server = createServer(answer);
  const origin = `http://127.0.0.1:${await listenOnLoopback(server)}`;
  onTestFinished(() => server.close().closeAllConnections());
  const api = new RoomApi({ origin, room: "room", token: "token" });
  return { server, origin, api, files: new RoomFiles(api) };
}

function holdTheClock() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const timers = vi.spyOn(globalThis, "setTimeout");
  onTestFinished(() => {
    // After `mockRestore` alone, the end of the file would put the fake back.
    vi.restoreAllMocks();
    vi.useRealTimers();
  });
  return {
    /** Until the caller has started its wait anew. */
    async noticed() {
      timers.mockClear();
      while (!timers.mock.calls.some(([, ms]) => ms === patienceMs)) await nextTurn();
    },
  };
}

const readers = [
  { what: "call", type: "application/json", read: ({ api }) => api.state() },
  { what: "file", type: "image/webp", read: async ({ files }) => new Response(await files.image("map")).json() },
];

test.each(readers)("a $what that keeps arriving may take many times the patience", async ({ type, read }) => {
  const proxy = await standIn();
  const clock = holdTheClock();
  const answer = read(proxy);
  const [, response] = await once(proxy.server, "request");
  response.setHeader("content-type", type);
  for (const part of '{"seq":1}') {
    response.write(part);
    await clock.noticed();
    vi.advanceTimersByTime(patienceMs - 1);
  }
  response.end();
  expect(await answer).toEqual({ seq: 1 });
});

test.each([
  { what: "a call with no answer", read: ({ api }) => api.state() },
  { what: "half a call", read: ({ api }) => api.state(), sent: "{" },
  { what: "half a map", read: ({ files }) => files.image("map"), sent: "RIFF" },
  { what: "an export with no answer", read: ({ api }) => api.exportTable() },
  { what: "an upload with no answer", read: ({ files }) => files.importMap(new Blob(["map"])) },
])("$what is given up", async ({ read, sent }) => {
  const proxy = await standIn();
  const clock = holdTheClock();
  const answer = read(proxy);
  const [, response] = await once(proxy.server, "request");
  if (sent) {
    response.write(sent);
    await clock.noticed();
  }
  vi.advanceTimersByTime(6 * 60_000);
  expect(await answer).toEqual(unreachable);
});

test.each([
  { status: 413, body: "<h1>Too large</h1>", code: "too-large", says: "proxy or tunnel" },
  { status: 413, body: "", code: "too-large", says: "too large" },
  { status: 429, body: "Slow down", code: "rate-limited", says: "proxy or tunnel" },
  { status: 404, body: "<h1>No such tunnel</h1>", code: "unavailable", says: "404" },
  { status: 403, body: '{"message":"Forbidden"}', code: "unavailable", says: "403" },
  { status: 502, body: '{"error":"offline"}', code: "unavailable", says: "502" },
  { status: 502, body: '{"error":null}', code: "unavailable", says: "502" },
  { status: 200, body: "<h1>Log in to the hotel</h1>", code: "unavailable", says: "Something else" },
])("a proxy's $status with '$body' is $code", async ({ status, body, code, says }) => {
  const { origin, api, files } = await standIn((request, response) =>
    request.resume().on("end", () => response.writeHead(status, { "content-type": "text/html" }).end(body)),
  );
  const file = new Blob(["file"]);
  for (const pending of [api.state(), api.exportTable(), files.importMap(file), importTable(origin, file)])
    expect((await pending).error).toEqual({ code, message: expect.stringContaining(says) });
});
