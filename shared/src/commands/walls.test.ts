import { expect, test } from "vitest";
import { attackOf } from "../testing/fight.ts";
import { Skirmish } from "../testing/skirmish.ts";

function doorway() {
  const fight = new Skirmish().duel();
  fight.wall([1, 0], [1, 1], { id: "d", door: true });
  return fight;
}

test("a player opens a door beside their combatant, and can then shoot through it", () => {
  const fight = doorway();
  const open = { type: "door", wall: "d", open: true };
  expect(fight.refusal(attackOf("a", "b"))).toBe("no-line-of-sight");
  expect(fight.refusal({ ...open, actor: "b" }, fight.bob)).toBe("out-of-range");
  expect(fight.play({ ...open, actor: "a" }, fight.ann).text).toBe("a opens a door.");
  expect(fight.refusal(open)).toBe("conflict");
  expect(fight.refusal(attackOf("a", "b"))).toBeUndefined();
});

test.each([
  { type: "editWall", wall: "d", from: [1, 1], to: [1, 2] },
  { type: "removeWalls", walls: ["d"] },
  { type: "editScene", walls: [] },
  { type: "undo" },
])("$type clears the line", (command) => {
  const fight = doorway();
  expect(fight.refusal(attackOf("a", "b"))).toBe("no-line-of-sight");
  fight.play(command);
  expect(fight.refusal(attackOf("a", "b"))).toBeUndefined();
});

test.each([
  { name: "no length", wall: { to: [5, 5] }, code: "invalid" },
  { name: "open set, but no door", wall: { open: true }, code: "invalid" },
  { name: "a taken id", wall: { id: "d" }, code: "conflict" },
])("a wall with $name is $code", ({ wall, code }) => {
  expect(doorway().refusal({ type: "wall", from: [5, 5], to: [5, 6], ...wall })).toBe(code);
});

test("whoever shuts a slanted door on their own square can still be shot from one side of it", () => {
  const fight = new Skirmish();
  fight.soldier("a", [2, 3]);
  fight.soldier("near", [0, 1]);
  fight.soldier("far", [4, 5]);
  fight.wall([2, 4], [3, 3], { id: "d", door: true, open: true });
  fight.play({ type: "door", wall: "d", open: false, actor: "a" });
  expect(["near", "far"].map((id) => fight.refusal(attackOf(id, "a")))).toEqual(["no-line-of-sight", undefined]);
});
