import fc from "fast-check";
import { expect, test } from "vitest";
import { isRefusal } from "../refusal.ts";
import { crimsonBlues as ruleset } from "../rulesets/crimson-blues/index.ts";
import { checkLibrary, emptyLibrary, readLibrary } from "./library.ts";

const hound = { name: "Hound", sheet: { hp: 12, chp: 2 } };

function faultIn(contents) {
  const library = readLibrary({ ...emptyLibrary(ruleset.id), ...contents }, ruleset);
  const rules = { ruleset, settings: ruleset.settingsSchema.parse({}) };
  return (isRefusal(library) ? library : checkLibrary(rules, library))?.error;
}

const many = Array(200_000).fill(0);
const deep = JSON.parse(`${"[".repeat(50_000)}${"]".repeat(50_000)}`);

test.each([
  ['"creatures.1.name" is missing.', { creatures: [hound, { sheet: {} }] }],
  ['"creatures.0.picture" must be a PNG', { creatures: [{ ...hound, picture: "https://example.org/a.png" }] }],
  ["Weapon 1, profile: This is missing.", { weapons: [{ name: "Axe" }] }],
  ['"creatures" may be at most 2,000 items', { creatures: many }],
  ['"creatures.0" may be at most 64 KB', { creatures: [{ ...hound, sheet: { traits: many } }] }],
  ["8 levels deep", { weapons: [{ name: deep }] }],
])("a library is refused with: %s", (words, contents) => {
  expect(faultIn(contents).message).toContain(words);
});

test("a creature with anything in any field is taken or refused", () => {
  const key = fc.constantFrom("name", "sheet", "weapons", "items", "picture", "size", "error");
  const value = fc.oneof(
    fc.jsonValue(),
    fc.array(fc.dictionary(fc.constantFrom("id", "name", "profile", "amount"), fc.jsonValue())),
  );
  const property = fc.property(key, value, (key, value) => {
    expect(faultIn({ creatures: [{ ...hound, [key]: value }] })?.code).toBeOneOf([
      undefined,
      "invalid",
      "bad-profile",
      "too-large",
    ]);
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});
