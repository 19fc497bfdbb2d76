import fc from "fast-check";
import { expect, test } from "vitest";
import { freeNames, kindOf } from "./names.ts";

const creature = (name, hp = 5) => ({ name, sheet: { hp }, weapons: [] });

test.each([
  { name: "Agent 47", beside: [], kind: "Agent 47" },
  { name: "Agent 47", beside: ["Agent", "Agent 48"], kind: "Agent 47" },
  { name: "Agent 47 2", beside: ["Agent 47"], kind: "Agent 47" },
  { name: "Hound 2", beside: ["Hound"], kind: "Hound" },
  { name: "Hound 4", beside: ["Hound 2", "Hound 3"], kind: "Hound" },
  { name: "Mark 2", beside: ["Mark 1"], theirHp: 9, kind: "Mark 2" },
])("$name, beside $beside, is kept as $kind", ({ name, beside, theirHp, kind }) => {
  expect(kindOf(creature(name), [creature(name), ...beside.map((each) => creature(each, theirHp))])).toBe(kind);
});

test("names that are taken are numbered on, and the others stay", () => {
  const wanted = ["Hound 1", "Hound 2", "Vera", "Agent 47"];
  expect(freeNames(wanted, ["Hound 1", "Hound 2", "Vera"])).toEqual(["Hound 3", "Hound 4", "Vera 2", "Agent 47"]);
});

test("no name is given twice, however long", () => {
  const names = fc.array(fc.constantFrom("Rat", "Rat 1", "Rat 2", "Rat 02", "Rat 2 2", "x".repeat(80), "7"));
  const property = fc.property(names, names, (wanted, taken) => {
    const given = freeNames(wanted, taken);
    expect(new Set(given.filter((name) => !taken.includes(name) && name.length <= 80)).size).toBe(wanted.length);
  });
  fc.assert(property, { seed: 2 });
});
