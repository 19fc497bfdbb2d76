import { expect, test } from "vitest";
import { attackOf } from "../testing/fight.ts";
import { Skirmish } from "../testing/skirmish.ts";

const use = (target) => ({ type: "heal", actor: "medic", item: "kit", target });

function wounded() {
  const fight = new Skirmish().squad("a", "far");
  const items = [{ id: "kit", name: "Kit", amount: 6, uses: 1 }];
  fight.soldier("medic", [1, 0], { controller: fight.ann.seat, items });
  fight.damage("a", "20 DR-DMG");
  return fight;
}

test("an item heals within its range, and costs an action and a use", () => {
  const fight = wounded();
  fight.start("medic");
  expect(fight.refusal(use("far"), fight.ann)).toBe("out-of-range");
  expect(fight.refusal(use("a"), fight.bob)).toBe("forbidden");
  expect(fight.play(use("a"), fight.ann).text).toBe("medic heals a for 6.");
  expect(fight.hp("a")).toBe(36);
  expect(fight.refusal(attackOf("medic", "a"), fight.ann)).toBe("no-actions");
  fight.endTurn();
  expect(fight.refusal(use("a"), fight.ann)).toBe("cannot-act");
});

test.each([
  { amount: 4, hp: 34 },
  { amount: "2d6+1", hp: 38 },
  { amount: 99, hp: 50 },
])("the GM heals 30 of 50 by $amount to $hp", ({ amount, hp }) => {
  const fight = wounded();
  fight.play({ type: "heal", target: "a", amount, rolls: { damage: [3, 4] } });
  expect(fight.hp("a")).toBe(hp);
});

test("the dead neither heal nor rest", () => {
  const fight = wounded();
  fight.play({ type: "set", target: "a", status: "dead" });
  expect(fight.play({ type: "heal", target: "a", amount: 5 }).text).toBe("a is past healing.");
  fight.play({ type: "rest", length: "long" });
  expect(fight.hp("a")).toBe(30);
});

test("the party's rest is for the players' and the free characters, and a rest with no target for all", () => {
  const fight = new Skirmish().squad("foe");
  const rest = { type: "rest", length: "long" };
  expect(fight.refusal({ ...rest, party: true })).toBe("conflict");
  fight.soldier("played", [3, 3], { controller: fight.ann.seat });
  fight.soldier("free", [5, 5], { playable: true });
  const combatants = ["foe", "played", "free"];
  for (const id of combatants) fight.damage(id, "50 DR-DMG");
  expect(fight.play({ ...rest, party: true }).text).toMatch(/^The party takes a long rest/);
  expect(combatants.map((id) => fight.hp(id))).toEqual([0, 50, 50]);
  fight.play(rest);
  expect(fight.hp("foe")).toBe(50);
});
