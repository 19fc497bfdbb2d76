import { describe, expect, test } from "vitest";
import { forecast } from "../../autoplay/forecast.ts";
import { oddsOf } from "../../preview/odds.ts";
import { turnOf } from "../../preview/rehearsal.ts";
import { armed, attackOf, Fight } from "../../testing/fight.ts";
import { ownD20 } from "./index.ts";

const [three, one] = ownD20.styles.map(({ settings }) => settings);
const styles = { three, one };

function duel(settings, { profile = "1d8+3 slashing", bonus = 5, ac = 12, gear } = {}) {
  const fight = new Fight(ownD20, settings);
  fight.add("a", [0, 0], { hp: 20 }, { ...armed(profile, { bonus }), ...gear });
  fight.add("b", [1, 0], { hp: 100, ac });
  return fight;
}

test.each([
  { style: "three", die: 6, takes: 0 },
  { style: "three", die: 16, takes: 7 },
  { style: "three", die: 17, takes: 14 },
  { style: "three", die: 20, ac: 26, takes: 7 },
  { style: "three", die: 20, ac: 25, takes: 14 },
  { style: "three", die: 1, bonus: 11, takes: 0 },
  { style: "three", die: 1, bonus: 21, takes: 7 },
  { style: "one", die: 6, takes: 0 },
  { style: "one", die: 7, takes: 7 },
  { style: "one", die: 19, bonus: 30, takes: 7 },
  { style: "one", die: 20, ac: 99, takes: 12, damage: [4, 5] },
  { style: "one", die: 1, bonus: 99, takes: 0 },
])("with $style, a $die at $bonus against $ac deals $takes", ({ style, die, takes, damage = [4], ...numbers }) => {
  const fight = duel(styles[style], numbers);
  fight.attack("a", "b", { attack: [die], ...(takes > 0 && { damage }) });
  expect(100 - fight.pools("b").hp).toBe(takes);
});

test.each([
  { settings: { criticalDoubles: "total" }, damage: [1, 2], takes: 2 * (1 + 3 + 2 + 1 + 2) },
  { settings: { criticalDoubles: "dice" }, damage: [1, 2, 3, 4], takes: 1 + 2 + 3 + (3 + 4 + 1) + 2 },
  { settings: { criticalDoubles: "dice", criticalMultiplier: 3 }, damage: [1, 1, 1, 1, 1, 1], takes: 12 },
])("a critical with $settings deals $takes, and leaves persistent damage alone", ({ settings, damage, takes }) => {
  const fight = duel(settings, { profile: "1d8+3 slashing + 1d6+1 precision + 2 fire + 1d4 bleed" });
  fight.attack("a", "b", { attack: [20], damage });
  expect(100 - fight.pools("b").hp).toBe(takes);
  expect(fight.combatant("b").conditions["persistent-bleed"].profile).toBe("1d4 persistent bleed");
});

test.each([
  { hit: "9 fire", resistances: ["fire"], takes: 4 },
  { hit: "1 fire", resistances: ["fire"], takes: 0 },
  { hit: "9 fire", weaknesses: ["energy"], takes: 18 },
  { hit: "9 fire", weaknesses: ["fire"], resistances: ["fire"], takes: 9 },
  { hit: "9 fire", resistances: ["fire", "energy", "all 2"], takes: 4 },
  { hit: "9 fire", resistances: ["fire", "all 7"], takes: 2 },
  { hit: "9 fire + 9 cold", resistances: ["fire, cold 2"], takes: 11 },
  { hit: "9 fire + 9 cold", resistances: ["fire and cold 2"], takes: 14 },
  { hit: "9 piercing", resistances: ["piercing, slashing 2 from nonmagical attacks"], takes: 7 },
  { hit: "9 piercing", resistances: ["piercing and slashing from nonmagical attacks"], takes: 4 },
  { hit: "9 piercing | magical", resistances: ["piercing and slashing from nonmagical attacks"], takes: 9 },
  { hit: "9 slashing + 9 force", resistances: ["all (except force)"], takes: 13 },
  { hit: "9 slashing | silver", resistances: ["physical (except silver)"], takes: 9 },
  { hit: "8 piercing + 5 precision", resistances: ["precision"], takes: 10 },
  { hit: "8 piercing + 5 precision", weaknesses: ["precision"], takes: 18 },
  { hit: "5 slashing + 5 piercing + 3 fire | silver", weaknesses: ["silver"], takes: 23 },
  { hit: "5 slashing + 5 piercing | silver", weaknesses: ["silver 3"], takes: 13 },
  { hit: "6 slashing + 4 piercing + 3 fire | silver", resistances: ["silver"], takes: 8 },
])("$hit against $weaknesses $resistances deals $takes", ({ hit, takes, ...defences }) => {
  const fight = new Fight(ownD20);
  fight.add("b", [1, 0], { hp: 100, ...defences });
  fight.damage("b", hit);
  expect(100 - fight.pools("b").hp).toBe(takes);
});

