import { once } from "node:events";
import { get } from "node:http";
import { RoomStorage } from "@affray/client/connection/room-storage";
import { limits } from "@affray/shared/limits";
import { createParser } from "eventsource-parser";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { startTestServer } from "../testing/in-process.ts";
import { addOf, connect, granted, newRoom, wholeLog } from "../testing/rooms.ts";
import { keepAliveMs } from "./entry-stream.ts";
import { streamCount } from "./feed.ts";

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

async function follow({ url, token }, { query = "", headers = {} } = {}) {
  const request = get(`${url}/events${query}`, {
    agent: false,
    headers: { authorization: `Bearer ${token}`, ...headers },
  });
  onTestFinished(() => request.destroy());
  const [response] = await once(request, "response");
  const stream = {
    response,
    raw: "",
    entries: [],
    ids: [],
    closed: new Promise((resolve) => response.once("close", resolve)),
  };
  const parser = createParser({
    onEvent({ id, data }) {
      stream.ids.push(Number(id));
      stream.entries.push(JSON.parse(data));
    },
  });
  response.setEncoding("utf8").on("data", (text) => {
    stream.raw += text;
    parser.feed(text);
  });
  return stream;
}

async function refusalOf(opening) {
  const stream = await opening;
  await stream.closed;
  return JSON.parse(stream.raw).error;
}

function withLimit(name, value) {
  const usual = limits[name];
  limits[name] = value;
  onTestFinished(() => {
    limits[name] = usual;
  });
}

const chat = (text, secret = false) => ({ type: "chat", text, secret });

test("streams opened in the middle of play each give their viewer's log, with no gap and no repeat", async () => {
  const room = await newRoom(server.url);
  const ann = await room.seat("Ann");
  const viewers = [room.gm, ann, room.spectator];
  const opening = [];
  for (let step = 0; step < 240; step++) {
    if (step % 20 === 0) opening.push(...viewers.map(async (api) => ({ api, stream: await follow(api) })));
    await granted((step % 2 ? ann : room.gm).command(chat(`Line ${step}\n\ndata: \u2028`, step % 3 === 0)));
  }
  for (const { api, stream } of await Promise.all(opening)) {
    const log = await wholeLog(api);
    await expect.poll(() => stream.entries.length).toBe(log.length);
    expect(stream.entries).toEqual(log);
    expect(stream.ids).toEqual(log.map((_, index) => index + 1));
  }
});

test("resumes after Last-Event-ID, which outranks the address", async () => {
  const room = await newRoom(server.url);
  await room.play(chat("1"), chat("2"), chat("3"));
  const byQuery = await follow(room.spectator, { query: "?after=1" });
  const byHeader = await follow(room.spectator, {
    query: "?after=1",
    headers: { "last-event-id": "2", origin: "http://tool.example" },
  });
  await room.play(chat("4"));
  await expect
    .poll(() => [byQuery.ids, byHeader.ids])
    .toEqual([
      [2, 3, 4],
      [3, 4],
    ]);
  expect(byHeader.response.headers).toMatchObject({
    "content-type": "text/event-stream",
    "access-control-allow-origin": "*",
  });
  expect(await refusalOf(follow(room.gm, { query: "?after=5" }))).toMatchObject({ code: "conflict" });
  expect(await refusalOf(follow(room.gm, { headers: { "last-event-id": "x" } }))).toMatchObject({ code: "invalid" });
  expect(await refusalOf(follow(room.invite))).toMatchObject({ code: "forbidden" });
});

test("what a viewer does not see costs it no byte, and does not move the keep-alive", async () => {
  const room = await newRoom(server.url);
  await granted(room.gm.state());
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => vi.useRealTimers());
  const stream = await follow(room.spectator);
  vi.advanceTimersByTime(keepAliveMs - 1);
  await room.play(addOf("lurker", [1, 1], { hidden: true }), chat("Plans", true));
  vi.advanceTimersByTime(1);
  await room.play(chat("Hello"));
  const [entry] = await wholeLog(room.spectator);
  await expect.poll(() => stream.raw).toBe(`retry: 1000\n\n: keep-alive\n\nid: 1\ndata: ${JSON.stringify(entry)}\n\n`);
});

test("a stream ends when its token is replaced, and the rest when the room goes", async () => {
  const room = await newRoom(server.url);
  const ann = await room.seat("Ann");
  const [revoked, other] = [await follow(ann), await follow(room.spectator)];
  await granted(room.gm.replaceSeatLink(ann.seat));
  await room.play(chat("After"));
  await revoked.closed;
  await expect.poll(() => other.ids).toEqual([1]);
  expect(revoked.ids).toEqual([]);
  await granted(room.gm.deleteRoom());
  await other.closed;
});

test("a reader that stops reading is dropped, and one that reads is not", async () => {
  const room = await newRoom(server.url);
  const [stalled, reading] = [await follow(room.spectator), await follow(room.gm)];
  stalled.response.pause();
  const { room: live } = await server.directory.admit(room.id, room.tokens.gm);
  const commands = Array.from({ length: 400 }, (_, index) => ({
    type: "wall",
    from: [0, index / 20],
    to: [9, index / 20],
  }));
  let sent = 1;
  await room.play({ type: "batch", commands });
  for (; streamCount(live, "spectator") > 0 && sent < 1_000; sent++)
    await room.play({ type: sent % 2 ? "undo" : "redo" });
  expect(streamCount(live, "spectator")).toBe(0);
  await expect.poll(() => reading.ids.length).toBe(sent);
});

test("spectators' streams and sockets share one limit", async () => {
  withLimit("spectators", 2);
  const room = await newRoom(server.url);
  await connect(room.links.spectator);
  const stream = await follow(room.spectator);
  expect(await refusalOf(follow(room.spectator))).toMatchObject({ code: "too-large" });
  expect(await room.spectator.join()).toMatchObject({ error: { code: "too-large" } });
  stream.response.destroy();
  await expect.poll(() => room.spectator.join()).toHaveProperty("reservation");
});

test("a token has only so many streams", async () => {
  const { gm } = await newRoom(server.url);
  for (let opened = 0; opened < limits.streamsPerToken; opened++) await follow(gm);
  expect(await refusalOf(follow(gm))).toMatchObject({
    code: "too-large",
    message: expect.stringContaining("20 streams"),
  });
});

test.each([{ left: 0 }, { left: 1 }])(
  "a gap stands for dropped history, with $left entries left after it",
  async ({ left }) => {
    const room = await newRoom(server.url);
    const chat = { type: "chat", text: "Hello" };
    await room.play(chat, chat, chat);
    await granted(new RoomStorage(room.gm).dropHistory());
    if (left) await room.play(chat);
    const stream = await follow(room.spectator, { query: "?after=1" });
    await room.play(chat);
    await expect.poll(() => stream.ids).toEqual([3, 4, 5].slice(0, left + 2));
    expect(stream.raw.match(/event: .*\n.*/g)).toEqual(["event: gap\nid: 3"]);
  },
);
