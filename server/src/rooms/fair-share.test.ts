import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { FairShare } from "./fair-share.ts";

beforeEach(() => vi.useFakeTimers({ toFake: ["performance"] }));
afterEach(() => vi.useRealTimers());

const work = (share, ms) => share.charge(() => vi.advanceTimersByTime(ms));

test("a room that uses a fifth of the time never rests", () => {
  const share = new FairShare();
  for (let command = 0; command < 1_000; command++) {
    work(share, 10);
    vi.advanceTimersByTime(40);
  }
  expect(share.restMs).toBe(0);
});

test("a room that floods gets a quarter of the time, once its burst is spent", () => {
  const share = new FairShare();
  const start = performance.now();
  for (let command = 0; command < 100; command++) {
    work(share, 500);
    vi.advanceTimersByTime(share.restMs);
  }
  expect((100 * 500) / (performance.now() - start)).toBeCloseTo(0.25, 2);
});
