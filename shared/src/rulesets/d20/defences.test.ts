import { expect, test } from "vitest";
import { armed, Fight, spectator } from "../../testing/fight.ts";
import { vitality } from "../vitality/index.ts";

function strike(defences, hit, rolls) {
  const fight = new Fight(vitality);
  fight.add("b", [1, 0], { vitality: 100, wounds: 10, ...defences });
  fight.damage("b", hit, rolls);
  return fight;
}

test.each([
  { hit: "9 piercing + 3 cold + 6 acid", resistances: ["4/-"], takes: 7 },
  { hit: "3 fire + 3 fire", resistances: ["fire 4"], takes: 2 },
  { hit: "9 fire", resistances: ["all 2", "energy 5", "fire 3"], takes: 4 },
  { hit: "9 poison", resistances: ["energy 5", "physical 5"], takes: 9 },
  { hit: "6 force + 6 psychic + 6 void", resistances: ["all 4 (except force, psychic)"], takes: 14 },
  { hit: "6 slashing + 6 fire | silver", resistances: ["all 4 (except silver)"], takes: 8 },
  { hit: "6 slashing + 6 fire", resistances: ["all 4 (except energy)"], takes: 8 },
  { hit: "6 slashing | nonlethal", resistances: ["all 4 (except nonlethal)"], takes: 6 },
  { hit: "6 slashing | silver", resistances: ["physical 5 (except silver)", "all 1"], takes: 5 },
  { hit: "6 fire | magical", resistances: ["magical fire 4"], takes: 2 },
  { hit: "6 fire", resistances: ["magical fire 4"], takes: 6 },
  { hit: "6 slashing + 6 piercing + 6 fire | lead", resistances: ["lead 2"], takes: 14 },
  { hit: "6 slashing + 2 fire", immunities: ["physical"], weaknesses: ["slashing 5"], takes: 2 },
  { hit: "6 slashing | magical", immunities: ["non-magical physical"], takes: 6 },
  { hit: "1 fire", weaknesses: ["fire 3", "energy 6"], resistances: ["fire 5"], takes: 2 },
  { hit: "0 fire", weaknesses: ["fire 3"], takes: 0 },
  { hit: "1d4-9 fire + 3 fire", takes: 3 },
  { hit: "2 fire + 2 slashing + 2 piercing | silver", weaknesses: ["silver 10"], takes: 16 },
  { hit: "2 slashing + 2 piercing | silver", weaknesses: ["silver 10", "physical 3"], takes: 17 },
  { hit: "2 fire | silver", weaknesses: ["silver 10"], takes: 2 },
  { hit: "3 piercing + 4 precision", resistances: ["piercing 5"], takes: 2 },
  { hit: "8 piercing + 2 precision", resistances: ["precision 5"], takes: 8 },
  { hit: "8 piercing + 2 precision", resistances: ["precision 5", "piercing 3"], takes: 7 },
  { hit: "8 piercing + 2 fire + 2 precision", weaknesses: ["precision 5"], takes: 17 },
  { hit: "8 piercing", weaknesses: ["precision 5"], takes: 8 },
  { hit: "8 piercing + 2 precision", immunities: ["precision"], takes: 8 },
])("$hit against $immunities $weaknesses $resistances deals $takes", ({ hit, takes, ...defences }) => {
  expect(100 - strike(defences, hit).pools("b").vitality).toBe(takes);
});

test("precision that is dropped takes no entered die", () => {
  const fight = strike({ immunities: ["precision"] }, "1d4 piercing + 1d6 precision + 1d8 fire", { damage: [2, 8] });
  expect(fight.pools("b").vitality).toBe(90);
});

test("immunity to critical hits makes a critical an ordinary hit", () => {
  const fight = new Fight(vitality);
  fight.add("a", [0, 0], { vitality: 9, wounds: 9 }, armed("1d6 slashing + 2 precision"));
  fight.add("b", [1, 0], { vitality: 20, wounds: 9, immunities: ["critical hits"] });
  expect(fight.attack("a", "b", { attack: [20], damage: [3, 6] }).text).toBe("a hits b for 5.");
});

test("the ledger names every defence for those who know them, and only says that one applied to the rest", () => {
  const resistances = ["physical 8 (except silver)", "slashing 3", "all 1"];
  const fight = strike({ resistances }, "10 slashing | silver");
  expect(fight.ledger()).toContain("Resistance to physical 8 (except silver) does not count: the damage is silver.");
  expect(fight.ledger()).toContain("Resistance to slashing 3: −3.");
  expect(fight.ledger()).toContain("Resistance to all 1 does not count: only the highest counts against slashing.");
  expect(fight.ledger(spectator)).toBe(
    "b: Damage\n  Slashing: 10.\n  Resistance, on the slashing: −3.\n  Takes 7 slashing.",
  );
});
