import { describe, expect, test } from "vitest";
import { z } from "zod";
import { armed, Fight } from "../../testing/fight.ts";
import { aggravated } from "../aggravated/index.ts";
import { ownD20 } from "../own-d20/index.ts";
import { vitality } from "../vitality/index.ts";
import { wawn } from "../wawn/index.ts";

const rot = { name: "grave rot", group: "energy" };
const change = (settings) => ({ type: "settings", settings });

function lossOf(fight, id) {
  const pools = fight.combatant(id).pools;
  const { max, value } = pools[fight.ruleset.pools[0].id];
  return max - value;
}

describe.each([vitality, aggravated, wawn, ownD20])("in $id", (ruleset) => {
  function table(sheet, gear) {
    const fight = new Fight(ruleset, { extraTypes: [rot, { name: "thorn", group: "physical" }] });
    fight.play(change({ materials: ["Cold  Iron", "iron"] }));
    fight.add("b", [1, 0], { ...ruleset.typical.sheet, ...sheet }, gear);
    return fight;
  }

  test.each([
    { hit: "7 Grave-Rot", takes: 7 },
    { hit: "7 grave rot", resistances: ["energy 2", "physical 5"], takes: 5 },
    { hit: "7 grave rot + 7 fire", resistances: ["all 3 (except grave rot)"], takes: 11 },
    { hit: "7 grave rot", immunities: ["energy"], takes: 0 },
    { hit: "7 thorn | cold iron", weaknesses: ["cold iron 5"], takes: 12 },
    { hit: "7 cold + 1 slashing | iron", weaknesses: ["cold iron 5"], takes: 8 },
    { hit: "7 slashing | cold-iron", weaknesses: ["cold 5", "iron 5"], takes: 7 },
    { hit: "7 slashing + 7 cold | cold iron", resistances: ["all 5 (except cold iron)"], takes: 9 },
    { hit: "7 slashing + 7 cold | iron", resistances: ["all 5 (except cold, iron)"], takes: 14 },
    { hit: "3 fire", weaknesses: ["area 5"], takes: 3 },
    { hit: "3 fire + 3 cold | burst 1", weaknesses: ["area damage 5"], takes: 11 },
    { hit: "3 fire + 3 cold | burst 1", weaknesses: ["area 5"], immunities: ["fire"], takes: 8 },
    { hit: "3 fire + 3 cold | burst 1, lingers 2", resistances: ["area 2"], takes: 2 },
    { hit: "3 fire | burst 1", resistances: ["all 2 (except area)"], takes: 3 },
  ])("$hit against $immunities $weaknesses $resistances deals $takes", ({ hit, takes, ...defences }) => {
    const fight = table(defences);
    fight.damage("b", hit);
    expect(lossOf(fight, "b")).toBe(takes);
  });

  test("an extra type persists, is treated, and is undone with its setting", () => {
    const fight = table({ resistances: ["energy 1"] });
    fight.damage("b", "3 persistent grave rot");
    fight.start("b");
    expect(lossOf(fight, "b")).toBe(2);
    fight.play({ type: "assist", actor: "b", target: "b", against: "persistent-grave-rot", automatic: true });
    expect(fight.conditions("b")).toEqual({});
    fight.play(change({ extraTypes: [] }));
    expect(fight.refusal({ type: "damage", target: "b", profile: "1 grave rot" })).toBe("bad-profile");
    fight.play({ type: "undo" });
    expect(fight.send({ type: "damage", target: "b", profile: "1 grave rat" }).error.message).toContain('"grave rot"?');
  });
});

const blight = { id: "blight", label: "Blight", eachTurn: [{ damage: "1 grave rot" }] };
const mist = { id: "mist", name: "Mist", area: "burst 1", range: 9, lingers: 2, do: [{ damage: "1 grave rot" }] };
const ghoul = (sheet, gear) => ({
  type: "add",
  id: "g",
  name: "Ghoul",
  at: [0, 0],
  sheet: { hp: 9, ...sheet },
  ...gear,
});
const leaveBehind = (ability, aim) => [
  ghoul({}, { abilities: [ability] }),
  { type: "use", actor: "g", ability: ability.id, ...aim },
  { type: "edit", target: "g", abilities: [] },
];

