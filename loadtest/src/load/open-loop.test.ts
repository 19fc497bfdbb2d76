import { expect, test } from "vitest";
import { offer } from "./open-loop.ts";
import { Tally } from "./tally.ts";
import { until } from "./waiting.ts";

test("a stalled table does not slow the schedule, and its backlog's wait counts as latency", async () => {
  const tally = new Tally();
  const send = () => until(() => tally.lagsMs.length === 50, "The schedule waited for an answer.");
  await offer([{ choose: async () => ({ kind: "number", send }) }], { rate: 500, seconds: 0.1 }, tally);
  expect(tally.done).toBe(50);
  expect(tally.latenciesMs[1]).toBeGreaterThan(tally.latenciesMs[49]);
});

test.each([
  { attack: 40, areaAttack: 10, move: 50, refused: 2, isFair: true },
  { attack: 39, areaAttack: 10, move: 51, refused: 0, isFair: false },
  { attack: 41, areaAttack: 9, move: 50, refused: 0, isFair: false },
  { attack: 40, areaAttack: 10, move: 50, refused: 3, isFair: false },
])("$attack attacks, $areaAttack areas, $move moves and $refused refused: $isFair", ({ refused, isFair, ...kinds }) => {
  const tally = new Tally();
  for (const [kind, count] of Object.entries(kinds)) for (let n = 0; n < count; n++) tally.record(kind, undefined, 1);
  for (let n = 0; n < refused; n++) tally.record("move", { error: { code: "blocked", message: "A wall." } }, 1);
  if (isFair) expect(() => tally.checkMix()).not.toThrow();
  else expect(() => tally.checkMix()).toThrow("The bots must play");
});
