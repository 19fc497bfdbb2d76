import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { aggravated } from "../aggravated/index.ts";
import { lexicon as secretWars } from "../vitality/damage-types.ts";
import { vitality } from "../vitality/index.ts";
import { lexicon as wawnLexicon } from "../wawn/game.ts";
import { wawn } from "../wawn/index.ts";
import { formatProfile } from "./profile.ts";

const games = { vitality, aggravated, wawn };
const parse = (game, text, settings = {}) => games[game].parseProfile(text, games[game].settingsSchema.parse(settings));

test.each([
  ["vitality", "2d6+3 slashing + d4 fire + 2d8 precision", "2d6+3 slashing + 1d4 fire + 2d8 precision"],
  ["vitality", "2 D 6 – 1 Cold damage, 3 acid, and d8 void plus 1 force.", "2d6-1 cold + 3 acid + 1d8 void + 1 force"],
  ["vitality", "1d6+1d4+2piercing+d4fire|MAGIC", "1d6+1d4+2 piercing + 1d4 fire | magical"],
  ["vitality", "(2d6 + 3) slashing,", "2d6+3 slashing"],
  ["vitality", "1 electric + 2 lightning + 3 mental", "1 electricity + 2 electricity + 3 psychic"],
  ["aggravated", "1 electricity + 3 psychic + 1d4 bleeding", "1 electric + 3 mental + 1d4 persistent bleed"],
  ["vitality", "1d6 fire persistent + 2 persistent-acid damage", "1d6 persistent fire + 2 persistent acid"],
  ["vitality", "4 ballistic | Rock‑Salt; non-lethal and silver", "4 ballistic | rock salt, silver, nonlethal"],
  ["vitality", "3d6 fire | DC 15 Reflex save, 4-square cone", "3d6 fire | cone 4, reflex 15"],
  ["vitality", "3d6 fire | burst4 | fort DC 12 | lingers for 2 rounds", "3d6 fire | burst 4, fortitude 12, lingers 2"],
  ["vitality", "2 cold | burst 1 lingers 2 while-inside", "2 cold | burst 1, lingers 2, while inside"],
  ["vitality", "| burst 2, lingers 3, smoke", "| burst 2, lingers 3, smoke"],
  ["wawn", "10", "10 untyped"],
  ["wawn", "1d8 slashing + -1", "1d8-1 slashing"],
  ["wawn", "2d6 damage, 3 fire + 1", "2d6 untyped + 3 fire + 1 untyped"],
  ["wawn", "1d6+1 + 2d8 precision", "1d6+1 untyped + 2d8 precision"],
  ["wawn", "8 fire | 25 % Cruel damage, TRUE", "8 fire | 25% cruel, true"],
  ["wawn", "8 fire | silent [50%] cruel", "8 fire | silent, 50% cruel"],
  ["wawn", "8 fire | cruel 50% silent", "8 fire | 50% cruel, silent"],
])("%s reads %j", (game, text, meaning) => {
  expect(formatProfile(parse(game, text))).toBe(meaning);
});

test.each([
  ["vitality", "2d6 slahsing", 5, 'Did you mean "slashing"'],
  ["vitality", "2d6 fire + 1d4 persistant acid", 16, 'Did you mean "persistent"'],
  ["vitality", "2d6 fire | magical, sliver", 21, 'Did you mean "silver"'],
  ["vitality", "2d6 piercing | rock slat", 16, 'Did you mean "rock salt"'],
  ["vitality", "2d6 fire | cruel", 12, 'Unknown "cruel"'],
  ["aggravated", "2d6 void", 5, 'Unknown "void"'],
  ["wawn", "2d6 fier", 5, 'Did you mean "fire"'],
  ["wawn", "2d6 ballistic", 5, 'Unknown "ballistic"'],
  ["vitality", "2d6", 4, "needs a type"],
  ["vitality", "", 1, "needs damage"],
  ["vitality", "fire", 1, "Expected an amount"],
  ["vitality", "2 fire +", 9, "Expected an amount"],
  ["vitality", "2 fire 3 cold", 8, 'Expected "+"'],
  ["vitality", "2 fire cold", 8, "one type"],
  ["vitality", "2d6 slashing, silver", 15, 'tags go after a "|"'],
  ["vitality", "2d6 precision", 1, "another part"],
  ["wawn", "2d6+3 precision", 1, "another part"],
  ["vitality", "2 bleed + 1d6 precision", 11, "another part"],
  ["vitality", "2 fire + 1d6 precision cold", 10, "type of the first part"],
  ["vitality", "0d6 fire", 1, "rolls nothing"],
  ["vitality", "1d8 - 1d4 fire", 7, "not taken away"],
  ["wawn", "1,000 fire", 1, "without a comma"],
  ["vitality", "2 fire | burst", 10, "needs a number"],
  ["vitality", "2 fire | burst 2, cone 3", 19, "one area"],
  ["vitality", "2 fire | lingers 2", 10, "needs an area"],
  ["vitality", "2 fire | burst 2, smoke", 19, "needs a cloud"],
  ["aggravated", "2 fire | aggravated, superficial", 22, "both"],
  ["wawn", "2 fire | 150% cruel", 10, "at most 100"],
  ["wawn", "2 fire | 50% silent", 10, "no percentage"],
])("%s refuses %j at position %i", (game, text, position, message) => {
  expect(parse(game, text).error).toEqual({ code: "bad-profile", position, message: expect.stringContaining(message) });
});

