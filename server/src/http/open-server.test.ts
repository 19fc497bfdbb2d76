import { limits } from "@affray/shared/limits";
import { Protocol } from "@colyseus/core";
import { expect, onTestFinished, test } from "vitest";
import { rawSocket } from "../testing/raw-socket.ts";
import { addOf, connect, granted, newRoom } from "../testing/rooms.ts";
import { ServerProcess } from "../testing/servers.ts";

// What keeps a server safe when it is open to the internet.

async function startWith(env) {
  const server = await ServerProcess.start({ env: { AFFRAY_RATE_LIMITS: "on", ...env } });
  onTestFinished(() => server.stop());
  return server;
}

function create(server, headers) {
  const body = '{"ruleset":"crimson-blues"}';
  return fetch(`${server.url}/api/rooms`, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body,
  });
}

async function metricsOf(server) {
  return (await fetch(`${server.url}/metrics`, { headers: { authorization: "Bearer watcher" } })).text();
}

test("one token's commands are limited over HTTP and sockets together, and no other token's", async () => {
  const room = await newRoom((await startWith()).url);
  const ann = await room.seat("Ann");
  const table = await connect(ann.link);
  const chat = { type: "chat", text: "Spam" };
  const answers = await Promise.all(
    Array.from({ length: 4 * limits.commandBurst }, (_, index) => (index % 2 ? table.send(chat) : ann.command(chat))),
  );
  const refused = answers.filter(({ error }) => error);
  expect(new Set(refused.map(({ error }) => error.code))).toEqual(new Set(["rate-limited"]));
  expect(answers.length - refused.length).toBeGreaterThanOrEqual(limits.commandBurst - 1);
  expect(table.status).toBe("live");
  expect((await room.play(chat)).seq).toBe(answers.length - refused.length + 1);
});

test.each([
  { trust: "", isLimited: true },
  { trust: "127.0.0.1", isLimited: false },
])("with AFFRAY_TRUST_PROXY=$trust, forwarded addresses share a limit: $isLimited", async ({ trust, isLimited }) => {
  const server = await startWith({ AFFRAY_TRUST_PROXY: trust });
  const count = 2 * limits.roomsPerMinute;
  const responses = await Promise.all(
    Array.from({ length: count }, (_, index) => create(server, { "x-forwarded-for": `192.0.2.${index}` })),
  );
  expect(responses.some(({ status }) => status === 429)).toBe(isLimited);
  expect(responses.filter(({ ok }) => ok).length).toBeGreaterThanOrEqual(limits.roomsPerMinute);
});

test("with a key set, only its holders make tables", async () => {
  const server = await startWith({ AFFRAY_CREATE_KEY: "open-sesame" });
  const attempts = [{}, { authorization: "Bearer guess" }, { authorization: "Bearer open-sesame" }];
  expect((await Promise.all(attempts.map((headers) => create(server, headers)))).map(({ status }) => status)).toEqual([
    401, 401, 201,
  ]);
});

test("a link holds only so many sockets from one address, and locks out no other link or table", async () => {
  const { url } = await startWith({ AFFRAY_SOCKETS_PER_ADDRESS: "2" });
  const [room, other] = [await newRoom(url), await newRoom(url)];
  const [first] = [await connect(room.links.spectator), await connect(room.links.spectator)];
  expect((await room.spectator.join()).error).toEqual({
    code: "rate-limited",
    message: expect.stringContaining("2 connections"),
  });
  const stream = await fetch(`${room.gm.url}/events`, {
    headers: { authorization: `Bearer ${room.tokens.spectator}` },
  });
  expect([stream.status, stream.headers.get("retry-after")]).toEqual([429, "1"]);
  for (const link of [room.links.gm, room.links.invite, other.links.spectator]) await connect(link, { name: "Ann" });
  first.close();
  await expect.poll(async () => (await room.spectator.join()).error, { interval: 100 }).toBeUndefined();
});

test("a client's own address is limited over all links too, its spectators apart from its players", async () => {
  const { url } = await startWith({ AFFRAY_SOCKETS_PER_ADDRESS: "1", AFFRAY_TRUST_PROXY: "127.0.0.1" });
  const open = [];
  onTestFinished(() => Promise.all(open.map(({ body }) => body.cancel())));
  async function follow({ url, token }, address = "192.0.2.1") {
    open.push(
      await fetch(`${url}/events`, { headers: { authorization: `Bearer ${token}`, "x-forwarded-for": address } }),
    );
    return open.at(-1).status;
  }
  for (let count = 0; count < limits.fullLinksPerAddress; count++) await follow((await newRoom(url)).spectator);
  const { spectator, gm } = await newRoom(url);
  expect([await follow(spectator), await follow(gm), await follow(spectator, "192.0.2.2")]).toEqual([429, 200, 200]);
});

