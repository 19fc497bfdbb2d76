import { describe, expect, test } from "vitest";
import { armed, attackOf, spectator } from "../testing/fight.ts";
import { sketch } from "../testing/sketch.ts";
import { Skirmish } from "../testing/skirmish.ts";
import { predictState } from "./predicted-table.ts";
import { previewMove, previewStrike, turnOf } from "./rehearsal.ts";
import { rehearse } from "./rehearse.ts";

function underway() {
  const fight = new Skirmish().duel();
  fight.start("a", "b");
  return fight;
}

describe("the predicted table", () => {
  test("guesses a closed sheet's pools from its band", () => {
    const fight = underway();
    fight.soldier("foe", [9, 9], { sheet: { arm: 4 } });
    fight.damage("foe", "30 DR-DMG");
    const { sheet, pools } = predictState(fight.knowledge(fight.ann)).combatants.get("foe");
    expect([sheet.arm, pools.hp]).toEqual([0, { value: 7, max: 18 }]);
  });

  test("knows another seat's vehicle by its pools, with whoever is aboard", () => {
    const fight = underway();
    fight.add("van", [9, 9], { res: 30, arm: 3, vehicle: { crew: ["b"] } }, { controller: fight.bob.seat });
    const { combatants } = predictState(fight.knowledge(fight.ann));
    expect([combatants.get("van").sheet, combatants.get("b").aboard]).toMatchObject([{ res: 30, arm: 0 }, "van"]);
  });

  test("keeps its walls while the map is the same object", () => {
    const fight = underway();
    const knowledge = fight.knowledge();
    expect(predictState({ ...knowledge, view: fight.view() }).walls).toBe(predictState(knowledge).walls);
    expect(predictState(fight.knowledge()).walls).not.toBe(predictState(knowledge).walls);
  });
});

test.each([
  { as: "ann", command: attackOf("a", "b") },
  { as: "ann", command: attackOf("a", "hidden"), code: "not-found" },
  { as: "ann", command: attackOf("b", "a"), code: "forbidden" },
  { as: "bob", command: attackOf("b", "a"), code: "not-your-turn" },
  { as: "ann", command: { type: "move", actor: "a", to: [2, 2] } },
  { as: "ann", command: { type: "move", actor: "a", to: [6, 0] }, code: "no-actions" },
  { as: "ann", command: { type: "delay", actor: "a", after: "b" } },
  { as: "ann", command: { type: "endTurn", actor: "a" } },
  { as: "ann", command: { type: "undo" }, code: "forbidden" },
  { as: "gm", command: { type: "undo" } },
  { as: "gm", command: { type: "assign", target: "a", controller: "seat-2" } },
  { as: "gm", command: { type: "start" }, code: "conflict" },
])("$command.type from $as is rehearsed as it is then answered: $code", ({ as, command, code }) => {
  const fight = underway();
  fight.soldier("hidden", [2, 2], { hidden: true });
  const foreseen = rehearse(fight.knowledge(fight[as]), command);
  expect(foreseen?.error.code).toBe(code);
  expect(foreseen?.error).toEqual(fight.send(command, fight[as]).error);
});

describe("a move", () => {
  test("shows its path, its cost, what is left, and the clouds on the way", () => {
    const fight = underway();
    fight.damage([2, 3], "NDM | AOE-PBR/SD (1 DMG)");
    fight.damage([20, 20], "NDM | SMK");
    fight.walk("a", [1, 1]);
    const { path, ...rest } = previewMove(fight.knowledge(fight.ann), "a", [3, 3]);
    expect(path.join(" ")).toBe("2,2 3,3");
    expect(rest).toEqual({ cost: 3, left: 1, provokes: [], clouds: Object.keys(fight.view().areas).slice(0, 1) });
  });

  test.each([
    { to: [0, 7], cost: 7, left: -2, code: "no-actions" },
    { to: [4, 0], cost: 4, left: 1, code: "blocked" },
    { to: [-1, 0], cost: 0, left: 5, code: "blocked" },
  ])("to $to costs $cost and is $code", ({ to, cost, left, code }) => {
    expect(previewMove(underway().knowledge(), "a", to)).toMatchObject({ cost, left, refusal: { error: { code } } });
  });

  test("has no budget in free play", () => {
    expect(previewMove(new Skirmish().duel().knowledge(), "a", [0, 20])).toMatchObject({ cost: 20, left: null });
  });
});

