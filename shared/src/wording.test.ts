import { expect, test } from "vitest";
import { likelyWord } from "./wording.ts";

const vocabulary = ["force", "fire", "cold", "orichalcum", "bronze", "bleeding", "arm", "STN"];

test.each([
  { typed: "frie", meant: "fire" },
  { typed: "Forse", meant: "force" },
  { typed: "cod", meant: "cold" },
  { typed: "orikalcum", meant: "orichalcum" },
  { typed: "bleed", meant: "bleeding" },
  { typed: "armour", meant: "arm" },
  { typed: "stun", meant: "STN" },
  { typed: "frightened", meant: undefined },
  { typed: "prone", meant: undefined },
  { typed: "holy", meant: undefined },
  { typed: "a", meant: undefined },
  { typed: "", meant: undefined },
])("$typed is taken for $meant", ({ typed, meant }) => {
  expect(likelyWord(typed, vocabulary)).toBe(meant);
});
