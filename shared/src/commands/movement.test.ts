import { expect, test } from "vitest";
import { vitality } from "../rulesets/vitality/index.ts";
import { Fight } from "../testing/fight.ts";
import { Skirmish } from "../testing/skirmish.ts";

/** "1,0 2,0" as a path. */
const path = (text) => ({ path: text.split(" ").map((square) => square.split(",").map(Number)) });

test.each([
  { name: "through a creature", move: path("0,1 0,2 0,3") },
  { name: "onto the dead", move: path("1,0") },
  { name: "back to its own square", move: path("0,1 0,0") },
  { name: "onto a creature", move: { to: [0, 2] }, code: "blocked" },
  { name: "onto one that is down", move: path("1,1"), code: "blocked" },
  { name: "off the board and back", move: path("-1,0 0,1"), code: "blocked" },
  { name: "through a wall", move: path("1,0 2,0"), code: "blocked" },
  { name: "past a wall's end, diagonally", move: path("1,1 2,2"), code: "blocked" },
  { name: "round a wall", move: { to: [2, 1] } },
  { name: "round a wall, too far", move: { to: [3, 0] }, code: "no-actions" },
  { name: "with a jump", move: path("0,1 0,3"), code: "invalid" },
  { name: "with both a path and a goal", move: { ...path("0,1"), to: [0, 1] }, code: "invalid" },
  { name: "to where it is", move: { to: [0, 0] }, code: "invalid" },
])("a move $name gives $code", ({ move, code }) => {
  const fight = new Skirmish().squad("a", "b");
  for (const [status, y] of [
    ["dead", 0],
    ["down", 1],
  ]) {
    fight.soldier(status, [1, y]);
    fight.play({ type: "set", target: status, status });
  }
  fight.wall([2, 0], [2, 2]);
  fight.start("a");
  expect(fight.refusal({ type: "move", actor: "a", ...move })).toBe(code);
});

test("diagonals alternate over the whole turn, and afresh in the next", () => {
  const fight = new Skirmish().squad("a");
  fight.start("a");
  for (const step of [1, 2, 3]) fight.walk("a", [step, step]);
  expect(fight.refusal({ type: "move", actor: "a", to: [4, 4] })).toBe("no-actions");
  fight.endTurn();
  fight.walk("a", [4, 4]);
  expect(fight.combatant("a").spent.squares).toBe(1);
});

test("force waives the budget but not a wall, which only placing passes", () => {
  const fight = new Skirmish().squad("a");
  fight.wall([20, 0], [20, 30]);
  fight.start("a");
  fight.play({ type: "move", actor: "a", to: [19, 0], force: true });
  expect(fight.refusal({ type: "move", actor: "a", to: [20, 0], force: true })).toBe("blocked");
  fight.play({ type: "place", target: "a", at: [20, 0] });
  expect(fight.combatant("a").at).toEqual([20, 0]);
});

test("shifted combatants are not in one another's way, and all move or none", () => {
  const fight = new Skirmish().squad("a", "b", "c");
  expect(fight.refusal({ type: "shift", targets: ["a", "b"], by: [0, 2] })).toBe("blocked");
  fight.play({ type: "shift", targets: ["a", "b", "c"], by: [0, 2] });
  expect(["a", "b", "c"].map((id) => fight.combatant(id).at[1])).toEqual([2, 4, 6]);
});

test.each([
  { name: "nobody", others: [], ends: [3, 0] },
  { name: "a friend", others: [3], ends: [2, 0] },
  { name: "a row of friends", others: [1, 2, 3], ends: [0, 0] },
])("a mover that goes down with $name in the way ends at $ends", ({ others, ends }) => {
  const fight = new Fight(vitality);
  fight.add("a", [0, 0], { vitality: 1, wounds: 1 });
  fight.damage([4, 0], "30 fire | burst 1, lingers 3");
  for (const x of others) fight.add(`friend-${x}`, [x, 0], { vitality: 40, wounds: 10 });
  fight.play({ type: "move", actor: "a", to: [7, 0] });
  expect(fight.combatant("a").status).not.toBe("up");
  expect(fight.combatant("a").at).toEqual(ends);
});

test("a rider that goes down before it is clear of its vehicle stays aboard", () => {
  const fight = new Skirmish();
  fight.soldier("a", [9, 9], { sheet: { hp: 1 } });
  fight.add("truck", [0, 0], { res: 999, arm: 99, vehicle: { crew: ["a"] } }, { size: 3 });
  fight.damage([1, 1], "NDM | AOE-PBR/SD (3 DR-DMG)");
  fight.walk("a", [1, 1], [2, 2], [3, 3]);
  expect(fight.combatant("a")).toMatchObject({ at: [0, 0], aboard: "truck", status: "down" });
});
