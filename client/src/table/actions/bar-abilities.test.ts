import { expect, test } from "vitest";
import { isNeverInFight } from "./bar-abilities.ts";

test.each([
  [{ inFight: true }, false],
  [{ inFight: false }, true],
  [{ not: { inFight: true } }, true],
  [{ not: { inFight: false } }, false],
])("whether %j keeps an ability out of fights is %s", (only, isKeptOut) => {
  expect(isNeverInFight({ if: [only] })).toBe(isKeptOut);
});