test.each([
  "150d6 fire + 51d4 persistent acid",
  "1d1001 fire",
  "1000001 fire",
  "1 fire | line 301",
  `1 fire${" ".repeat(500)}`,
  `${"d4+".repeat(150)}1 bleed`,
])("%#: a profile past a limit is too large", (text) => {
  expect(parse("vitality", text).error.code).toBe("too-large");
});

test("materials come from the settings, and cannot take a word that the notation has", () => {
  const settings = { materials: ["Cold Iron"] };
  expect(parse("vitality", "3 cold | cold-iron", settings).materials).toEqual(["cold iron"]);
  expect(parse("vitality", "3 cold | silver", settings).error.code).toBe("bad-profile");
  expect(wawn.settingsSchema.safeParse({ materials: ["silent"] }).success).toBe(false);
});

test("a profile explains itself", () => {
  const profile = parse("vitality", "2d6 fire + 1d4 precision | cone 3, reflex 14, magical");
  expect(vitality.explainProfile(profile, vitality.settingsSchema.parse({}))).toBe(
    "2d6 fire + 1d4 precision (as fire), in a cone of 3 squares, with no attack roll, halved by a reflex save of 14, magical",
  );
});

describe.each([
  ["vitality", secretWars],
  ["wawn", wawnLexicon],
])("any %s profile", (game, { types, tags }) => {
  const amount = fc.constantFrom(["3"], ["d", "8"], ["2", "d", "6", "-", "1"], ["1", "d", "4", "+", "2", "d", "10"]);
  const part = fc.tuple(amount, fc.constantFrom([], ["persistent "]), fc.constantFrom(...types)).map((p) => p.flat());
  const extras = fc.subarray(["magical", "non-lethal", "rock-salt", "clings", "burst 2", "will 12", ...tags]);
  const tokens = fc
    .tuple(fc.array(part, { minLength: 1, maxLength: 4 }), extras)
    .map(([parts, list]) => [...parts.flatMap((each, index) => (index ? ["+", ...each] : each)), "|", list.join(",")]);
  const space = fc.infiniteStream(fc.constantFrom("", " ", "  ", "\t", "\u00a0"));

  test("reads the same whatever its spacing, case and dashes, and survives being stored", () => {
    const dash = fc.constantFrom("-", "–", "—", "−", "‑");
    const property = fc.property(tokens, space, dash, fc.boolean(), (list, spaces, anyDash, isLoud) => {
      const clean = parse(game, list.join(""));
      const typed = list.map((token) => spaces.next().value + token.replaceAll("-", anyDash)).join("");
      expect(clean.error).toBeUndefined();
      expect(parse(game, isLoud ? typed.toUpperCase() : typed)).toEqual(clean);
      expect(parse(game, formatProfile(clean))).toEqual(clean);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test("however garbled, is read or refused at a position within it", () => {
    const scrap = fc.oneof(fc.constantFrom(..."+-|,%()d069 ", "precision", "lingers", ...types), fc.string());
    const garbled = fc.tuple(tokens, fc.nat(), scrap).map(([list, at, text]) => list.toSpliced(at % 12, at % 2, text));
    const text = fc.oneof(garbled, fc.array(scrap)).map((list) => list.join(""));
    const property = fc.property(fc.oneof(text, fc.string({ unit: "binary" })), (typed) => {
      const read = parse(game, typed);
      if (!read.error) expect(formatProfile(parse(game, formatProfile(read)))).toBe(formatProfile(read));
      else if (read.error.code !== "too-large") expect(read.error.position).toBeLessThanOrEqual(typed.length + 1);
    });
    fc.assert(property, { seed: 2, numRuns: 1_000 });
  });
});
