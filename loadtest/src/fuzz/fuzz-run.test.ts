import { expect, test } from "vitest";
import { runFuzz } from "./fuzz-run.ts";
import { targets } from "./targets.ts";

const short = { seed: 1, first: 1, last: 150, cpuSeconds: Infinity, memoryMb: Infinity };

test.each(Object.keys(targets))(
  "the %s parser takes some mutations, refuses others and throws at none",
  async (name) => {
    const last = name === "foundry" || name === "ability" ? 30 : short.last;
    const { accepted, findings } = await runFuzz(await targets[name](), { ...short, last });
    expect(findings).toEqual([]);
    expect(accepted).toBeGreaterThan(5);
    expect(accepted).toBeLessThan(0.93 * last);
  },
);

test("a throw is reported once, by a case that throws again when run alone", async () => {
  const brittle = (draw) => draw.chance(90) || JSON.parse("{");
  const { findings } = await runFuzz(brittle, short);
  expect(findings).toEqual([expect.stringMatching(/^Case \d+: SyntaxError/)]);
  const number = Number(/\d+/.exec(findings[0])[0]);
  expect((await runFuzz(brittle, { ...short, first: number, last: number })).findings).toEqual(findings);
});

test("passing the memory cap ends a fuzz run", async () => {
  const tally = await runFuzz(() => true, { ...short, memoryMb: 1 });
  expect(tally).toMatchObject({ cases: 1, findings: ["Case 1: The process passed 1 MB."] });
});