test.each([
  { user: "a weapon", names: "Ghoul", commands: [ghoul({}, armed("1 grave rot"))] },
  { user: "an ability", names: "Ghoul", commands: [ghoul({}, { abilities: [mist] })] },
  {
    user: "a test",
    names: "Ghoul",
    commands: [ghoul({}, { abilities: [{ id: "x", name: "X", if: [{ hurtBy: "grave rot" }] }] })],
  },
  { user: "a resistance", names: "Ghoul", commands: [ghoul({ resistances: ["grave rot 2"] })] },
  { user: "an immunity", names: "Ghoul", commands: [ghoul({ immunities: ["grave rot"] })] },
  { user: "a table's condition", names: "Blight", commands: [change({ conditions: [blight] })] },
  {
    user: "persistent damage",
    names: "Ghoul",
    commands: [ghoul(), { type: "damage", target: "g", profile: "1 persistent grave rot" }],
  },
  {
    user: "a condition written in place",
    names: "Blight",
    commands: leaveBehind({ id: "rot", name: "Rot", do: [{ give: blight, on: "self" }] }),
  },
  {
    user: "a cloud",
    names: "the cloud at",
    commands: [{ type: "damage", at: [5, 5], profile: "1 grave rot | burst 1, lingers 2" }],
  },
  { user: "an ability's cloud", names: "Mist at", commands: leaveBehind(mist, { at: [5, 5] }) },
])("a type that $user uses cannot be removed, but can change its group", ({ names, commands }) => {
  const fight = new Fight(ownD20, { extraTypes: [rot] });
  for (const command of commands) fight.play(command);
  expect(fight.send(change({ extraTypes: [] })).error.message).toContain(names);
  expect(fight.refusal(change({ extraTypes: [{ name: " GRAVE_ROT " }] }))).toBeUndefined();
});

test.each([
  ...["Fire", "energy", "magical", "burst", "area", "precision", "persistent", "weapon"].map((name) => ({
    types: [{ name }],
    says: "already means something else",
  })),
  { types: [{ name: "lightning" }], says: 'is already read as "electricity"' },
  { types: [{ name: "fire and ice" }], says: "has a word" },
  { types: [{ name: "RockSalt" }], says: "is a material" },
  { types: [{ name: "silvered" }], says: "is a material" },
  { types: [rot, { name: "Grave-rot" }], says: "a second time" },
  { types: [{ name: "d6" }], says: "one to four words" },
  { types: [{ name: "rot", group: "enrgy" }], says: "one of physical, energy" },
  { types: [{ name: "rot", colour: "url(x)" }], says: "a colour such as" },
])("the types $types are refused: $says", ({ types, says }) => {
  expect(new Fight(ownD20).send(change({ extraTypes: types })).error.message).toContain(says);
});

test("a game built on the d20 settings can replace one of them, and still keeps types and materials apart", () => {
  const settingsSchema = ownD20.settingsSchema.extend({ flatCheckDc: z.int().default(11) });
  const fight = new Fight({ ...ownD20, settingsSchema });
  expect(fight.knowledge().settings.flatCheckDc).toBe(11);
  expect(fight.refusal(change({ extraTypes: [{ name: "silver" }] }))).toBe("invalid");
});

test("an extra type is stored as if it had been typed cleanly", () => {
  const typed = { name: " Grave   Rot", group: "Energy ", colour: "#A0F" };
  expect(ownD20.settingsSchema.parse({ extraTypes: [typed] }).extraTypes).toEqual([{ ...rot, colour: "#aa00ff" }]);
});

test.each([
  { what: "an area", ability: { area: "burst 1", do: [{ damage: "1 fire" }] }, takes: 6 },
  {
    what: "a save in an area",
    ability: { area: "burst 1", do: [{ save: "will", dc: 99, damage: "1 fire" }] },
    takes: 6,
  },
  { what: "a lingering area", ability: { area: "burst 1", lingers: 1, do: [{ damage: "1 fire" }] }, takes: 6 },
  { what: "one target", ability: { do: [{ damage: "1 fire" }] }, takes: 1 },
  { what: "an area's cost to its user", ability: { area: "cone 1", do: [{ damage: "1 fire", on: "self" }] }, takes: 1 },
])("against a weakness to area, $what deals $takes", ({ ability, takes }) => {
  const fight = new Fight(ownD20, { saveDegrees: false });
  const sheet = { hp: 20, weaknesses: ["area 5"] };
  fight.add("a", [0, 0], sheet, { abilities: [{ id: "x", name: "X", range: 9, ...ability }] });
  fight.add("b", [5, 0], sheet);
  const aim = ability.area === "cone 1" ? { at: [1, 0] } : { target: "b" };
  fight.play({ type: "use", actor: "a", ability: "x", ...aim });
  expect(lossOf(fight, "a") + lossOf(fight, "b")).toBe(takes);
});
