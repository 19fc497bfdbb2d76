import { createServer, request } from "node:http";
import { RoomStorage } from "@affray/client/connection/room-storage";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { apiVia, linkVia, startCluster } from "../testing/cluster.ts";
import { listenOnLoopback } from "../testing/ports.ts";
import { rawSocket } from "../testing/raw-socket.ts";
import { addOf, connect, granted, newRoom, wholeLog } from "../testing/rooms.ts";

let cluster;
beforeAll(async () => {
  cluster = await startCluster();
});
afterAll(() => cluster.stop());

const hit = (key) => ({ type: "damage", target: "a", profile: "1 DR-DMG", key });
const hpIn = async (api) => (await api.state()).combatants?.a.pools.hp.value;
const readiness = () => Promise.all(cluster.servers.map(async ({ url }) => (await fetch(`${url}/readyz`)).status));

async function fightOnCluster() {
  await expect.poll(readiness).toEqual([200, 200]);
  const room = await newRoom(cluster.servers[0].url);
  await room.play(addOf("a", [0, 0]));
  const [owner, other] = await cluster.ownerOf(room);
  return { room, owner, other, table: await connect(linkVia(other, room.links.gm)) };
}

test("new rooms spread over the processes, whichever is asked", async () => {
  const owners = [];
  for (let count = 0; count < 10; count++) {
    const room = await newRoom(cluster.servers[0].url);
    await granted(room.gm.state());
    owners.push((await cluster.ownerOf(room))[0]);
  }
  for (const server of cluster.servers)
    expect(owners.filter((owner) => owner === server).length).toBeGreaterThanOrEqual(3);
});

test("a room asked for on every process at once gets one owner", async () => {
  const room = await newRoom(cluster.servers[0].url);
  const chats = Array.from({ length: 20 }, (_, index) =>
    apiVia(cluster.servers[index % 2], room).command({ type: "chat", text: "Hi" }),
  );
  const seqs = (await Promise.all(chats.map(granted))).map(({ entry }) => entry.seq);
  expect(new Set(seqs).size).toBe(20);
  expect(await cluster.redis.call("HGET", `affray:room:${room.id}`, "epoch")).toBe("1");
});

test("a process that does not own a room answers its calls, joins and event streams", async () => {
  const { room, owner, other, table } = await fightOnCluster();
  const headers = { authorization: `Bearer ${room.tokens.spectator}`, "last-event-id": "1" };
  const stream = (await fetch(`${other.url}/api/rooms/${room.id}/events`, { headers })).body.pipeThrough(
    new TextDecoderStream(),
  );
  const seat = await granted(apiVia(other, room, room.tokens.invite).createSeat("Ann"));
  expect(seat.link).toContain(other.url);
  await granted(apiVia(other, room).command(hit()));
  expect((await apiVia(other, room).command({ type: "chat", text: "x".repeat(1e5) })).error.code).toBe("too-large");

  expect(await apiVia(other, room).state()).toEqual(await apiVia(owner, room).state());
  await expect.poll(() => table.view.combatants.a.pools.hp.value).toBe(29);
  let events = "";
  for await (const text of stream) {
    events += text;
    if (events.includes("a is hit for 1")) break;
  }
  expect(events).toMatch(/^id: 2$/m);
});

test.each(["SIGKILL", "SIGTERM"])(
  "after a %s of the owner another takes over, and nothing is lost or doubled",
  async (signal) => {
    const { room, owner, other, table } = await fightOnCluster();
    const answers = Array.from({ length: 20 }, (_, index) => table.send(hit(`k${index}`)));
    await answers[4];
    const [exitCode] = await owner.stop(signal);
    expect(exitCode).toBe(signal === "SIGTERM" ? 0 : null);
    // A clean stop gives its lease up; after a kill the others must wait for it to run out.
    expect(await cluster.redis.call("KEYS", "affray:lease:*")).toHaveLength(signal === "SIGTERM" ? 1 : 2);
    expect((await Promise.all(answers)).map(({ seq }) => seq)).toEqual(answers.map((_, index) => index + 2));
    expect(await hpIn(apiVia(other, room))).toBe(10);
    expect((await cluster.ownerOf(room))[0]).toBe(other);
    await owner.launch();
  },
);

