import { expect, test } from "vitest";
import { nearestWord } from "./wording.ts";

test.each([
  { typed: "frie", meant: "fire" },
  { typed: "forse", meant: "force" },
  { typed: "cod", meant: "cold" },
])("$typed is taken for $meant", ({ typed, meant }) => {
  expect(nearestWord(typed, ["force", "fire", "cold"])).toBe(meant);
});
