import { describe, expect, test } from "vitest";
import { aggravated } from "../rulesets/aggravated/index.ts";
import { crimsonBlues } from "../rulesets/crimson-blues/index.ts";
import { wawn } from "../rulesets/wawn/index.ts";
import { able, Duel, sword, useOf } from "../testing/duel.ts";
import { armed, attackOf, Fight, spectator } from "../testing/fight.ts";

function duel(ability, { user, target, settings, ruleset } = {}) {
  const fight = new Duel(settings, ruleset);
  fight.hero("a", [2, 2], { ...sword(), ...able(ability), ...user });
  fight.foe("b", [3, 2], target);
  return fight;
}

describe("a save", () => {
  const branches = { onFailure: [{ give: "slowed" }], onSuccess: [{ give: "clumsy" }] };
  test.each([
    { face: 5, loses: 18, gains: ["slowed"] },
    { face: 6, loses: 9, gains: ["slowed"] },
    { face: 15, loses: 4, gains: ["clumsy"] },
    { face: 19, reflex: 6, loses: 0, gains: [] },
    { face: 20, loses: 0, gains: [] },
    { face: 1, reflex: 14, loses: 9, gains: ["slowed"] },
    { face: 1, saveDegrees: false, loses: 9, gains: ["slowed"] },
    { face: 20, saveDegrees: false, loses: 4, gains: ["clumsy"] },
    { face: 5, resistances: ["fire 5"], loses: 13, gains: ["slowed"] },
  ])(
    "of $face against DC 15 loses $loses of 9",
    ({ face, reflex = 0, saveDegrees = true, resistances, loses, gains }) => {
      const steps = [{ save: "Reflex", dc: 15, damage: "9 fire", ...branches }];
      const fight = duel(
        { do: steps },
        { target: { sheet: { saves: { reflex }, resistances } }, settings: { saveDegrees } },
      );
      fight.use("a", "b", { save: [face] });
      expect([fight.lost("b"), Object.keys(fight.conditions("b"))]).toEqual([loses, gains]);
    },
  );

  test("may leave other shares of the damage", () => {
    const onFailure = [{ damage: "9 fire", share: "half" }];
    const fight = duel({ do: [{ save: "will", dc: 15, onFailure }] });
    fight.use("a", "b", { save: [1] });
    expect(fight.lost("b")).toBe(4);
  });

  test.each([
    { immunities: [], has: { clumsy: { value: 2, rounds: 3 } } },
    { immunities: ["poison"], has: {} },
  ])("tagged poison gives two doses that add up, unless $immunities", ({ immunities, has }) => {
    const dose = { give: "clumsy", rounds: "1d4", adds: true };
    const steps = [{ save: "will", dc: 15, tags: ["poison"], onFailure: [dose] }];
    const fight = duel({ do: steps }, { target: { sheet: { immunities } } });
    for (const rounds of [3, 4]) fight.use("a", "b", { save: [9], recharge: [rounds] });
    expect(fight.combatant("b").conditions).toMatchObject(has);
    expect(Object.keys(fight.conditions("b"))).toEqual(Object.keys(has));
  });

  test("halves the sum of a type, and not each part", () => {
    const fight = duel({ do: [{ save: "will", dc: 15, damage: "3 fire + 3 fire" }] }, { ruleset: aggravated });
    fight.use("a", "b", { save: [15] });
    expect(fight.lost("b")).toBe(3);
  });

  test.each([
    { face: 3, hp: 11 },
    { face: 4, hp: 16 },
    { face: 6, hp: 16 },
  ])("in Crimson Blues is a d6 with no degrees: $face leaves $hp", ({ face, hp }) => {
    const fight = new Fight(crimsonBlues);
    fight.add("a", [0, 0], { hp: 20, chp: 4 }, able({ actions: 3, do: [{ save: "grit", dc: 4, damage: "9 DR-DMG" }] }));
    fight.add("b", [1, 0], { hp: 20, chp: 4 });
    fight.start("a", "b");
    fight.play(useOf("a", "b", { rolls: { save: [face] } }));
    expect([fight.pools("b").hp, fight.refusal(useOf("a", "b"))]).toEqual([hp, "no-actions"]);
  });
});