test("a frozen owner is replaced, and on waking serves nothing stale and closes its sockets", async () => {
  const { room, owner, other, table } = await fightOnCluster();
  const stranded = await rawSocket(apiVia(owner, room));
  owner.child.kill("SIGSTOP");
  await granted(table.send(hit()));
  await expect.poll(() => hpIn(apiVia(other, room))).toBe(29);

  const [read, write] = [hpIn(apiVia(owner, room)), apiVia(owner, room).command(hit("late"))];
  owner.child.kill("SIGCONT");
  expect(await read).not.toBe(30);
  await write;
  await stranded.closed;
  await expect.poll(async () => (await apiVia(owner, room).command(hit("late"))).entry?.seq).toBe(3);
  for (const server of cluster.servers) expect(await hpIn(apiVia(server, room))).toBe(28);
});

test("while Redis is away commands are unavailable and readiness fails, and then play resumes", async () => {
  const { room, other, table } = await fightOnCluster();
  await cluster.redis.stop();
  const waiting = table.send(hit());
  for (const server of cluster.servers)
    expect((await apiVia(server, room).command(hit("k"))).error.code).toBe("unavailable");
  await expect.poll(readiness).toEqual([503, 503]);

  await cluster.redis.launch();
  await granted(waiting);
  await expect.poll(readiness).toEqual([200, 200]);
  await expect.poll(async () => (await apiVia(other, room).command(hit("k"))).error).toBeUndefined();
  expect([await hpIn(apiVia(other, room)), (await wholeLog(apiVia(other, room))).length]).toEqual([28, 3]);
  expect(cluster.servers.map(({ child }) => child.exitCode)).toEqual([null, null]);
});

test("a full Redis moves no room and closes no socket, and its tables can be opened, read and deleted", async () => {
  const { room, owner, other, table } = await fightOnCluster();
  const unopened = await newRoom(other.url);
  const statuses = [];
  table.on("status", (status) => statuses.push(status));
  await cluster.redis.call("CONFIG", "SET", "maxmemory", "1");
  onTestFinished(() => cluster.redis.call("CONFIG", "SET", "maxmemory", "0"));
  expect((await table.send(hit())).error).toEqual({ code: "too-large", message: expect.stringContaining("maxmemory") });
  await expect.poll(readiness).toEqual([503, 503]);

  await other.restart("SIGTERM");
  const statusOf = async (path) => (await fetch(other.url + path)).status;
  expect(await Promise.all(["/healthz", "/readyz/reads", "/readyz"].map(statusOf))).toEqual([200, 200, 503]);
  expect(await hpIn(apiVia(other, room))).toBe(30);
  expect(await unopened.gm.deleteRoom()).toEqual({ id: unopened.id });
  expect([(await cluster.ownerOf(room))[0], statuses]).toEqual([owner, []]);

  await granted(new RoomStorage(apiVia(other, room)).dropHistory());
  await cluster.redis.call("CONFIG", "SET", "maxmemory", "0");
  await granted(table.send(hit()));
  expect(await hpIn(apiVia(other, room))).toBe(29);
});

test.each([
  { trouble: "away", begin: (redis) => redis.stop(), end: (redis) => redis.launch() },
  { trouble: "frozen", begin: ({ child }) => child.kill("SIGSTOP"), end: ({ child }) => child.kill("SIGCONT") },
])("while Redis is $trouble a server stops cleanly, and says why it cannot start", async ({ begin, end }) => {
  const { owner, other, table } = await fightOnCluster();
  await begin(cluster.redis);
  const waiting = table.send(hit());
  expect(await owner.stop("SIGTERM")).toEqual([0, null]);
  // The log is on another pipe, so its lines may be read after the sentence.
  await expect(owner.launch()).rejects.toThrow(/affray: Redis at 127.0.0.1:\d+ cannot be used: .+\n(\{.+\n)*$/);
  await expect.poll(async () => (await fetch(`${other.url}/readyz/reads`)).status).toBe(503);

  await end(cluster.redis);
  await owner.launch();
  expect((await waiting).seq).toBe(2);
});

test("a client whose join is never answered tries again beside it", async () => {
  const { room, owner } = await fightOnCluster();
  const unanswered = [];
  const balancer = createServer((incoming, response) => {
    if (unanswered.length === 0) return unanswered.push(incoming);
    const { url: path, method, headers } = incoming;
    incoming.pipe(
      request(owner.url, { path, method, headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      ),
    );
  });
  const url = `http://127.0.0.1:${await listenOnLoopback(balancer)}`;
  onTestFinished(() => balancer.close().closeAllConnections());
  const table = await connect(linkVia({ url }, room.links.gm));
  expect([table.view.seq, unanswered[0].socket.destroyed]).toEqual([1, false]);
});
