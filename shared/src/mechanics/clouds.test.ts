import { expect, test } from "vitest";
import { Skirmish } from "../testing/skirmish.ts";

/** Gas that deals 3 and covers (8, 5) to (12, 5), with "a" just outside it. */
function gassed({ inFight = false, ...more } = {}) {
  const fight = new Skirmish();
  fight.soldier("a", [7, 5], more);
  if (inFight) fight.start("a");
  fight.damage([10, 5], "NDM | AOE-CR/LD (3 DMG)");
  return fight;
}

test("in free play the allowance returns for each move and each place", () => {
  const fight = gassed();
  fight.walk("a", [8, 5], [7, 5], [8, 5], [9, 5]);
  expect(fight.hp("a")).toBe(47);
  fight.walk("a", [10, 5]);
  fight.play({ type: "place", target: "a", at: [11, 5] });
  expect(fight.hp("a")).toBe(41);
});

test("in a fight it returns with the round, and the log says why nothing happened", () => {
  const fight = gassed({ inFight: true });
  fight.walk("a", [8, 5]);
  fight.play({ type: "place", target: "a", at: [11, 5] });
  expect(fight.hp("a")).toBe(47);
  expect(fight.ledger()).toContain("Already affected by this cloud in round 1.");
  fight.endTurn();
  expect(fight.hp("a")).toBe(44);
});

test("it returns at the start of a fight", () => {
  const fight = gassed();
  fight.walk("a", [8, 5]);
  fight.start("a");
  expect(fight.hp("a")).toBe(44);
});

test("neither being placed beyond a cloud nor being added in it counts", () => {
  const fight = gassed();
  fight.play({ type: "place", target: "a", at: [13, 5] });
  fight.soldier("b", [10, 5]);
  expect([fight.hp("a"), fight.hp("b")]).toEqual([50, 50]);
});

test("a large creature is affected once, through any of its squares", () => {
  expect(gassed({ size: 3 }).hp("a")).toBe(47);
});

test("a mover that goes down stops there", () => {
  const fight = gassed({ inFight: true, sheet: { hp: 3 } });
  fight.walk("a", [8, 5], [9, 5], [10, 5]);
  expect(fight.combatant("a")).toMatchObject({ at: [8, 5], status: "down", spent: { squares: 1 } });
});

test("a cloud spreads through a door when it opens", () => {
  const fight = new Skirmish();
  fight.soldier("a", [8, 5]);
  fight.wall([9, 0], [9, 10], { id: "door", door: true });
  fight.damage([10, 5], "NDM | AOE-CR/LD (3 DMG)");
  expect(fight.hp("a")).toBe(50);
  fight.play({ type: "door", wall: "door", open: true });
  expect(fight.hp("a")).toBe(47);
});

test("the GM can move a cloud, change its time, and clear it", () => {
  const fight = gassed();
  const [area] = Object.keys(fight.view().areas);
  fight.play({ type: "editCloud", area, at: [9, 5], rounds: 7 });
  expect(fight.areas()).toMatchObject([{ at: [9, 5], radius: 2, rounds: 7 }]);
  expect(fight.hp("a")).toBe(47);
  fight.play({ type: "removeCloud", area });
  expect(fight.areas()).toEqual([]);
});
