import { expect, test } from "vitest";
import { attackOf } from "../testing/fight.ts";
import { Skirmish } from "../testing/skirmish.ts";

function prepare(fight) {
  fight.play({ type: "addScene", id: "crypt", name: "The Crypt", width: 10, height: 10 });
  fight.soldier("ghoul", [5, 5], { scene: "crypt" });
  fight.wall([2, 0], [2, 3], { scene: "crypt" });
  return fight;
}

test("the next scene is prepared unseen, and in free play, during a fight", () => {
  const fight = new Skirmish().duel();
  fight.start("a", "b");
  const before = fight.everything(fight.ann);
  prepare(fight).walk("ghoul", [6, 6]);
  fight.play({ type: "damage", scene: "crypt", at: [0, 0], profile: "9 EXP-DMG | SMK" });
  expect(fight.everything(fight.ann)).toBe(before);
  expect(fight.view().order).toEqual(["a", "b"]);
  expect(fight.refusal(attackOf("a", "ghoul"))).toBe("not-found");
  expect(fight.refusal(attackOf("a", "b"))).toBeUndefined();
});

test("the party arrives on free squares with its wounds, and the fight is over", () => {
  const fight = prepare(new Skirmish().duel());
  fight.soldier("guard", [9, 9]);
  fight.start("a", "b");
  fight.damage("a", "7 DR-DMG | PSN++");
  fight.play({ type: "goToScene", scene: "crypt", at: [5, 5] });
  const { combatants, ...view } = fight.view(fight.ann);
  expect(view).toMatchObject({ scene: "crypt", round: 0, board: { width: 10, height: 10 } });
  expect(Object.entries(combatants).map(([id, { at }]) => `${id} ${at}`)).toEqual(["a 4,4", "b 5,4", "ghoul 5,5"]);
  expect(combatants.a).toMatchObject({ pools: { hp: { value: 43 } }, conditions: { poisoned: { rounds: 3 } } });
});

test("arriving in a cloud counts as being placed in it", () => {
  const fight = prepare(new Skirmish().duel());
  fight.play({ type: "damage", scene: "crypt", at: [0, 0], profile: "NDM | AOE-CR/SD (3 DMG)" });
  fight.play({ type: "goToScene", scene: "crypt", bring: ["a"] });
  expect([fight.hp("a"), fight.combatant("b").scene]).toEqual([47, "main"]);
});

test("removing a scene takes all that is on it, but the live one stays", () => {
  const fight = prepare(new Skirmish().duel());
  expect(fight.refusal({ type: "removeScene", scene: "main" })).toBe("conflict");
  fight.play({ type: "removeScene", scene: "crypt" });
  expect([Object.keys(fight.view().combatants), fight.knowledge().walls.size]).toEqual([["a", "b"], 0]);
});

test("a smaller board gathers those left outside, or is refused if they cannot fit", () => {
  const fight = new Skirmish().duel();
  expect(fight.refusal({ type: "editScene", width: 1, height: 1 })).toBe("blocked");
  fight.play({ type: "editScene", width: 3 });
  expect(fight.combatant("b").at).toEqual([2, 0]);
});

test("a large creature that arrives on a scene is not put astride a wall", () => {
  const fight = new Skirmish();
  fight.add("ogre", [0, 0], { hp: 9, chp: 9 }, { size: 2 });
  fight.play({ type: "addScene", id: "cave", name: "Cave" });
  fight.play({ type: "wall", scene: "cave", from: [6, 0], to: [6, 30] });
  fight.play({ type: "goToScene", scene: "cave", bring: ["ogre"], at: [5, 5] });
  expect(fight.combatant("ogre").at).toEqual([4, 4]);
});

test("a character that was left behind joins the live scene and its fight, and its conditions run on", () => {
  const fight = prepare(new Skirmish().duel());
  fight.damage("b", "1 DR-DMG | PSN++");
  fight.play({ type: "goToScene", scene: "crypt", bring: ["a"], at: [8, 8] });
  fight.start("a", "ghoul");
  expect(fight.refusal({ type: "goToScene", scene: "crypt" })).toBe("conflict");
  expect(fight.refusal({ type: "goToScene", scene: "crypt", bring: ["nobody"] })).toBe("not-found");
  fight.play({ type: "goToScene", scene: "crypt", bring: ["a", "b"] });
  expect(fight.view(fight.ann)).toMatchObject({
    round: 1,
    turn: "a",
    order: ["a", "ghoul", "b"],
    combatants: { a: { at: [8, 8] }, b: { at: [7, 7], conditions: { poisoned: { rounds: 3 } } } },
  });
  for (const _ of ["a", "ghoul", "b"]) fight.play({ type: "endTurn" });
  expect(fight.view().combatants.b.conditions.poisoned.rounds).toBe(2);
});

test("a hidden creature is brought to the live scene unnoticed, and the party gathers from several scenes", () => {
  const fight = prepare(new Skirmish().duel());
  fight.start("a", "b");
  fight.play({ type: "hide", target: "ghoul" });
  const before = fight.everything(fight.ann);
  fight.play({ type: "goToScene", scene: "main", bring: ["ghoul"], at: [9, 9] });
  expect([fight.everything(fight.ann), fight.combatant("ghoul").scene]).toEqual([before, "main"]);
  fight.play({ type: "goToScene", scene: "crypt", bring: ["a"] });
  fight.play({ type: "addScene", id: "cave", name: "Cave" });
  fight.play({ type: "goToScene", scene: "cave", bring: ["a", "b"] });
  expect(Object.keys(fight.view(fight.ann).combatants)).toEqual(["a", "b"]);
});

test("a scene is not removed with a player's character or a free one on it", () => {
  const fight = prepare(new Skirmish().duel());
  fight.soldier("spare", [1, 1], { scene: "crypt", playable: true });
  expect(fight.refusal({ type: "removeScene", scene: "crypt" })).toBe("conflict");
  fight.play({ type: "goToScene", scene: "crypt", bring: ["a"] });
  expect(fight.refusal({ type: "removeScene", scene: "main" })).toBe("conflict");
  fight.play({ type: "remove", target: "b" });
  expect(fight.refusal({ type: "removeScene", scene: "main" })).toBeUndefined();
});
