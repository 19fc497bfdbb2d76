import { limits } from "@affray/shared/limits";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seatNameFor } from "./seat-names.ts";

test.each([
  "GM",
  "gm",
  "G M",
  "G.M.",
  "[GM]",
  "G\u200bM",
  "ＧＭ",
  "𝐆𝐌",
  "G\u041c",
  "\u050c\u039c",
  "\u13c0\u13b7",
  "Ǵ M",
  "the game master",
  "DM",
  "GM: I say",
  "GM (secret)",
])("%s would pass for the GM", (name) => {
  expect(seatNameFor(name, []).error.code).toBe("conflict");
});

test.each(["\u200b", "\u3164", "\u2800 \u2800"])("%j cannot be seen", (name) => {
  expect(seatNameFor(name, []).error.code).toBe("invalid");
});

test.each([
  { wanted: "Gmork", others: [], gets: "Gmork" },
  { wanted: "Anna", others: ["Ann"], gets: "Anna" },
  { wanted: "Мария", others: ["Ann", "Марина"], gets: "Мария" },
  { wanted: "🐉", others: ["🦊"], gets: "🐉" },
  { wanted: "Ann", others: ["Ann"], gets: "Ann (2)" },
  { wanted: "ANN", others: ["Ann", "Ann 2"], gets: "ANN (3)" },
  { wanted: "\u0410nn", others: ["Ann"], gets: "\u0410nn (2)" },
  { wanted: "маша", others: ["Маша"], gets: "маша (2)" },
  { wanted: "lan", others: ["Ian"], gets: "lan (2)" },
  { wanted: "B0b", others: ["Bob"], gets: "B0b (2)" },
  { wanted: "Mary \n  Ann", others: ["Mary-Ann"], gets: "Mary Ann (2)" },
  { wanted: "\u202eMG", others: [], gets: "MG" },
])("$wanted beside $others is $gets", ({ wanted, others, gets }) => {
  expect(seatNameFor(wanted, others)).toBe(gets);
});

test("any name, however often it is repeated, gives different names within the limit", () => {
  const names = fc.string({ unit: "binary", minLength: 1, maxLength: 90, size: "max" });
  const property = fc.property(names, (text) => {
    const wanted = text.slice(0, limits.nameLength).toWellFormed();
    fc.pre(!seatNameFor(wanted, []).error);
    const given = [];
    while (given.length < 4) given.push(seatNameFor(wanted, given));
    expect(new Set(given.filter(({ length }) => length <= limits.nameLength)).size).toBe(4);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
