import fc from "fast-check";
import { expect, test } from "vitest";
import { Fight } from "../../testing/fight.ts";
import { lexicon } from "../vitality/damage-types.ts";
import { vitality } from "../vitality/index.ts";
import { formatDefence } from "./defence.ts";
import { parseDefences } from "./defence-parser.ts";

const settings = vitality.settingsSchema.parse({});
const parse = (kind, text) => parseDefences(text, kind, lexicon, settings);

const readings = [
  ["resistance", "cold 5", "cold 5"],
  ["resistance", "5 cold", "cold 5"],
  ["resistance", "Cold Resistance 5", "cold 5"],
  ["resistance", "Resist lightning: 10.", "electricity 10"],
  ["resistance", "3/-", "all 3"],
  ["resistance", "Resistance 3 / -", "all 3"],
  ["resistance", "DR 3/iron", "all 3 (except iron)"],
  ["resistance", "resistance 5 to all damage", "all 5"],
  ["resistance", "resistance 4 to physical damage (except rock salt)", "physical 4 (except rock salt)"],
  ["resistance", "physical 4, except silver or magical weapons", "physical 4 (except silver, magical)"],
  ["resistance", "physical (except silver) 4", "physical 4 (except silver)"],
  ["resistance", "all 5 (except force, void, and mental)", "all 5 (except force, void, psychic)"],
  ["resistance", "nonmagical piercing 2", "non-magical piercing 2"],
  ["resistance", "non-magical 2", "non-magical all 2"],
  ["resistance", "energy 2 (except non-magical); precision 3", "energy 2 (except non-magical); precision 3"],
  ["weakness", "Vulnerable to silver 10, fire 5", "silver 10; fire 5"],
  ["immunity", "Immune to critical hits", "critical hits"],
  ["immunity", "poison, precision, non-magical physical", "poison; precision; non-magical physical"],
  ["resistance", "DR 10/magical and silver", "all 10 (except both magical and silver)"],
  ["resistance", "DR 10/magic or silver", "all 10 (except magical, silver)"],
  ["resistance", "DR 10/magic and/or silver", "all 10 (except magical, silver)"],
  ["resistance", "DR 10/iron or silver & magic; fire 5", "all 10 (except iron, both silver and magical); fire 5"],
  ["resistance", "physical 5 (except magical silver)", "physical 5 (except both magical and silver)"],
  ["resistance", "all 5 (except force and void)", "all 5 (except force, void)"],
  ["resistance", "Resist acid, cold, and fire 10, sonic 5", "acid 10; cold 10; fire 10; sonic 5"],
  ["resistance", "resistance 5 to fire and cold (except magical)", "fire 5 (except magical); cold 5 (except magical)"],
  ["resistance", "piercing 5, slashing 5 (except silver)", "piercing 5; slashing 5 (except silver)"],
  ["resistance", "non-magical piercing 5, slashing 5", "non-magical piercing 5; slashing 5"],
  ["resistance", "5 nonmagical piercing, slashing 5", "non-magical piercing 5; slashing 5"],
  ["immunity", "from fire, from cold", "fire; cold"],
  ["resistance", "nonmagical piercing and slashing 5", "non-magical piercing 5; non-magical slashing 5"],
  [
    "resistance",
    "fire 5, piercing 5, slashing 5 from nonmagical attacks",
    "fire 5; non-magical piercing 5; non-magical slashing 5",
  ],
  [
    "immunity",
    "bludgeoning, piercing, slashing from nonmagical attacks",
    "non-magical bludgeoning; non-magical piercing; non-magical slashing",
  ],
  [
    "immunity",
    "Damage Immunities poison; piercing, and slashing from nonmagical attacks that aren't silvered",
    "poison; non-magical piercing (except silver); non-magical slashing (except silver)",
  ],
  [
    "immunity",
    "fire, piercing, slashing, from nonmagical weapons not made with iron weapons",
    "fire; non-magical piercing (except iron); non-magical slashing (except iron)",
  ],
  ["immunity", "piercing; slashing from nonmagical attacks", "piercing; non-magical slashing"],
  ["immunity", "fire, cold from magical attacks, acid", "magical fire; magical cold; acid"],
  ["immunity", "piercing, slashing (nonmagical)", "non-magical piercing; non-magical slashing"],
  ["immunity", "nonmagical piercing, slashing, poison", "non-magical piercing; non-magical slashing; poison"],
  [
    "immunity",
    "poison, piercing, slashing (except silver)",
    "poison; piercing (except silver); slashing (except silver)",
  ],
];

test.each(readings)("the %s %j is %j", (kind, text, meaning) => {
  expect(parse(kind, text).map(formatDefence).join("; ")).toBe(meaning);
});

