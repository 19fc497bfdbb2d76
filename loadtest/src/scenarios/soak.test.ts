import { expect, test } from "vitest";
import { growthOf, verdictOf } from "./soak.ts";

test.each([
  { minutes: 15, heapLeak: 0, nativeLeak: 0, verdict: "Memory levels off." },
  { minutes: 15, heapLeak: 2, nativeLeak: 0, verdict: "Memory does not level off." },
  { minutes: 15, heapLeak: 0, nativeLeak: 10, verdict: "Memory does not level off." },
  { minutes: 8, heapLeak: 0, nativeLeak: 0, verdict: "It takes 9 minutes to tell whether memory levels off." },
])("$minutes minutes, leaking $heapLeak and $nativeLeak MB a minute", ({ minutes, heapLeak, nativeLeak, verdict }) => {
  const samples = Array.from({ length: 6 * minutes + 1 }, (_, index) => {
    const minute = index / 6;
    const heapMb = 100 + 10 * Math.min(minute, 5) + heapLeak * minute;
    return { minute, heapMb, residentMb: heapMb + 200 + nativeLeak * minute };
  });
  expect(verdictOf(growthOf(samples))).toBe(verdict);
});
