import { expect, test } from "vitest";
import { rulesets } from "../rulesets/index.ts";
import { armed, Fight, gm } from "../testing/fight.ts";
import { figuresOf } from "./figures.ts";

const grants = [
  { to: "attack", by: -1 },
  { to: "defence", by: -2 },
  { to: "reflex", by: 3 },
  { to: "attack", by: 5, if: [{ targetIs: "undead" }] },
];

function hexed(game) {
  const ruleset = rulesets.find(({ id }) => id === game);
  const own = game === "d20" ? grants : grants.slice(0, 2);
  const fight = new Fight(ruleset, { conditions: [{ id: "hexed", label: "Hexed", grants: own, mov: "halved" }] });
  const ann = fight.seat("Ann");
  const { sheet, weapon } = ruleset.typical;
  const stats = game === "d20" ? { hp: 90, ac: 17, speed: 5, saves: { reflex: 4 } } : sheet;
  fight.add("a", [1, 1], stats, { ...armed(weapon.profile, game === "d20" ? { bonus: 7 } : {}), controller: ann.seat });
  fight.add("b", [2, 1], stats, armed(weapon.profile));
  for (const target of ["a", "b"]) fight.play({ type: "condition", target, name: "hexed" });
  const read = (id, member = ann) => {
    const { fields, attacks } = figuresOf(fight.knowledge(member), id);
    return Object.fromEntries([...fields, ...[...attacks.values()].map((each) => ["attack", each])]);
  };
  return { fight, read };
}

test("a sheet's numbers count its conditions, and name them", () => {
  expect(hexed("d20").read("a")).toMatchObject({
    ac: { base: 17, now: 15, terms: [{ label: "Hexed", amount: -2 }] },
    speed: { base: 5, now: 2, terms: [{ label: "Hexed", amount: -3 }] },
    reflex: { base: 4, now: 7 },
    will: { now: 0, terms: [] },
    attack: { base: 7, now: 6 },
  });
});

test("the second attack of a turn hits on just the die that the two sheets say", () => {
  const results = [13, 14].map((face) => {
    const { fight, read } = hexed("d20");
    fight.start("a", "b");
    fight.attack("a", "b", { attack: [2] });
    expect(read("b", gm).ac.now - read("a").attack.now).toBe(14);
    fight.attack("a", "b", { attack: [face] });
    return fight.pools("b").hp < 90;
  });
  expect(results).toEqual([false, true]);
});

test("a game with no such numbers has the modifiers alone", () => {
  expect(hexed("crimson-blues").read("a")).toMatchObject({
    defence: { base: undefined, now: -2 },
    mov: { base: 5, now: 2 },
    attack: { base: undefined, now: -1 },
  });
});

test("a closed sheet has no numbers", () => {
  expect(hexed("d20").read("b")).toEqual({});
});

test("a secret condition changes only the GM's numbers", () => {
  const { fight } = hexed("d20");
  const ann = { role: "player", seat: "seat-1", name: "Ann" };
  const a = fight.state.combatants.get("a");
  const conditions = a.conditions.map((each) => ({ ...each, secret: true }));
  const combatants = new Map(fight.state.combatants).set("a", { ...a, conditions });
  fight.checkpoint = { ...fight.checkpoint, state: { ...fight.state, combatants } };
  expect([gm, ann].map((member) => figuresOf(fight.knowledge(member), "a").fields.get("ac").now)).toEqual([15, 17]);
});
