import { describe, expect, test } from "vitest";
import { attackOf, gm, spectator } from "../testing/fight.ts";
import { Skirmish } from "../testing/skirmish.ts";

function ambush() {
  const fight = new Skirmish().duel();
  fight.soldier("ogre", [2, 5]);
  fight.soldier("stalker", [2, 2], { hidden: true });
  fight.soldier("shade", [3, 3], { hidden: true });
  return fight;
}

describe("a hidden combatant", () => {
  test.each([
    { type: "move", actor: "stalker", to: [8, 8] },
    { type: "place", target: "stalker", at: [8, 8] },
    { type: "damage", target: "stalker", profile: "60 DR-DMG | BLD" },
    { type: "heal", target: "stalker", amount: "1d6" },
    { type: "set", target: "stalker", status: "dead" },
    { type: "condition", target: "stalker", name: "stunned" },
    { type: "rest", target: "stalker", length: "long" },
    { type: "edit", target: "stalker", name: "Other" },
    { type: "study", target: "stalker" },
    { type: "reorder", target: "shade", before: "b" },
    { type: "leaveOrder", target: "shade" },
    { type: "remove", target: "stalker" },
    { type: "endTurn" },
    { type: "delay", actor: "stalker", after: "shade" },
    { type: "act", actor: "stalker", text: "Sniffs" },
    { type: "add", name: "Third", at: [9, 9], sheet: { hp: 5, chp: 1 }, hidden: true },
    attackOf("stalker", "shade"),
    attackOf("ogre", "stalker", { force: true }),
  ])("goes unnoticed through $type, its undo and its redo", (command) => {
    const fight = ambush();
    fight.start("stalker", "shade", "a", "b");
    fight.damage("stalker", "5 DR-DMG");
    const told = () => [fight.ann, spectator].map((member) => fight.everything(member));
    const before = told();
    for (const each of [{ force: true, ...command }, { type: "undo" }, { type: "redo" }]) {
      fight.play(each);
      expect(told()).toEqual(before);
    }
  });

  test.each([
    (id) => attackOf("a", id),
    (id) => attackOf(id, "a"),
    (id) => ({ type: "move", actor: id, to: [9, 9] }),
    (id) => ({ type: "endTurn", actor: id }),
    (id) => ({ type: "claim", target: id }),
    (id) => ({ type: "ask", command: attackOf("a", id) }),
  ])("is refused just as one that does not exist (%#)", (naming) => {
    const fight = ambush();
    const answer = fight.send(naming("stalker"), fight.ann);
    expect(answer.error.code).toBe("not-found");
    expect(answer).toEqual(fight.send(naming("nobody"), fight.ann));
  });

  test("has a turn that is nobody's, and attacks as someone with no weapon named", () => {
    const fight = ambush();
    fight.start("stalker", "a");
    fight.attack("stalker", "a");
    expect(fight.view(fight.ann)).toMatchObject({ turn: null, order: ["a"] });
    expect(fight.log(fight.ann).at(-1)).toMatchObject({ text: "Someone hits a for 5.", cues: [] });
    expect(fight.everything(spectator)).not.toMatch(/stalker|Weapon/);
  });

  test.each(["ann", "gm"])("does not block a move sent by %s, and only the GM is told", (sender) => {
    const fight = ambush();
    fight.play({ type: "move", actor: "a", to: [2, 2] }, fight[sender] ?? gm);
    expect(fight.log().at(-1).text).toBe("a moves 3 squares. a now shares a square with stalker.");
    expect(fight.log(fight.ann).at(-1).text).toBe("a moves 3 squares.");
  });

  test("blocks another hidden mover", () => {
    expect(ambush().refusal({ type: "move", actor: "shade", to: [2, 2] })).toBe("blocked");
  });

  test("is caught by a blast without the players hearing of it", () => {
    const fight = ambush();
    fight.damage([2, 2], "9 EXP-DMG | 9 PEN | NFR");
    expect(fight.hp("stalker")).toBe(41);
    expect(fight.log(spectator).at(-1)).toMatchObject({ text: "Something strikes (2, 2).", ledger: [] });
  });

  test("exists for its controller, until it is revealed to all", () => {
    const fight = ambush();
    fight.play({ type: "assign", target: "stalker", controller: fight.bob.seat });
    const seenBy = () => [fight.ann, fight.bob].map((member) => fight.combatant("stalker", member) !== undefined);
    expect(seenBy()).toEqual([false, true]);
    fight.play({ type: "reveal", target: "stalker" });
    expect(seenBy()).toEqual([true, true]);
  });

  test("is left out of a vehicle's crew list, even with open sheets", () => {
    const fight = ambush();
    fight.play({ type: "settings", settings: { openSheets: true } });
    fight.add("truck", [9, 9], { res: 30, vehicle: { crew: ["stalker", "ogre"] } });
    fight.damage("truck", "1 DMG", { save: [1, 2], critEffect: [4, 1] });
    expect(fight.hp("stalker")).toBe(49);
    expect(fight.everything(fight.ann)).not.toContain("stalker");
  });
});

