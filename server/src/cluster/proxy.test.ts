import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { findChromium } from "../../../scripts/chromium.mjs";
import { apiVia, startCluster } from "../testing/cluster.ts";
import { freePort } from "../testing/ports.ts";
import { behindProxy, caddyfile, ProxyProcess } from "../testing/proxy.ts";
import { addOf, connect, granted, newRoom, wholeLog } from "../testing/rooms.ts";
import { builtCommand, ServerProcess, scratchFolder } from "../testing/servers.ts";

const run = promisify(execFile);
const metricsToken = "metrics";
let cluster;
let proxy;
beforeAll(async () => {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  cluster = await startCluster(2, (index) => ({ ...behindProxy(origin, index), AFFRAY_METRICS_TOKEN: metricsToken }));
  proxy = await ProxyProcess.start(port, cluster.servers);
});
afterAll(() => Promise.all([proxy?.stop(), cluster?.stop()]));

const chat = (text) => ({ type: "chat", text });

/** A room on each server, in the servers' order. */
async function roomOnEach() {
  const rooms = new Map();
  while (rooms.size < cluster.servers.length) {
    const room = await newRoom(proxy.url);
    await room.play(addOf("a", [0, 0]));
    rooms.set((await cluster.ownerOf(room))[0], room);
  }
  return cluster.servers.map((server) => rooms.get(server));
}

test("links name the proxy, and each socket is routed to its room's owner", async () => {
  for (const [index, room] of (await roomOnEach()).entries()) {
    expect(room.links.invite).toContain(`${proxy.url}/join/`);
    const { reservation } = await granted(room.gm.join());
    expect(`http://${reservation.publicAddress}`).toBe(`${proxy.url}/sockets/${index + 1}`);
    expect((await (await connect(room.links.gm)).send(chat("Hi"))).seq).toBe(2);
  }
});

test("under another name, it sends the browser on to its public address", async () => {
  const response = await fetch(`${proxy.url.replace("127.0.0.1", "localhost")}/join/a?b`, { redirect: "manual" });
  expect([response.status, response.headers.get("location")]).toEqual([307, `${proxy.url}/join/a?b`]);
});

test("an event stream delivers each entry as it happens", async () => {
  const room = await newRoom(proxy.url);
  const headers = { authorization: `Bearer ${room.tokens.spectator}` };
  const response = await fetch(`${proxy.url}/api/rooms/${room.id}/events`, { headers });
  await room.play(chat("Line 1"));
  let events = "";
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    events += text;
    if (events.includes("Line 2")) break;
    if (text.includes("Line 1")) await room.play(chat("Line 2"));
  }
  expect(events.match(/^id: \d+/gm)).toEqual(["id: 1", "id: 2"]);
});

test("metrics are not served through it, even with their token", async () => {
  const status = async (url) => (await fetch(url, { headers: { authorization: `Bearer ${metricsToken}` } })).status;
  const urls = [`${cluster.servers[0].url}/metrics`, `${proxy.url}/metrics`, `${proxy.url}/sockets/1/metrics`];
  expect(await Promise.all(urls.map(status))).toEqual([200, 404, 404]);
});

test("a rolling restart under SDK clients loses and repeats nothing", async () => {
  const rooms = await roomOnEach();
  let isRestarting = true;
  const playing = rooms.map(async (room) => {
    const [table, watcher] = [await connect(room.links.gm), await connect(room.links.spectator)];
    const seqs = [];
    while (isRestarting) seqs.push((await granted(table.send(chat("Hi")))).seq);
    return { room, watcher, seqs };
  });
  await expect
    .poll(async () => (await Promise.all(rooms.map(({ gm }) => gm.state()))).every(({ seq }) => seq > 3))
    .toBe(true);
  for (const server of cluster.servers) {
    expect(await server.stop("SIGTERM")).toEqual([0, null]);
    // The other server now has every room, and play goes on there.
    for (const { gm } of rooms) {
      await expect.poll(async () => (await gm.state()).error).toBeUndefined();
      const { seq } = await granted(gm.state());
      await expect.poll(async () => (await gm.state()).seq).toBeGreaterThan(seq);
    }
    await server.launch();
  }
  isRestarting = false;
  for (const { room, watcher, seqs } of await Promise.all(playing)) {
    expect((await wholeLog(room.gm)).map(({ seq }) => seq)).toEqual([1, ...seqs]);
    await expect.poll(() => watcher.entries.map(({ seq }) => seq)).toEqual(seqs);
  }
});

