import { expect, test } from "vitest";
import { armed, Fight } from "../../testing/fight.ts";
import { aggravated } from "./index.ts";

function duel(profile = "4 fire", weapon = {}, foe = {}) {
  const fight = new Fight(aggravated);
  fight.add("a", [0, 0], { health: 10 }, armed(profile, weapon));
  fight.add("b", [1, 0], { health: 10, ...foe });
  return fight;
}

/** "3s 2a up": superficial, aggravated, status and conditions. */
function summary(fight) {
  const { superficial, aggravated, health } = fight.pools("b");
  expect(health).toBe(10 - superficial - aggravated);
  return [`${superficial}s ${aggravated}a`, fight.combatant("b").status, ...Object.keys(fight.conditions("b"))].join(
    " ",
  );
}

test.each([
  ["1d6+2 fire", [6], "8s 0a up", "Superficial: the largest die is a d6"],
  ["1d4 fire + 1d8 cold", [2, 2], "0s 4a up", "Aggravated: the largest die is a d8, and no die showed 1"],
  ["2d10 fire", [7, 1], "8s 0a up", "Superficial: a die showed 1"],
  ["9 fire", [], "9s 0a up", "Superficial: no dice were rolled"],
  ["1d4 fire | aggravated", [1], "0s 1a up", "Aggravated: the profile says so"],
  ["1d12 fire | superficial", [9], "9s 0a up", "Superficial: the profile says so"],
  ["1d4 slashing + 1d8 bleed", [3], "3s 0a up persistent-bleed", "Gains Bleeding"],
])("%s with %j is %s", (profile, damage, expected, why) => {
  const fight = duel();
  fight.damage("b", profile, { damage });
  expect(summary(fight)).toBe(expected);
  expect(fight.ledger()).toContain(why);
});

const hit = (profile) => ({ type: "damage", target: "b", profile });
const deep = (amount, more = "") => hit(`${amount} fire | aggravated ${more}`);
const heal = (amount, more) => ({ type: "heal", target: "b", amount, ...more });
const set = (fields) => ({ type: "set", target: "b", ...fields });
const start = { type: "start", order: ["a", "b"] };
const turn = { type: "endTurn", rolls: { damage: [5], check: [1] } };

test.each([
  ["aggravated pushes superficial out", [hit("8 fire"), deep(5)], "5s 5a down death-clock"],
  ["full aggravated is death at once", [hit("8 fire"), deep(10)], "0s 10a dead"],
  ["the clock runs a full round", [start, turn, hit("10 fire"), turn], "10s 0a down death-clock"],
  ["and then kills", [start, turn, hit("10 fire"), turn, turn], "10s 0a dead"],
  ["more damage does not restart it", [start, hit("10 fire"), turn, deep(1), turn], "9s 1a dead"],
  ["nor does nonlethal damage stop it", [start, hit("10 fire"), hit("1 fire | nonlethal"), turn, turn], "10s 0a dead"],
  ["it waits for a fight", [hit("10 fire"), start, turn], "10s 0a down death-clock"],
  [
    "falling again starts a new one",
    [start, hit("10 fire"), turn, heal(1), hit("1 fire"), turn],
    "10s 0a down death-clock",
  ],
  ["healing takes superficial first", [deep(4), hit("3 fire"), heal(5)], "0s 2a up"],
  ["unless it names a track", [deep(4), hit("3 fire"), heal(9, { pool: "aggravated" })], "3s 0a up"],
  ["a short rest clears superficial", [deep(4), hit("9 fire"), { type: "rest", length: "short" }], "0s 4a up"],
  ["a long rest clears both", [deep(4), hit("3 fire"), { type: "rest", length: "long" }], "0s 0a up"],
  ["nonlethal damage never kills", [start, deep(30, "nonlethal"), turn, turn], "1s 9a down incapacitated"],
  ["lethal damage then starts the clock", [hit("10 fire | nonlethal"), hit("1 cold")], "10s 0a down death-clock"],
  ["healing ends incapacitated", [hit("10 fire | nonlethal"), heal(1)], "9s 0a up"],
  ["each tick has its own flavour", [start, hit("2 cold + 1d8 bleed"), turn], "2s 5a up persistent-bleed"],
  [
    "setting a track keeps the others in line",
    [hit("8 fire"), set({ pools: { aggravated: 6 } })],
    "4s 6a down death-clock",
  ],
  ["setting health heals", [deep(4), hit("6 fire"), set({ pools: { health: 7 } })], "0s 3a up"],
  ["or adds superficial damage", [deep(4), set({ pools: { health: 1 } })], "5s 4a up"],
  ["the GM can raise the dead", [deep(10), set({ pools: { aggravated: 2 }, status: "up" })], "0s 2a up"],
  [
    "Bleeding is removed by its label",
    [hit("1 bleed"), { type: "condition", target: "b", name: "Bleeding", remove: true }],
    "0s 0a up",
  ],
])("%s", (_rule, commands, expected) => {
  const fight = duel();
  for (const command of commands) fight.play(command);
  expect(summary(fight)).toBe(expected);
});

test("a smaller sheet keeps the tracks within its max", () => {
  const fight = duel("4 fire", {}, { health: 30 });
  for (const command of [deep(6), hit("8 fire"), { type: "edit", target: "b", sheet: { health: 10 } }])
    fight.play(command);
  expect(summary(fight)).toBe("4s 6a down death-clock");
});

test.each([
  { face: 11, bonus: 0, ac: 12, takes: 0 },
  { face: 12, bonus: 0, ac: 12, takes: 3 },
  { face: 12, bonus: 10, ac: 12, takes: 6 },
  { face: 20, bonus: 0, ac: 40, takes: 3 },
  { face: 20, bonus: 0, ac: 20, takes: 6 },
  { face: 1, bonus: 11, ac: 12, takes: 0 },
  { face: 1, bonus: 21, ac: 12, takes: 3 },
  { face: 13, bonus: 0, ac: 12, nonlethal: true, takes: 0 },
  { face: 14, bonus: 0, ac: 12, nonlethal: true, takes: 3 },
])("a $face at +$bonus against AC $ac deals $takes", ({ face, bonus, ac, nonlethal, takes }) => {
  const fight = duel("1d4 piercing + 1 precision", { bonus }, { ac });
  fight.attack("a", "b", { attack: [face], damage: [2] }, { nonlethal });
  expect(summary(fight)).toBe(`${takes}s 0a up`);
});