test("an invite makes only so many seats at once, while the GM or a new invite can make more", async () => {
  const room = await newRoom((await startWith()).url);
  const answers = await Promise.all(Array.from({ length: limits.seats }, () => room.invite.createSeat("Ann")));
  expect(answers.filter(({ seat }) => seat)).toHaveLength(limits.seatBurst);
  const refused = await fetch(`${room.invite.url}/seats`, {
    method: "POST",
    headers: { authorization: `Bearer ${room.tokens.invite}`, "content-type": "application/json" },
    body: '{"name":"Bob"}',
  });
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "30"]);
  await granted(room.gm.createSeat("Bob"));
  await granted(room.apiFor((await room.gm.replaceLink("invite")).tokens.invite).createSeat("Cy"));
});

test("a seat cannot fill a paused table, over HTTP or a socket, and others play on", async () => {
  const room = await newRoom((await startWith({ AFFRAY_ROOM_STORAGE_MB: "5" })).url);
  const [ann, bob] = [await room.seat("Ann"), await room.seat("Bob")];
  const table = await connect(ann.link);
  await room.play({ type: "pause", paused: true });
  const chat = { type: "chat", text: "語".repeat(limits.chatLength) };
  let answer;
  while (!answer?.error) answer = await table.send(chat);
  expect(answer.error).toMatchObject({ code: "rate-limited", message: expect.stringContaining("too much") });
  await expect
    .poll(async () => (await ann.command({ type: "roll", dice: "1d6" })).error?.message)
    .toContain("too much");
  await granted(bob.command(chat));
  await room.play({ type: "pause", paused: false });
  await expect.poll(async () => (await ann.command(chat)).error).toBeUndefined();
});

test("at a full table, a seat is never gone while a character still names it", async () => {
  const room = await newRoom((await startWith({ AFFRAY_ROOM_STORAGE_MB: "0.05", AFFRAY_RATE_LIMITS: "off" })).url);
  const ann = await room.seat("Ann");
  await room.play(addOf("a", [0, 0], { controller: ann.seat }));
  let answer;
  while (!answer?.error) answer = await room.gm.command({ type: "chat", text: "." });
  expect(answer.error.code).toBe("too-large");
  await room.gm.removeSeat(ann.seat);
  expect((await room.gm.state()).combatants.a.controller).toBe((await room.gm.attendance()).seats[0]?.seat);
});

test("a crowd of readers all get their pages, and a player's read goes ahead of them", async () => {
  const room = await newRoom((await startWith()).url);
  const ann = await room.seat("Ann");
  for (let count = 0; count < 50; count++) await room.play({ type: "chat", text: "Long. ".repeat(300) });
  let answered = 0;
  const crowd = Array.from({ length: 300 }, () => room.spectator.log().finally(() => answered++));
  await Promise.race(crowd);
  await granted(ann.log());
  expect(answered).toBeLessThan(crowd.length);
  expect(new Set((await Promise.all(crowd)).map(({ entries }) => entries.length))).toEqual(new Set([50]));
});

test("metrics are not there by default, and need their token when they are", async () => {
  expect((await fetch(`${(await startWith()).url}/metrics`)).status).toBe(404);
  const server = await startWith({ AFFRAY_METRICS_TOKEN: "watcher" });
  await (await newRoom(server.url)).play({ type: "chat", text: "Counted" });
  expect((await fetch(`${server.url}/metrics`)).status).toBe(401);
  const lines = (await metricsOf(server)).split("\n");
  expect(lines).toEqual(expect.arrayContaining(['affray_commands_total{outcome="done"} 1', "affray_rooms 1"]));
});

test("a socket that floods is cut off, and the room goes on", async () => {
  const server = await startWith({ AFFRAY_METRICS_TOKEN: "watcher" });
  const room = await newRoom(server.url);
  const { socket, closed } = await rawSocket(room.spectator);
  for (let count = 0; count < 5_000; count++) socket.send(Uint8Array.of(Protocol.PING));
  await closed;
  expect(await metricsOf(server)).toContain('affray_dropped_sockets_total{reason="flood"} 1');
  await room.play({ type: "chat", text: "Still playing" });
});

test("a socket that does not read is cut off, while one that does stays", async () => {
  const server = await startWith({ AFFRAY_METRICS_TOKEN: "watcher", AFFRAY_RATE_LIMITS: "off" });
  const room = await newRoom(server.url);
  const [slow, table] = [await rawSocket(room.gm), await connect(room.links.gm)];
  const statuses = [];
  table.on("status", (status) => statuses.push(status));
  slow.socket.pause();
  const walls = Array.from({ length: 2_000 }, (_, index) => ({ from: [index % 40, 0], to: [0, 1 + (index % 29)] }));
  const isDropped = async () => (await metricsOf(server)).includes('affray_dropped_sockets_total{reason="slow"} 1');
  for (let count = 0; count < 150 && !(await isDropped()); count++)
    await granted(table.send({ type: "editScene", walls }));
  expect([await isDropped(), statuses]).toEqual([true, []]);
});

test("pages carry a strict content security policy", async () => {
  const policy = (await fetch(`${(await startWith()).url}/table/any`)).headers.get("content-security-policy");
  expect(policy).toContain("default-src 'self'");
  expect(policy).not.toMatch(/unsafe|\*|https?:|wss?:/);
});
