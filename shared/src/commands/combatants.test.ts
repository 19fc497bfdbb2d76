import { expect, test } from "vitest";
import { Skirmish } from "../testing/skirmish.ts";

const add = { type: "add", name: "Scout", at: [9, 9], sheet: { hp: 9, chp: 2 } };

test.each([
  { playersAdd: false, fields: {}, code: "forbidden" },
  { playersAdd: true, fields: {} },
  { playersAdd: true, fields: { controller: "seat-2" }, code: "forbidden" },
  { playersAdd: true, fields: { hidden: true }, code: "forbidden" },
  { playersAdd: true, fields: { id: "scout" }, code: "forbidden" },
])("with playersAdd $playersAdd, a player's add with $fields gives $code", ({ playersAdd, fields, code }) => {
  const fight = new Skirmish({ playersAdd, playersEdit: false });
  expect(fight.refusal({ ...add, ...fields }, fight.ann)).toBe(code);
  expect(Object.values(fight.view().combatants).map(({ controller }) => controller)).toEqual(code ? [] : ["seat-1"]);
});

test("a free character goes to the first to claim it", () => {
  const fight = new Skirmish().squad("foe");
  fight.soldier("hero", [5, 5], { playable: true });
  expect(fight.refusal({ type: "claim", target: "foe" }, fight.ann)).toBe("forbidden");
  expect(fight.play({ type: "claim", target: "hero" }, fight.ann).text).toBe("Ann plays hero.");
  expect(fight.refusal({ type: "claim", target: "hero" }, fight.bob)).toBe("conflict");
});

test.each([
  { max: 60, hp: 40, status: "up" },
  { max: 15, hp: 0, status: "down" },
])("a new sheet with $max HP keeps the 20 damage taken", ({ max, hp, status }) => {
  const fight = new Skirmish().squad("a");
  fight.damage("a", "20 DR-DMG");
  fight.play({ type: "edit", target: "a", sheet: { hp: max, chp: 10 } });
  expect(fight.combatant("a")).toMatchObject({ status, pools: { hp: { value: hp, max } } });
});

test.each([
  { set: { pools: { hp: 99 } }, hp: 50, status: "up" },
  { set: { pools: { hp: -4 } }, hp: 0, status: "down" },
  { set: { pools: { hp: 0 }, status: "dead" }, hp: 0, status: "dead" },
])("the correction $set leaves $hp HP and $status", ({ set, hp, status }) => {
  const fight = new Skirmish().squad("a");
  fight.play({ type: "set", target: "a", ...set });
  expect([fight.hp("a"), fight.combatant("a").status]).toEqual([hp, status]);
});

test("a condition is removed one instance at a time, even after it has left the settings", () => {
  const fight = new Skirmish().squad("a");
  const remove = { type: "condition", target: "a", name: "Severe Bleeding", remove: true };
  fight.damage("a", "NDM | SBL | SBL");
  fight.play(remove);
  expect(fight.conditions("a")).toEqual({ "severe-bleeding": 1 });
  fight.play({ type: "settings", settings: { conditions: [] } });
  fight.play(remove);
  expect(fight.conditions("a")).toEqual({});
});