describe("a strike", () => {
  function grenadier(range) {
    const fight = new Skirmish();
    fight.soldier("a", [0, 2], { side: "red", controller: fight.ann.seat, ...armed("2d6 EXP-DMG", { range }) });
    fight.soldier("friend", [2, 2], { side: "red" });
    fight.soldier("foe", [4, 2], { side: "blue" });
    fight.soldier("sheltered", [5, 2], { side: "blue" });
    fight.soldier("hidden", [4, 1], { hidden: true });
    fight.wall([5, 0], [5, 9]);
    return fight;
  }

  test.each([
    { range: 4, code: undefined },
    { range: 3, code: "out-of-range" },
  ])("with range $range shows its rings and who is caught", ({ range, code }) => {
    const fight = grenadier(range);
    const { rings, refusal, ...rest } = previewStrike(fight.knowledge(fight.ann), attackOf("a", [4, 2]));
    expect(refusal?.error.code).toBe(code);
    expect(rings.map(({ label, squares }) => `${label} ${sketch(squares, 6, 3).join(" ")}`)).toEqual([
      "Blast ...... ...##. ...##.",
      "Fragments ...##. ..###. ..###.",
    ]);
    expect(rest).toEqual({
      range,
      line: { from: [0, 2], to: [4, 2] },
      caught: [
        { id: "friend", ally: true },
        { id: "foe", ally: false },
      ],
    });
  });

  test("behind a wall shows the blocked line and what lies beyond", () => {
    expect(previewStrike(grenadier(9).knowledge(), attackOf("a", [6, 2]))).toMatchObject({
      line: { from: [0, 2], to: [6, 2] },
      caught: [{ id: "sheltered" }],
      refusal: { error: { code: "no-line-of-sight" } },
    });
  });

  test("of the GM's own has no range, and one that cannot be read covers nothing", () => {
    const knowledge = grenadier(9).knowledge();
    const trap = previewStrike(knowledge, { type: "damage", at: [4, 1], profile: "1 EXP-DMG | NFR" });
    expect([trap.range, trap.caught.map(({ id }) => id)]).toEqual([undefined, ["foe", "hidden"]]);
    const typo = previewStrike(knowledge, { type: "damage", at: [4, 1], profile: "1 EPX" });
    expect(typo).toMatchObject({ rings: [], caught: [], refusal: { error: { code: "bad-profile" } } });
  });
});

describe("the action bar", () => {
  test("counts down what is left, and then says why a weapon cannot be used", () => {
    const fight = underway();
    fight.walk("a", [0, 1], [0, 2]);
    expect(turnOf(fight.knowledge(fight.ann), "a")).toEqual({
      actions: 1,
      actionsLeft: 1,
      speed: 5,
      squaresLeft: 3,
      attackCost: 1,
      isThreatened: false,
      abilities: [],
      items: [],
      escapes: [],
      weapons: [{ id: "w", range: 10, explanation: "5 DR", aimsAtSquare: false, actions: 1 }],
    });
    fight.attack("a", "b");
    const { actionsLeft, refusal, weapons } = turnOf(fight.knowledge(fight.ann), "a");
    expect([actionsLeft, refusal, weapons[0].refusal.error.code]).toEqual([0, undefined, "no-actions"]);
  });

  test.each([
    { after: { type: "endTurn" }, says: "It is not a's turn." },
    { after: { type: "set", target: "a", status: "down" }, says: "a is down." },
    { after: { type: "condition", target: "a", name: "stunned" }, says: "a cannot act: Stunned." },
    { after: { type: "pause", paused: true }, says: "The GM has paused the table." },
  ])("says: $says", ({ after, says }) => {
    const fight = underway();
    fight.play(after);
    const { refusal, weapons } = turnOf(fight.knowledge(fight.ann), "a");
    expect([refusal.error.message, weapons[0].refusal]).toEqual([says, refusal]);
  });

  test.each(["a", "nobody", "constructor"])("is absent for a spectator looking at %s", (id) => {
    expect(turnOf(underway().knowledge(spectator), id)).toBeUndefined();
  });
});
