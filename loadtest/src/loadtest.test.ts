import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { ServerProcess } from "@affray/server/testing/servers";
import { expect, onTestFinished, test } from "vitest";

const program = fileURLToPath(new URL("loadtest.ts", import.meta.url));

function loadtest(args, env = {}) {
  return promisify(execFile)(process.execPath, ["--import", "tsx", program, ...args], { env });
}

async function startServer(env) {
  const server = await ServerProcess.start({ env: { AFFRAY_METRICS_TOKEN: "m", ...env } });
  onTestFinished(() => server.stop());
  return server;
}

async function metricsOf({ url }) {
  return (await fetch(`${url}/metrics`, { headers: { authorization: "Bearer m" } })).text();
}

test("it has no server of its own to aim at", async () => {
  await expect(loadtest(["--rooms", "1"])).rejects.toThrow("Give --url and --rooms.");
});

test("it asks for the create key, plays in steps, and deletes its rooms", async () => {
  const server = await startServer({ AFFRAY_CREATE_KEY: "sesame" });
  const args = ["--url", server.url, ..."--rooms 2 --rate 40 --steps 2 --seconds 1 --p99 60000".split(" ")];
  await expect(loadtest(args)).rejects.toThrow("Set AFFRAY_CREATE_KEY");

  const { stdout, stderr } = await loadtest(args, { AFFRAY_CREATE_KEY: "sesame" });
  expect(stdout).toContain("The server kept up with 40 intents a second.");
  expect(stderr).toContain("Deleted 2 of the 2 rooms");
  expect(await metricsOf(server)).toMatch(/^affray_rooms 0$/m);
});

test("stopped by a rate limit, it says so and leaves no room behind", async () => {
  const server = await startServer({ AFFRAY_RATE_LIMITS: "on" });
  await expect(loadtest(["--url", server.url, "--rooms", "100"])).rejects.toThrow("AFFRAY_RATE_LIMITS=off");
  expect(await metricsOf(server)).toMatch(/^affray_rooms 0$/m);
});
