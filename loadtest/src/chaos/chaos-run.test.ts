import { expect, test } from "vitest";
import { runChaos } from "./chaos-run.ts";

test("no command is lost or doubled, and every client ends with its view", async () => {
  const kinds = ["kill-server", "stop-server", "stall-redis-link", "lose-append-answer", "cut-sockets", "kill-redis"];
  const verdict = await runChaos({ seed: 1, rooms: 4, faults: kinds.length, kinds });
  expect(verdict.findings).toEqual([]);
  expect(verdict.outages.map(({ fault }) => fault).sort()).toEqual(kinds.toSorted());
  expect(verdict.acknowledged).toBeGreaterThan(50);
  expect(Object.values(verdict.cloudStrikes).some((count) => count > 0)).toBe(true);
}, 240_000);

test("a store that does not fence is caught keeping a stale owner's late write", async () => {
  const { findings } = await runChaos({ seed: 1, rooms: 4, faults: 2, kinds: ["stall-redis-link"], isFenced: false });
  expect(findings.join("\n")).toMatch(/Place \d+ of the journal holds entry \d+/);
}, 240_000);
