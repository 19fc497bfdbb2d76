import { expect, test } from "vitest";
import { spectator } from "../testing/fight.ts";
import { Skirmish } from "../testing/skirmish.ts";

const undo = { type: "undo" };
const redo = { type: "redo" };

test("undo takes back all that followed from a command, and redo restores it without rolling", () => {
  const fight = new Skirmish().duel();
  fight.start("a", "b");
  fight.damage("b", "NDM | BRN | AOE-CR/SD (9d6 DMG)");
  const before = fight.checkpoint.state;
  fight.endTurn();
  const after = fight.checkpoint.state;
  fight.dice = undefined;
  fight.play(undo);
  expect(fight.checkpoint.state).toEqual(before);
  fight.play(redo);
  expect(fight.checkpoint.state).toEqual(after);
});

test("with nothing to undo or redo, and after a new command, the answer is conflict", () => {
  const fight = new Skirmish();
  expect([fight.refusal(undo), fight.refusal(redo)]).toEqual(["conflict", "conflict"]);
  fight.squad("a").play(undo);
  fight.squad("b");
  expect(fight.refusal(redo)).toBe("conflict");
});

test("a second window that names the same entry undoes nothing more", () => {
  const fight = new Skirmish().duel();
  const { seq } = fight.damage("a", "5 DR-DMG");
  expect(fight.play({ ...undo, seq }).next).toEqual({
    undo: { seq: 2, text: "b joins the table.", scene: "main" },
    redo: { seq, text: "a is hit for 5.", scene: "main" },
  });
  expect(fight.refusal({ ...undo, seq })).toBe("conflict");
  fight.play({ ...redo, seq });
  expect(fight.refusal({ ...redo, seq })).toBe("conflict");
  expect(fight.refusal({ ...undo, seq })).toBeUndefined();
});

test.each([
  { type: "chat", text: "Oops" },
  { type: "roll", dice: "d20" },
  { type: "pause", paused: true },
  { type: "assign", target: "a", controller: null },
  { type: "rest", length: "short" },
])("undo passes over $type, which does not change the game", (command) => {
  const fight = new Skirmish().duel();
  fight.damage("a", "5 DR-DMG");
  fight.play(command);
  fight.play(undo);
  expect(fight.hp("a")).toBe(50);
});

test("chat keeps the chance to redo", () => {
  const fight = new Skirmish().duel();
  fight.play(undo);
  fight.play({ type: "chat", text: "Put it back" }, fight.bob);
  expect(fight.refusal(redo)).toBeUndefined();
});

test("who controls whom is not undone", () => {
  const fight = new Skirmish().duel();
  fight.damage("a", "5 DR-DMG");
  fight.play({ type: "assign", target: "a", controller: fight.bob.seat });
  fight.play(undo);
  expect(fight.combatant("a").controller).toBe(fight.bob.seat);
});

test("an undo names the original by its number in each viewer's own log", () => {
  const fight = new Skirmish().duel();
  fight.soldier("hidden", [9, 9], { hidden: true });
  fight.play({ type: "chat", text: "Psst", secret: true }, fight.ann);
  fight.damage("a", "5 DR-DMG");
  fight.play(undo);
  const last = [undefined, fight.ann, spectator].map((member) => fight.log(member).at(-1));
  expect(last.map(({ seq, of }) => `${seq} undoes ${of}`)).toEqual(["6 undoes 5", "5 undoes 4", "4 undoes 3"]);
  expect(last[2].text).toBe("Undone: a is hit for 5.");
});
