import { expect, test } from "vitest";
import { armed, Fight, spectator } from "../../testing/fight.ts";
import { vitality } from "./index.ts";

function duel(profile, weapon = {}, foe = {}, at = [1, 0]) {
  const fight = new Fight(vitality);
  fight.add("a", [0, 0], { vitality: 20, wounds: 10 }, armed(profile, weapon));
  fight.add("b", at, { vitality: 50, wounds: 10, ac: 14, ...foe });
  return fight;
}

test.each([
  { face: 9, bonus: 4, ac: 14, takes: 0 },
  { face: 10, bonus: 4, ac: 14, takes: 3 },
  { face: 19, bonus: 4, ac: 14, takes: 3 },
  { face: 19, bonus: 5, ac: 14, takes: 8 },
  { face: 1, bonus: 23, ac: 14, takes: 0 },
  { face: 1, bonus: 24, ac: 14, takes: 3 },
  { face: 20, bonus: 0, ac: 21, takes: 3 },
  { face: 20, bonus: 0, ac: 31, takes: 0 },
])("a $face at +$bonus against AC $ac deals $takes", ({ face, bonus, ac, takes }) => {
  const fight = duel("1d8 slashing", { bonus }, { ac });
  fight.attack("a", "b", { attack: [face], damage: [3, 5] });
  expect(50 - fight.pools("b").vitality).toBe(takes);
});

test.each([
  { profile: "1d10 piercing + 1d4 fire", damage: [1, 2, 10], takes: 13 },
  { profile: "1d10 piercing + 1d4 fire", damage: [1, 2, 10], foe: { immunities: ["piercing"] }, takes: 2 },
  { profile: "1d10 piercing", damage: [1, 10], foe: { resistances: ["precision 4"] }, takes: 7 },
  { profile: "6 piercing + 1d4 bleed", damage: [4], takes: 6 },
  { profile: "6 piercing", critDice: "2d4+1", damage: [4, 3], takes: 14 },
])("a critical with $profile against $foe deals $takes", ({ profile, critDice, damage, foe, takes }) => {
  const fight = duel(profile, { critDice }, foe);
  fight.attack("a", "b", { attack: [20], damage });
  expect(50 - fight.pools("b").vitality).toBe(takes);
});

test("the second attack is at -5, and later ones at -10", () => {
  const fight = duel("1 fire");
  fight.start("a", "b");
  const totals = [1, 2, 3, 4].map(() => {
    const { ledger } = fight.attack("a", "b", { attack: [15] }, { force: true });
    return ledger[0].steps[0].total ?? 15;
  });
  expect(totals).toEqual([15, 10, 5, 5]);
});

test.each([
  { hit: "2d6 piercing | bronze", foe: { traits: ["jinn"] }, left: [44, 8] },
  { hit: "2d6 piercing | lead", foe: { traits: ["reaper"], resistances: ["all 9"] }, left: [44, 8] },
  { hit: "1d6 piercing + 1d6 precision | orichalcum", foe: { traits: ["horror"] }, left: [44, 8] },
  { hit: "1d6 piercing + 1d6 precision | silver", foe: { traits: ["spirit", "amorphous"] }, left: [47, 9] },
  { hit: "2d6 piercing | rock salt", foe: { traits: ["ghost"] }, left: [44, 8] },
  { hit: "2d6 piercing | aspen", foe: { bane: "Aspen", baneWounds: false }, left: [44, 10] },
  { hit: "2d6 piercing | iron, nonlethal", foe: { traits: ["faerie"] }, left: [44, 10] },
  { hit: "6 piercing + 2 fire | iron", foe: { traits: ["fey"], immunities: ["piercing"] }, left: [48, 10] },
  { hit: "2d6+47 piercing | iron", foe: { traits: ["fey"] }, left: [0, 5] },
])("$hit is the bane of $foe, and leaves $left", ({ hit, foe, left }) => {
  const fight = duel("1 fire", {}, foe);
  fight.damage("b", hit, { damage: [3, 3] });
  expect(Object.values(fight.pools("b"))).toEqual(left);
  expect(fight.conditions("b").baned).toBe(1);
});

test("a bane counts critical dice, and not the ticks that follow", () => {
  const fight = duel("1d6 slashing + 1d4 bleed | iron", {}, { traits: ["fey"], resistances: ["physical 1"] });
  fight.start("a", "b");
  fight.attack("a", "b", { attack: [20], damage: [2, 2] });
  fight.endTurn({ damage: [3] });
  expect(fight.pools("b")).toEqual({ vitality: 44, wounds: 8 });
});

test("a mistyped bane is refused, and a studied creature's is shown", () => {
  const fight = duel("1 fire", {}, { traits: ["lycanthrope"] });
  const { error } = fight.send({ type: "edit", target: "b", sheet: { vitality: 1, wounds: 1, bane: "apsen" } });
  expect(error).toMatchObject({ code: "bad-profile", message: expect.stringContaining('Did you mean "aspen"') });
  expect(fight.everything(spectator)).not.toContain("silver");
  fight.play({ type: "study", target: "b" });
  expect(fight.combatant("b", spectator).lore.bane).toBe("silver");
});

test.each([
  ["acid", "electricity", undefined],
  ["force", "arcane", undefined],
  ["fire", "cold", undefined],
  ["radiant", "corruption", undefined],
  ["fire", "fire", "invalid"],
  ["radiant", "void", "invalid"],
])("countering with %s against %s is refused as %s", (energy, against, code) => {
  const fight = duel(`1d6 ${energy}`);
  fight.damage("b", `2 persistent ${against}`);
  expect(fight.refusal({ type: "counter", actor: "a", weapon: "w", target: "b", against })).toBe(code);
  expect(fight.conditions("b")).toEqual(code ? { [`persistent-${against}`]: 1 } : {});
});

test.each([
  { cloud: "2 fire", at: [6, 0], code: undefined },
  { cloud: "2 fire", at: [7, 0], code: "out-of-range" },
  { cloud: "2 acid", at: [7, 0], code: "invalid" },
])("cold at range 4 against a cloud of $cloud at $at is refused as $code", ({ cloud, at, code }) => {
  const fight = duel("1d6 cold", { range: 4 });
  fight.start("a", "b");
  fight.damage(at, `${cloud} | burst 2, lingers 3`);
  const [area] = Object.keys(fight.view().areas);
  expect(fight.refusal({ type: "counter", actor: "a", weapon: "w", area })).toBe(code);
  expect([area in fight.view().areas, fight.combatant("a").spent.actions]).toEqual(code ? [true, 0] : [false, 2]);
});

test("only a player's corruption draws a caution", () => {
  const profile = vitality.parseProfile("1d6 corruption", vitality.settingsSchema.parse({}));
  expect(vitality.cautionFor(profile, { isPlayers: true })).toContain("Corruption");
  expect(vitality.cautionFor(profile, { isPlayers: false })).toBeUndefined();
});
