import { expect, test } from "vitest";
import { attackOf } from "../testing/fight.ts";
import { Skirmish } from "../testing/skirmish.ts";

test.each([
  { faces: [1, 2, 3], takes: 6, shown: "3d6 [1 entered, 2 entered, 3 entered]" },
  { faces: [1, 2, 3, 99], takes: 6, shown: "3d6 [1 entered, 2 entered, 3 entered]" },
  { faces: [1], takes: 13, shown: "3d6 [1 entered, 6, 6]" },
])("3d6 with $faces entered and sixes rolled deals $takes", ({ faces, takes, shown }) => {
  const fight = new Skirmish().squad("a");
  fight.dice = { roll: (sides) => sides };
  fight.damage("a", "3d6 DR-DMG", { damage: faces, save: [99] });
  expect(fight.hp("a")).toBe(50 - takes);
  expect(fight.ledger()).toContain(shown);
});

test.each([0, -1, 7])("a d6 has no face %i", (face) => {
  const fight = new Skirmish().squad("a");
  const command = { type: "damage", target: "a", profile: "2d6 DR-DMG", rolls: { damage: [3, face] } };
  expect(fight.refusal(command)).toBe("bad-roll");
  expect(fight.hp("a")).toBe(50);
});

test("several targets take the faces in the order in which they were added", () => {
  const fight = new Skirmish();
  fight.soldier("z", [7, 5]);
  fight.soldier("a", [5, 5]);
  fight.damage([5, 5], "NDM | AOE-CR/SD (2d6 DMG)", { damage: [1, 2, 5, 6] });
  expect([fight.hp("z"), fight.hp("a")]).toEqual([47, 39]);
});

test.each([
  { playerRolls: false, code: "forbidden" },
  { playerRolls: true, code: undefined },
])("with playerRolls $playerRolls, a player's faces give $code", ({ playerRolls, code }) => {
  const fight = new Skirmish({ playerRolls }).duel();
  expect(fight.refusal(attackOf("a", "b", { rolls: { attack: [4] } }), fight.ann)).toBe(code);
});

test("a player's faces are never spent on a creature hidden from them", () => {
  const fight = new Skirmish({ playerRolls: true });
  const weapons = [{ id: "w", name: "Gas", profile: "NDM | AOE-CR/SD (1d6 DMG)", range: 10 }];
  fight.soldier("a", [0, 0], { controller: fight.ann.seat, weapons });
  fight.soldier("hidden", [6, 0], { hidden: true });
  fight.soldier("seen", [7, 0]);
  fight.dice = { roll: (sides) => sides };
  fight.play(attackOf("a", [6, 0], { rolls: { damage: [2, 3] } }), fight.ann);
  expect([fight.hp("hidden"), fight.hp("seen")]).toEqual([44, 48]);
});
