import fc from "fast-check";
import { expect, test } from "vitest";
import { rollId } from "./dice.ts";
import { averageOf, formatDice, parseDice } from "./expression.ts";
import { seededDice } from "./seeded-dice.ts";

test.each([
  { typed: "2d6+3", means: "2d6+3", average: 10 },
  { typed: " D8 ", means: "1d8", average: 4.5 },
  { typed: "2 d 6 − 1", means: "2d6-1", average: 6 },
  { typed: "1d4 + 2 + 1d6 – 5", means: "1d4+1d6-3", average: 3 },
  { typed: "12", means: "12", average: 12 },
  { typed: "200d1000", means: "200d1000", average: 100_100 },
])("$typed reads as $means", ({ typed, means, average }) => {
  expect(formatDice(parseDice(typed))).toBe(means);
  expect(averageOf(parseDice(typed))).toBe(average);
});

test.each([
  { typed: "", position: 1 },
  { typed: "0d6", position: 1 },
  { typed: "2d0", position: 1 },
  { typed: "2d6 3", position: 5 },
  { typed: "2d6+", position: 4 },
  { typed: "2d6 - 1d4", position: 5 },
])("$typed is refused at position $position", ({ typed, position }) => {
  expect(parseDice(typed).error).toMatchObject({ code: "invalid", position });
});

test.each(["201d6", "150d6+51d4", "1d1001", "1000001", "9".repeat(400)])("%s is too large", (typed) => {
  expect(parseDice(typed).error.code).toBe("too-large");
});

test("any text is refused, or reads the same once written out", () => {
  const text = fc.string({ unit: fc.constantFrom(..."0126dD+-– x") });
  fc.assert(
    fc.property(text, (typed) => {
      const dice = parseDice(typed);
      if (dice.error) expect(["invalid", "too-large"]).toContain(dice.error.code);
      else expect(parseDice(formatDice(dice))).toEqual(dice);
    }),
    { seed: 1, numRuns: 2_000 },
  );
});

test("seeded dice repeat, and show every face and no other", () => {
  const faces = (dice) => Array.from({ length: 200 }, () => dice.roll(6));
  expect(faces(seededDice(4))).toEqual(faces(seededDice(4)));
  expect(new Set(faces(seededDice(4)))).toEqual(new Set([1, 2, 3, 4, 5, 6]));
});

test("an id starts with a letter, so that it keeps its place as an object's key", () => {
  expect(rollId({ roll: () => 1 })).toBe("a000000000");
  expect(rollId({ roll: (sides) => sides })).toBe("zzzzzzzzzz");
});
