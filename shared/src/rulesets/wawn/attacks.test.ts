import { expect, test } from "vitest";
import { armed, attackOf, Fight } from "../../testing/fight.ts";
import { wawn } from "./index.ts";

function duel(profile, weapon = {}, sheet = {}) {
  const fight = new Fight(wawn);
  fight.add("a", [0, 0], { health: 20, ...sheet }, armed(profile, { range: 6, ...weapon }));
  fight.add("b", [3, 0], { health: 90, ac: 15 });
  return fight;
}

const taken = (fight) => 90 - fight.pools("b").health;

test.each([
  { attack: 1, bonus: 30, takes: 0 },
  { attack: 14, takes: 0 },
  { attack: 15, takes: 8 },
  { attack: 20, bonus: -30, confirm: 19, takes: 8 },
  { attack: 20, bonus: -30, confirm: 20, takes: 15 },
  { attack: 20, bonus: 30, confirm: 1, takes: 8 },
  { attack: 17, critRange: 18, confirm: 20, takes: 8 },
  { attack: 18, critRange: 18, confirm: 15, critMultiplier: 3, takes: 23 },
  { attack: 12, critRange: 10, confirm: 20, takes: 0 },
])("%j", ({ attack, confirm = 2, takes, ...weapon }) => {
  const fight = duel("1d6+2 slashing + 3 precision + 1d4 fire", weapon);
  fight.attack("a", "b", { attack: [attack], confirm: [confirm], damage: [2, 1, 3, 2, 3, 3] });
  expect(taken(fight)).toBe(takes);
});

test.each([
  ["99 slashing", 18, 0],
  ["99 slashing", 19, 90],
  ["99 slashing | nonlethal", 15, 90],
])("a nonlethal attack with %s and a %i deals %i", (profile, face, takes) => {
  const fight = duel(profile);
  fight.attack("a", "b", { attack: [face] }, { nonlethal: true });
  expect(taken(fight)).toBe(takes);
});

test.each(["1", "1 | true", "1 | burst 1"])("one attack a turn with %s leaves an action to move", (profile) => {
  const fight = duel(profile);
  fight.start("a", "b");
  fight.attack("a", "b");
  expect(fight.refusal(attackOf("a", "b"))).toBe("no-actions");
  expect(fight.refusal({ type: "move", actor: "a", to: [0, 6] })).toBeUndefined();
});

test("the second action buys all further attacks, each at a further -5", () => {
  const fight = duel("1", { bonus: 1 }, { attacks: 4 });
  fight.start("a", "b");
  const totals = [1, 2, 3, 4].map(() => fight.attack("a", "b", { attack: [19] }).ledger[0].steps[0].total);
  expect(totals).toEqual([20, 15, 10, 5]);
  expect(fight.refusal(attackOf("a", "b"))).toBe("no-actions");
});

test("after a move there is only the first attack", () => {
  const fight = duel("1", {}, { attacks: 4 });
  fight.start("a", "b");
  fight.play({ type: "move", actor: "a", to: [0, 1] });
  fight.attack("a", "b");
  expect(fight.refusal(attackOf("a", "b"))).toBe("no-actions");
});

test.each([
  { profile: "4 sonic + 2 precision", aim: "b", takes: 6 },
  { profile: "4 sonic | blockable", aim: "b", refused: "no-line-of-sight" },
  { profile: "4 sonic + 2 fire", aim: "b", refused: "no-line-of-sight" },
  { profile: "4 sonic | burst 1", aim: [4, 0], takes: 4 },
  { profile: "4 sonic + 2 fire | burst 2", aim: [1, 0], takes: 4 },
  { profile: "4 sonic + 2 fire | burst 2, lingers 2", aim: [1, 0], takes: 4 },
  { profile: "4 sonic + 2 fire | burst 2, blockable", aim: [1, 0], takes: 0 },
])("through a wall, $profile deals $takes", ({ profile, aim, takes = 0, refused }) => {
  const fight = duel(profile);
  fight.play({ type: "wall", from: [2, 0], to: [2, 9] });
  expect(fight.refusal(attackOf("a", aim, { rolls: { attack: [15] } }))).toBe(refused);
  expect(taken(fight)).toBe(takes);
});
