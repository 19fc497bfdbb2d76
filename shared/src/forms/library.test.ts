import fc from "fast-check";
import { expect, test } from "vitest";
import { crimsonBlues as ruleset } from "../rulesets/crimson-blues/index.ts";
import { addToLibrary, checkCreature, emptyLibrary, libraryFileOf, readLibrary } from "./library.ts";

const hound = { name: "Hound", sheet: { hp: 12, chp: 2 } };

const rules = { ruleset, settings: ruleset.settingsSchema.parse({}) };
const read = (contents) => readLibrary(libraryFileOf(ruleset.id, contents), ruleset);

const many = Array(200_000).fill(0);
const deep = JSON.parse(`${"[".repeat(50_000)}${"]".repeat(50_000)}`);

test.each([
  ["Skipped creature 2, Name: This is missing.", { creatures: [hound, { sheet: {} }] }],
  ["Skipped Rat, Picture: Must be a PNG", { creatures: [{ ...hound, name: "Rat", picture: "a.png" }, hound] }],
  ["Skipped Hound: May be at most 192 KB", { creatures: [{ ...hound, sheet: { traits: many } }, hound] }],
  ["28 levels deep", { creatures: [hound], weapons: [{ name: deep }] }],
])("a damaged entry leaves the rest of a library whole: %s", (words, contents) => {
  expect(read(contents)).toMatchObject({
    library: { creatures: [hound], weapons: [] },
    notes: [expect.stringContaining(words)],
  });
});

test("a library that is too long is refused, and one that is all damage has few notes", () => {
  expect(read({ creatures: many }).error).toMatchObject({ code: "too-large" });
  expect(read({ creatures: many.slice(0, 2_000) }).notes.slice(20)).toEqual(["Skipped 1980 more."]);
});

test("a creature that would not work at a table is told so in the form's words", () => {
  const weapons = [
    { name: "Bite", profile: "1 DMG", range: 1 },
    { name: "Claw", range: 1 },
  ];
  expect(checkCreature(rules, { ...hound, weapons, items: [], abilities: [], resources: [] }).error.message).toBe(
    "Hound, Weapon 2, Profile: This is missing.",
  );
});

test("a namesake replaces what is kept or stands beside it, and a copy is not added", () => {
  const stronger = { name: "hound", sheet: { hp: 20, chp: 2 } };
  const library = { ...emptyLibrary, creatures: [hound] };
  const adding = (...creatures) => ({ ...emptyLibrary, creatures });
  expect(addToLibrary(library, adding(stronger)).error.message).toContain("already has Hound, with other details");
  expect(addToLibrary(library, adding(stronger), "replace").creatures).toEqual([stronger]);
  expect(addToLibrary(library, adding(stronger), "keep").creatures).toHaveLength(2);
  expect(addToLibrary(library, adding({ sheet: { chp: 2, hp: 12 }, name: "Hound" })).creatures).toEqual([hound]);
  expect(addToLibrary(library, adding(hound, stronger)).creatures).toHaveLength(2);
  expect(addToLibrary(library, adding(hound, stronger), "replace").creatures).toHaveLength(2);
});

test("a creature with anything in any field is taken or refused", () => {
  const key = fc.constantFrom("name", "sheet", "weapons", "items", "picture", "size", "error");
  const value = fc.oneof(
    fc.jsonValue(),
    fc.array(fc.dictionary(fc.constantFrom("id", "name", "profile", "amount"), fc.jsonValue())),
  );
  const property = fc.property(key, value, (key, value) => {
    const { library, notes } = read({ creatures: [{ ...hound, [key]: value }] });
    expect(library.creatures.length + notes.length).toBe(1);
    for (const creature of library.creatures)
      expect(checkCreature(rules, creature)?.error.code).toBeOneOf([undefined, "invalid", "bad-profile", "too-large"]);
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});