test("the table and the overlay work under a policy of one origin, and rejoin when their owner is killed", async () => {
  const browser = await chromium.launch({ executablePath: findChromium() });
  onTestFinished(() => browser.close());
  const room = await newRoom(proxy.url);
  await room.play(addOf("before", [1, 1]));
  const [pages, complaints] = [[], []];
  for (const link of [room.links.gm, room.links.overlay]) {
    const page = await browser.newPage();
    page.on("console", (message) => /Content Security Policy/i.test(message.text()) && complaints.push(message.text()));
    const response = await page.goto(link);
    expect(response.headers()["content-security-policy"]).toMatch(/connect-src 'self'(;|$)/);
    await page.locator("[data-token=before]").waitFor();
    pages.push(page);
  }

  const [owner] = await cluster.ownerOf(room);
  await owner.stop("SIGKILL");
  onTestFinished(() => owner.launch());
  await expect.poll(async () => (await room.gm.command(addOf("after", [2, 2], { key: "k" }))).error).toBeUndefined();
  for (const page of pages) await page.locator("[data-token=after]").waitFor();
  expect(complaints).toEqual([]);
});

test("a table moves in from SQLite, and relink replaces its GM's link while it is being played", async () => {
  const affray = ({ env }, ...args) => run(process.execPath, [builtCommand, ...args], { env });
  const laptop = await ServerProcess.start();
  const room = await newRoom(laptop.url);
  await room.play(addOf("a", [0, 0]));
  const before = await room.gm.state();
  await laptop.stop("SIGTERM");
  const file = join(scratchFolder(), "tables.affray");
  await affray(laptop, "backup", file);
  await affray(cluster.servers[0], "restore", file);
  await expect.poll(() => apiVia(proxy, room).state()).toEqual(before);

  const old = await connect(`${proxy.url}/table/${room.id}#${room.tokens.gm}`);
  const { stdout } = await affray(cluster.servers[1], "relink", room.id);
  await expect.poll(() => old.ending?.error.code).toBe("unauthorized");
  expect((await (await connect(stdout)).send(chat("Hi"))).seq).toBe(2);
});

test("with no server to reach, it answers as the API would", async () => {
  const room = await newRoom(proxy.url);
  await Promise.all(cluster.servers.map((server) => server.stop()));
  onTestFinished(() => Promise.all(cluster.servers.map((server) => server.launch())));
  const response = await fetch(`${proxy.url}/api/rooms/${room.id}/state`);
  expect([response.status, (await response.json()).error.code]).toEqual([503, "unavailable"]);
});

const composeDefault = /AFFRAY_PUBLIC_URL:-([^}]+)/.exec(
  readFileSync(join(caddyfile, "../../docker-compose.yml"), "utf8"),
)[1];

// Adapting only reads the file, so nothing listens and no certificate is asked for.
test.each([
  { url: composeDefault, listens: "0.0.0.0:2567", host: "localhost" },
  { url: "https://table.example.org", listens: "0.0.0.0:443", host: "table.example.org" },
])("for $url it listens on $listens, with no admin endpoint", async ({ url, listens, host }) => {
  const env = {
    PATH: process.env.PATH,
    HOME: scratchFolder(),
    AFFRAY_PUBLIC_URL: url,
    AFFRAY_SERVER_1: "a:1",
    AFFRAY_SERVER_2: "b:1",
  };
  const { admin, apps } = JSON.parse((await run("caddy", ["adapt", "--config", caddyfile], { env })).stdout);
  expect(admin).toEqual({ disabled: true });
  const servers = Object.values(apps.http.servers);
  expect(new Set(servers.flatMap(({ listen }) => listen))).toEqual(new Set([listens, "0.0.0.0:2567"]));
  expect(servers.find(({ listen }) => listen.includes(listens)).routes[0].match).toEqual([{ host: [host] }]);
});