test.each([
  ["resistance", "phsyical 5", 1, 'Did you mean "physical"'],
  ["resistance", "physical 5 (except sliver)", 20, 'Did you mean "silver"'],
  ["resistance", "physical 5 (except silver", 26, 'Expected a comma or ")"'],
  ["resistance", "DR 5/cold iron", 11, "comma between exceptions"],
  ["resistance", "DR 10/magical and good", 19, 'Unknown "good" at position 19.'],
  ["resistance", "bludgeoning, piercing from nonmagical attacks", 1, "needs a number"],
  ["resistance", "fire 5, cold", 9, "needs a number"],
  ["resistance", "fire; cold 5", 1, "needs a number"],
  ["resistance", "5 fire, cold, acid 10", 9, "needs a number"],
  ["resistance", "fire", 1, "needs a number"],
  ["weakness", "fire", 1, "needs a number"],
  ["resistance", "5", 1, "Name what it is against"],
  ["resistance", "fire 5 6", 8, "one number"],
  ["resistance", "fire -5", 6, "Expected a type"],
  ["resistance", "critical hits 5", 1, "Only an immunity"],
  ["weakness", "Fire Resistance 5", 6, "another list"],
  ["immunity", "fire 5", 1, "no number"],
])("the %s %j is refused at position %i", (kind, text, position, message) => {
  expect(parse(kind, text).error).toEqual({ code: "bad-profile", position, message: expect.stringContaining(message) });
});

test("spacing, case and dashes make no difference", () => {
  const styles = [fc.constantFrom(" ", "   ", "\u00a0"), fc.constantFrom("-", "–", "—", "−"), fc.boolean()];
  const property = fc.property(fc.constantFrom(...readings), ...styles, ([kind, text], space, dash, isLoud) => {
    const typed = ` ${text.replace(/[(),/]/g, " $& ")} `.replaceAll(" ", space).replaceAll("-", dash);
    expect(parse(kind, isLoud ? typed.toUpperCase() : typed)).toEqual(parse(kind, text));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("any text is read or refused at a position within it", () => {
  const scrap = fc.oneof(
    fc.constantFrom(..."/-(),;.5 ", "except ", "fire ", "all ", "magical ", "or ", "and ", "from ", "slashing "),
    fc.string(),
  );
  const property = fc.property(fc.array(scrap, { maxLength: 12 }), (scraps) => {
    const text = scraps.join("");
    const read = parse("resistance", text);
    if (read.error) expect(read.error.position).toBeLessThanOrEqual(text.length + 1);
    else expect(parse("resistance", read.map(formatDefence).join("; "))).toEqual(read);
  });
  fc.assert(property, { seed: 2, numRuns: 2_000 });
});

test.each([
  { resists: "DR 10/magical and silver", hit: "12 slashing | silver", takes: 2 },
  { resists: "DR 10/magical and silver", hit: "12 slashing | magical", takes: 2 },
  { resists: "DR 10/magical and silver", hit: "12 slashing | magical, silver", takes: 12 },
  { resists: "DR 5/bludgeoning and piercing", hit: "8 piercing", takes: 3 },
  { resists: "DR 5/bludgeoning and piercing", hit: "8 piercing + 6 bludgeoning", takes: 14 },
  { resists: "bludgeoning, slashing 5 from nonmagical attacks", hit: "8 bludgeoning | magical", takes: 8 },
])("$hit against $resists deals $takes", ({ resists, hit, takes }) => {
  const fight = new Fight(vitality);
  fight.add("a", [0, 0], { vitality: 40, wounds: 5, resistances: [resists] });
  fight.play({ type: "damage", target: "a", profile: hit });
  expect(fight.combatant("a").pools.vitality.value).toBe(40 - takes);
});

test("a sheet keeps its defences as typed, and a mistake names its list", () => {
  const fight = new Fight(vitality);
  const sheet = { vitality: 5, wounds: 5, weaknesses: ["Iron 2"], vulnerabilities: ["5 FIRE"] };
  fight.add("a", [0, 0], sheet);
  expect(fight.combatant("a").sheet.weaknesses).toEqual(["Iron 2", "5 FIRE"]);
  expect(
    fight.send({ type: "edit", target: "a", sheet: { ...sheet, resistances: ["all 2", "3 clod"] } }).error,
  ).toEqual({
    code: "bad-profile",
    message: 'Resistances, "3 clod": Unknown "clod" at position 3. Did you mean "cold"?',
    position: 3,
  });
  const crowded = { ...sheet, immunities: Array(50).fill("fire, cold, acid") };
  expect(fight.refusal({ type: "edit", target: "a", sheet: crowded })).toBe("too-large");
});