test("a creature is down at 0, and any healing or a long rest picks it up", () => {
  const fight = duel(three);
  for (const cure of [
    { type: "heal", target: "a", amount: 1 },
    { type: "rest", length: "long" },
  ]) {
    fight.damage("a", "99 void");
    fight.play({ type: "rest", length: "short" });
    expect(fight.combatant("a")).toMatchObject({ status: "down", pools: { hp: { value: 0 } } });
    fight.play(cure);
    expect(fight.combatant("a").status).toBe("up");
  }
  expect(fight.pools("a").hp).toBe(20);
});

describe("a turn", () => {
  const move = (to, more) => ({ type: "move", actor: "a", to, ...more });
  const roar = { id: "roar", name: "Roar", actions: 3, do: [{ give: "marked", on: "self" }] };
  const kit = { id: "kit", name: "Kit", amount: 1, actions: 2 };
  const commands = {
    attack: attackOf("a", "b"),
    roar: { type: "use", actor: "a", ability: "roar" },
    walk: move([0, 6]),
    run: move([0, 7]),
    step: move([0, 1], { careful: true }),
    back: move([0, 0]),
    dress: { type: "heal", actor: "a", item: "kit", target: "b" },
    aid: { type: "firstAid", actor: "a", target: "b" },
  };

  test.each([
    { style: "three", played: "attack attack walk", actionsLeft: 0, squaresLeft: 0, refused: "back" },
    { style: "three", played: "step", actionsLeft: 2, squaresLeft: 12, refused: "roar" },
    { style: "one", played: "", actionsLeft: 1, squaresLeft: 6, refused: "run" },
    { style: "one", played: "attack", actionsLeft: 0, squaresLeft: 6, refused: "attack" },
    { style: "one", played: "walk roar", actionsLeft: 0, squaresLeft: 0, refused: "back" },
    { style: "one", played: "step", actionsLeft: 1, squaresLeft: 0, refused: "back" },
    { style: "one", played: "aid", actionsLeft: 0, squaresLeft: 6, refused: "roar" },
    { style: "one", played: "dress", actionsLeft: 0, items: [{ id: "kit", actions: 1 }], refused: "dress" },
  ])("of $style has no room for $refused after '$played'", ({ style, played, refused, ...left }) => {
    const fight = duel(styles[style], { gear: { abilities: [roar], items: [kit] } });
    fight.damage("b", "1 bleed");
    fight.start("a", "b");
    for (const name of played.split(" ").filter(Boolean)) fight.play(commands[name]);
    expect(turnOf(fight.knowledge(), "a")).toMatchObject(left);
    expect(fight.refusal(commands[refused])).toBe("no-actions");
  });
});

test.each([
  { style: "three", critical: 0.2, mean: 0.5 * 7.5 + 0.2 * 15 },
  { style: "one", critical: 0.05, mean: 0.65 * 7.5 + 0.05 * 12 },
])("the odds follow the style $style", ({ style, critical, mean }) => {
  const [odds] = oddsOf(duel(styles[style]).knowledge(), attackOf("a", "b")).combatants;
  expect(odds).toMatchObject({ critical: expect.closeTo(critical), mean: expect.closeTo(mean) });
});

test("autoplay finishes the sample fight with one action a turn", () => {
  const fight = new Fight(ownD20, one);
  fight.play({ type: "batch", commands: ownD20.sample.commands });
  expect(forecast(ownD20, fight.state, { fights: 2 }).unfinished).toBe(0);
});
