import { spawnSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { builtCommand, ServerProcess, scratchFolder } from "../testing/servers.ts";

function affray(args, env = {}) {
  return spawnSync(process.execPath, [builtCommand, ...args], {
    encoding: "utf8",
    env: { AFFRAY_DATA: scratchFolder(), ...env },
  });
}

test.each([
  { args: ["fight"], says: 'no command "fight"' },
  { args: ["serve", "--prot", "1"], says: "--prot" },
  { args: ["serve", "--port", "many"], says: '"PORT" must be a number' },
  { args: ["serve"], env: { AFFRAY_PUBLIC_URL: "table.example.org" }, says: "must be an address such as https://" },
  { args: ["serve"], env: { AFFRAY_TRUST_PROXY: "true" }, says: "an IP address or a CIDR range" },
  { args: ["serve", "--public-url", "table.example.org"], says: "must be an address such as https://" },
  { args: ["serve", "--operator-key", "short"], says: "at least 32" },
  { args: ["serve", "--share", "--redis-url", "redis://127.0.0.1:1"], says: "cannot be shared by a tunnel" },
  { args: ["relink", "nowhere"], says: 'no table "nowhere"' },
  { args: ["relink", "nowhere", "--data", "mistyped"], says: "There is no folder" },
])("affray $args stops with a sentence: $says", ({ args, env, says }) => {
  const { status, stderr } = affray(args, env);
  expect([status, stderr]).toEqual([1, expect.stringContaining(says)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("by default it listens on this machine only and says so, and a second server names the port in use", async () => {
  const server = await ServerProcess.start();
  onTestFinished(() => server.stop());
  expect(new URL(server.url).hostname).toBe("127.0.0.1");
  await expect.poll(() => server.output).toContain("Only this machine can reach it");
  expect(affray(["serve", "--port", server.env.PORT]).stderr).toContain(`Port ${server.env.PORT} is in use`);
});