describe("numbers", () => {
  test.each([
    { viewer: "ann", of: "a", pools: true, sheet: true },
    { viewer: "ann", of: "b", pools: true, sheet: false },
    { viewer: "ann", of: "ogre", pools: false, sheet: false },
    { viewer: "spectator", of: "a", pools: true, sheet: false },
    { viewer: "spectator", of: "ogre", pools: false, sheet: false },
    { viewer: "spectator", of: "ogre", openSheets: true, pools: true, sheet: true },
  ])("$viewer sees $of's pools: $pools, and sheet: $sheet", ({ viewer, of, openSheets = false, pools, sheet }) => {
    const fight = ambush();
    fight.play({ type: "settings", settings: { openSheets } });
    const seen = fight.combatant(of, fight[viewer] ?? spectator);
    expect(["pools" in seen, "sheet" in seen, "weapons" in seen]).toEqual([pools, sheet, sheet]);
  });

  test.each([
    { hp: 50, band: "unhurt" },
    { hp: 26, band: "hurt" },
    { hp: 25, band: "badly-hurt" },
    { hp: 12, band: "near-down" },
    { hp: 0, band: "out" },
  ])("$hp of 50 shows as $band", ({ hp, band }) => {
    const fight = ambush();
    fight.play({ type: "set", target: "ogre", pools: { hp } });
    expect(fight.combatant("ogre", spectator).band).toBe(band);
  });

  test("a correction that stays within a band goes unnoticed", () => {
    const fight = ambush();
    fight.damage("ogre", "5 DR-DMG");
    const before = fight.everything(fight.ann);
    fight.play({ type: "set", target: "ogre", pools: { hp: 40 } });
    expect(fight.everything(fight.ann)).toBe(before);
  });

  test("studying shows the defences and no more", () => {
    const fight = ambush();
    fight.play({ type: "study", target: "ogre" });
    const { lore, pools, sheet } = fight.combatant("ogre", fight.ann);
    expect({ lore, pools, sheet }).toEqual({ lore: { arm: 0, traits: [] } });
  });
});

describe("fog", () => {
  /** Everything from x = 10 on is covered. */
  function foggy() {
    const fight = new Skirmish().duel();
    const box = [
      [10, 0],
      [39, 29],
    ];
    fight.play({ type: "fog", covered: true, boxes: [box] });
    fight.soldier("ogre", [12, 5]);
    return fight;
  }

  test.each([
    { type: "add", name: "Troll", at: [20, 20], sheet: { hp: 5, chp: 1 } },
    { type: "move", actor: "ogre", to: [20, 5] },
    { type: "wall", from: [15, 5], to: [15, 9] },
    { type: "damage", at: [20, 20], profile: "2d6 EXP-DMG | AOE-CR/SD (SMK)" },
    { type: "damage", target: "ogre", profile: "5 DR-DMG" },
  ])("$type under it goes unnoticed", (command) => {
    const fight = foggy();
    const told = () => [fight.everything(fight.ann), fight.knowledge(fight.ann).walls];
    const before = told();
    fight.play(command);
    expect(told()).toEqual(before);
  });

  test("only the clear part of a cloud, a wall or a path is sent", () => {
    const fight = foggy();
    fight.wall([8, 20], [14, 20], { id: "w" });
    expect(fight.knowledge(fight.ann).walls.get("w").parts).toEqual([{ from: [8, 20], to: [10, 20] }]);
    fight.damage([10, 15], "NDM | AOE-PBR/SD (SMK)");
    expect(fight.areas(fight.ann)).toMatchObject([{ at: [9, 14], squares: [14, 15, 16].map((y) => [y, 9, 9]) }]);
    fight.play({ type: "move", actor: "ogre", to: [8, 5] });
    const { text, cues } = fight.log(fight.ann).at(-1);
    expect([text, cues[0].squares.join(" ")]).toEqual(["ogre moves.", "9,5 8,5"]);
  });

  test("a shot out of it comes from someone, and from nowhere", () => {
    const fight = foggy();
    fight.attack("ogre", "b");
    expect(fight.log(spectator).at(-1)).toMatchObject({ text: "Someone hits b for 5.", cues: [] });
  });

  test("a player keeps sight of their own combatant in it", () => {
    const fight = foggy();
    fight.play({ type: "move", actor: "a", to: [11, 0] }, fight.ann);
    expect([fight.ann, fight.bob].map((member) => fight.combatant("a", member)?.at)).toEqual([[11, 0], undefined]);
  });

  test("lifting it sends what lay under it", () => {
    const fight = foggy();
    fight.wall([15, 5], [15, 9]);
    fight.play({ type: "fog", covered: false });
    const { changes } = fight.log(spectator).at(-1);
    expect(changes.map(({ collection }) => collection)).toEqual(["scenes", "walls", "combatants"]);
  });
});

test("a marker called Constructor does not give away that a hidden combatant has arrived", () => {
  const fight = new Skirmish().duel();
  fight.play({ type: "settings", settings: { markers: ["Constructor"] } });
  fight.play({ type: "condition", target: "a", name: "Constructor" });
  const before = fight.everything(spectator);
  fight.soldier("stalker", [2, 2], { hidden: true });
  expect(fight.everything(spectator)).toBe(before);
});
