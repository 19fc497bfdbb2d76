import { once } from "node:events";
import { connect } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { ServerProcess } from "../testing/servers.ts";
import { standInPrograms } from "../testing/tunnels.ts";
import { installLine } from "./programs.ts";

async function sharing(moods, env = {}) {
  const { path, runs } = standInPrograms(moods);
  const server = await ServerProcess.start({ env: { PATH: path, AFFRAY_SHARE: "on", ...env } });
  onTestFinished(() => server.stop());
  const key = server.operatorLink.split("=")[1];
  async function call(method, path, body, { origin = server.url, token = key, headers } = {}) {
    const response = await fetch(origin + path, {
      method,
      headers: { authorization: `Bearer ${token}`, ...(body && { "content-type": "application/json" }), ...headers },
      body: body && JSON.stringify(body),
    });
    return { status: response.status, ...(await response.json()) };
  }
  const status = () => call("GET", "/api/operator/tunnel");
  const until = (state) => expect.poll(status).toMatchObject({ state });
  return { server, runs, call, status, until };
}

const table = { ruleset: "wawn" };

function isAlive({ pid }) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test.each([
  { moods: { tailscale: "working", cloudflared: "working" }, uses: "tailscale", ending: "SIGTERM" },
  { moods: { tailscale: "without-funnel", cloudflared: "working" }, uses: "cloudflared", ending: "SIGKILL" },
  { moods: { tailscale: "failing", cloudflared: "working" }, uses: "cloudflared", ending: "SIGHUP" },
])(
  "with $moods, links lead through $uses, which ends when the server gets $ending",
  async ({ moods, uses, ending }) => {
    const { server, runs, call, until } = await sharing(moods);
    await until("open");
    expect(runs()).toMatchObject([{ name: uses }]);
    const origin = `https://${runs()[0].host}`;
    const { links } = await call("POST", "/api/rooms", table);
    expect(Object.values(links).map((link) => new URL(link).origin)).toEqual(Array(4).fill(origin));
    await expect.poll(() => server.output).toContain(`Shared on the internet at ${origin}`);
    await server.stop(ending);
    await expect.poll(() => isAlive(runs()[0])).toBe(false);
  },
);

test("with no program it gives the line that installs one, and goes on serving this machine", async () => {
  const { server, call, status, until } = await sharing({ tailscale: "without-funnel" });
  await until("missing");
  expect((await status()).install).toBe(installLine());
  await expect.poll(() => server.output).toContain(installLine());
  expect((await call("POST", "/api/rooms", table, { token: "" })).status).toBe(201);
  expect([installLine("win32"), installLine("darwin"), installLine("linux", "x64")]).toEqual([
    expect.stringMatching(/^winget /),
    expect.stringMatching(/^brew /),
    expect.stringContaining("/cloudflared-linux-amd64 "),
  ]);
});

test("a program that fails is quoted, with no escape codes, and the address in its error is not the tunnel's", async () => {
  const { server, status, until } = await sharing({ cloudflared: "failing" });
  await until("retrying");
  expect((await status()).fault).toMatch(/ failed to request quick Tunnel.*no such host$/);
  expect(server.output).not.toContain("Shared on");
});

test("it shows a lost connection, starts a dead program again, and stops when told", async () => {
  const { runs, call, status, until } = await sharing({ cloudflared: "working" }, { AFFRAY_SHARE: "off" });
  expect((await call("PUT", "/api/operator/tunnel", { on: true }, { token: "guess" })).status).toBe(401);
  await call("PUT", "/api/operator/tunnel", { on: true });
  await until("open");
  process.kill(runs()[0].pid, "SIGUSR2");
  await until("retrying");
  process.kill(runs()[0].pid, "SIGHUP");
  await until("open");

  process.kill(runs()[0].pid);
  await expect.poll(() => runs().length).toBe(2);
  await expect.poll(status).toMatchObject({ origin: `https://${runs()[1].host}` });
  const visitor = connect(new URL(runs()[1].target).port, "127.0.0.1").on("error", () => {});
  await once(visitor.resume(), "connect");

  expect(await call("PUT", "/api/operator/tunnel", { on: false })).toMatchObject({ state: "off" });
  await expect.poll(() => [isAlive(runs()[1]), visitor.closed]).toEqual([false, true]);
  const { links } = await call("POST", "/api/rooms", table, { token: "" });
  expect(links.invite).toMatch(/^http:\/\/127\.0\.0\.1/);
});

test("only the operator makes tables, and a visitor is counted by the address that the tunnel saw", async () => {
  const env = { AFFRAY_RATE_LIMITS: "on", AFFRAY_TRUST_PROXY: "127.0.0.1,203.0.113.0/24" };
  const { runs, call, until } = await sharing({ cloudflared: "working" }, env);
  await until("open");
  const from = (addresses) => ({ origin: runs()[0].target, headers: addresses && { "x-forwarded-for": addresses } });
  const make = async (options, path = "/api/rooms") => (await call("POST", path, table, options)).status;
  for (const way of [{}, from(), from("127.0.0.1"), from("203.0.113.1")]) {
    const keyless = { ...way, token: "" };
    expect([await make(keyless), await make(keyless, "/api/imports")]).toEqual([401, 401]);
    expect((await call("GET", "/api/operator/tables", undefined, keyless)).status).toBe(401);
  }

  for (const last of ["203.0.113.2", "127.0.0.1"]) {
    let forged = 0;
    await expect
      .poll(() => make({ ...from(`198.51.100.${++forged % 250}, ${last}`), token: "" }), { interval: 1 })
      .toBe(429);
    expect(forged).toBeLessThan(100);
  }
  expect([await make(from("203.0.113.3")), await make({})]).toEqual([201, 201]);
});