describe("a strike", () => {
  test("adds its extra damage and its modifier, and counts for the next attack", () => {
    const fight = duel({ actions: 2, do: [{ strike: "w", extra: "3 precision", modifier: 2, counts: 2 }] });
    fight.start("a", "b");
    expect(fight.use("a", "b", { attack: [8] }).text).toBe("a uses Knack on b. a hits b. b takes 7 from Weapon.");
    expect(fight.combatant("a").spent).toMatchObject({ actions: 2, attacks: 2 });
  });

  test("is refused beyond its weapon's range, or without its ammunition, which a miss spends", () => {
    const user = { ...sword({ spends: { darts: 1 } }), resources: [{ id: "darts", name: "Darts", max: 1 }] };
    const fight = duel({ range: 9, do: [{ strike: "w" }] }, { user });
    fight.foe("far", [8, 2]);
    expect(fight.refusal(useOf("a", "far"))).toBe("out-of-range");
    fight.use("a", "b", { attack: [2] });
    expect([fight.refusal(useOf("a", "b")), fight.refusal(attackOf("a", "b"))]).toEqual(["no-actions", "no-actions"]);
  });

  test.each([
    { face: 9, gains: [] },
    { face: 10, gains: ["slowed"] },
    { face: 20, gains: ["slowed", "prone"] },
  ])("of $face runs the weapon's own steps: $gains", ({ face, gains }) => {
    const user = sword({ onHit: [{ give: "slowed" }], onCritical: [{ give: "prone" }] });
    const fight = duel({}, { user });
    fight.attack("a", "b", { attack: [face] });
    expect(Object.keys(fight.conditions("b"))).toEqual(gains);
  });

  test("in Crimson Blues is critical when the armour save is", () => {
    const fight = new Fight(crimsonBlues);
    fight.add("a", [0, 0], { hp: 20, chp: 4 }, armed("1 DMG", { onCritical: [{ give: "cursed" }] }));
    fight.add("b", [1, 0], { hp: 20, chp: 9 });
    fight.attack("a", "b", { attack: [6], save: [2] });
    expect(fight.conditions("b").cursed).toBeUndefined();
    fight.attack("a", "b", { attack: [6], save: [1] });
    expect(fight.conditions("b").cursed).toBe(1);
  });
});

describe("a push", () => {
  test.each([
    { why: "in the open", push: 3, ends: [8, 2] },
    { why: "at a creature", push: 3, other: {}, ends: [6, 2] },
    { why: "at a hidden creature", push: 3, other: { hidden: true }, ends: [8, 2] },
    { why: "towards the user", push: -9, ends: [3, 2] },
  ])("$why ends at $ends", ({ push, other, ends }) => {
    const fight = new Duel();
    fight.hero("a", [2, 2], { controller: fight.ann.seat, ...able({ range: 3, do: [{ push }] }) });
    fight.foe("b", [5, 2]);
    if (other) fight.foe("c", [7, 2], other);
    fight.play(useOf("a", "b"), fight.ann);
    expect(fight.combatant("b").at).toEqual(ends);
  });

  test("enters a cloud", () => {
    const fight = duel({ do: [{ push: 3 }] });
    fight.damage([5, 2], "3 fire | burst 0, lingers 2");
    fight.use("a", "b");
    expect([fight.lost("b"), fight.combatant("b").at]).toEqual([3, [6, 2]]);
  });
});

test("a step on the user runs once, however many are reached, and one whose test fails is skipped", () => {
  const steps = [
    { damage: "2 fire" },
    { damage: "5 cold", if: [{ targetIs: "undead" }] },
    { damage: "1 fire", on: "self" },
  ];
  const fight = duel({ targets: 3, do: steps });
  fight.foe("c", [2, 3], { sheet: { traits: ["Undead"] } });
  fight.use("a", undefined, undefined, { targets: ["b", "c", "b"] });
  expect(["a", "b", "c"].map((id) => fight.lost(id))).toEqual([1, 4, 7]);
});

test.each([
  { step: { heal: 5, magical: true }, traits: [], lost: 5 },
  { step: { heal: 5, magical: true }, traits: ["void-healing"], lost: 10 },
  { step: { heal: 5 }, traits: ["Void Healing"], lost: 5 },
  { step: { damage: "4 void + 1 fire" }, traits: ["void-healing"], lost: 7 },
])("$step on a creature with $traits leaves 10 damage at $lost", ({ step, traits, lost }) => {
  const fight = duel({ do: [step] }, { target: { sheet: { traits } } });
  fight.damage("b", "10 fire");
  fight.use("a", "b");
  expect(fight.lost("b")).toBe(lost);
});

test("a note and an ability's text are for those who read the sheet", () => {
  const fight = duel({
    text: "Whispers\na name.",
    partial: true,
    do: [{ note: "The door creaks." }, { damage: "3 fire" }],
  });
  expect(fight.use("a", "b").text).toBe("a uses Knack on b for 3. “Whispers a name.”");
  expect(fight.ledger()).toContain("The door creaks.");
  expect(fight.everything(spectator)).not.toMatch(/Whispers|creaks/);
});

test("steps that set each other off without end are refused", () => {
  const conditions = [{ id: "loop", label: "Loop", stages: [{ do: [{ give: "loop" }] }] }];
  const fight = duel({ do: [{ give: "loop" }] }, { settings: { conditions } });
  expect(fight.refusal(useOf("a", "b"))).toBe("too-large");
});

test("what a silent hit gives is secret, and stops nothing that its victim tries", () => {
  const fight = new Duel({}, wawn);
  fight.foe("a", [2, 2], armed("1 cold | silent", { onHit: [{ give: "stunned" }, { give: "frightened", value: 3 }] }));
  fight.hero("b", [3, 2], { controller: fight.ann.seat, ...sword() });
  const before = fight.everything(fight.ann);
  fight.attack("a", "b", { attack: [19] });
  expect(fight.values("b")).toEqual({ stunned: 1, frightened: 3 });
  expect(fight.everything(fight.ann)).toBe(before);
  expect(fight.needs("b", "a", fight.ann)).toBe(13);
  fight.play(attackOf("b", "a"), fight.ann);
  expect(fight.everything(fight.ann)).not.toMatch(/frightened|stunned/i);
});
