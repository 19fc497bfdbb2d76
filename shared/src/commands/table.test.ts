import { expect, test } from "vitest";
import { attackOf } from "../testing/fight.ts";
import { Skirmish } from "../testing/skirmish.ts";

test("a pause stops the players' moves, but not their talk or the GM", () => {
  const fight = new Skirmish().duel();
  fight.play({ type: "pause", paused: true });
  expect(fight.view(fight.ann).paused).toBe(true);
  expect(fight.refusal(attackOf("a", "b"), fight.ann)).toBe("cannot-act");
  expect(fight.refusal(attackOf("b", "a"), fight.ann)).toBe("forbidden");
  expect(fight.refusal({ type: "chat", text: "Tea?" }, fight.ann)).toBeUndefined();
  fight.attack("a", "b");
  fight.play({ type: "pause", paused: false });
  fight.play(attackOf("a", "b"), fight.ann);
  expect(fight.hp("b")).toBe(40);
});

test("a change of settings keeps the others, and lays the clouds again", () => {
  const fight = new Skirmish({ hitOn: 5 }).squad("a");
  fight.damage([2, 2], "NDM | AOE-CR/SD (3 DMG)");
  fight.play({ type: "settings", settings: { diagonals: "equal" } });
  expect(fight.knowledge().settings).toMatchObject({ diagonals: "equal", hitOn: 5 });
  expect(fight.hp("a")).toBe(47);
  expect(fight.refusal({ type: "settings", settings: { diagonal: "equal" } })).toBe("invalid");
});
