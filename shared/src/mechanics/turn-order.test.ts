import { describe, expect, test } from "vitest";
import { attackOf } from "../testing/fight.ts";
import { Skirmish } from "../testing/skirmish.ts";

function underway() {
  const fight = new Skirmish().squad("a", "b", "c");
  fight.start("a", "b", "c");
  fight.endTurn();
  return fight;
}

test("initiative is highest first, bonus included, and a tie goes to the first added", () => {
  const fight = new Skirmish().squad("a", "b", "c");
  fight.soldier("quick", [9, 9], { sheet: { initiative: 3 } });
  fight.play({ type: "start", rolls: { initiative: [2, 5, 2, 1] } });
  expect(fight.view()).toMatchObject({ round: 1, turn: "b", order: ["b", "quick", "a", "c"] });
});

test("an order leaves the unlisted out", () => {
  const fight = new Skirmish().squad("a", "b", "c");
  fight.start("c", "a");
  expect(fight.turns(2)).toEqual(["1 a", "2 c"]);
});

test.each([
  { name: "the next one dies", type: "set", target: "c", status: "dead", next: ["2 a", "2 b", "3 a"] },
  { name: "the next one is down", type: "set", target: "c", status: "down", next: ["1 c", "2 a", "2 b"] },
  { name: "an earlier one is removed", type: "remove", target: "a", next: ["1 c", "2 b", "2 c"] },
  { name: "b itself is removed", type: "remove", target: "b", next: ["2 a", "2 c", "3 a"] },
  { name: "the next one leaves the order", type: "leaveOrder", target: "c", next: ["2 a", "2 b", "3 a"] },
  { name: "one that has gone is put last", type: "reorder", target: "a", before: null, next: ["1 c", "2 b", "2 c"] },
  { name: "one yet to go is put first", type: "reorder", target: "c", before: "a", next: ["1 c", "2 c", "2 a"] },
  { name: "b itself is put last", type: "reorder", target: "b", before: null, next: ["1 c", "2 a", "2 c"] },
  { name: "b delays", type: "delay", actor: "b", after: "c", next: ["1 b", "2 a", "2 c"] },
])("in b's turn of a, b, c, $name; then come $next", ({ name: _, next, ...command }) => {
  const fight = underway();
  fight.play(command);
  expect(fight.turns(3)).toEqual(next);
});

describe("a late joiner", () => {
  test("goes last when the order was given by hand", () => {
    const fight = underway();
    fight.soldier("d", [9, 9], { rolls: { initiative: [6] } });
    expect(fight.turns(3)).toEqual(["1 c", "1 d", "2 a"]);
  });

  test.each([
    { rolls: 6, next: ["1 c", "2 d", "2 a"] },
    { rolls: 3, next: ["1 d", "1 c", "2 a"] },
    { rolls: 1, next: ["1 c", "1 d", "2 a"] },
  ])("that rolls $rolls against 5, 3 and 1 during the second turn gives $next", ({ rolls, next }) => {
    const fight = new Skirmish().squad("a", "b", "c");
    fight.play({ type: "start", rolls: { initiative: [5, 3, 1] } });
    fight.endTurn();
    fight.soldier("d", [9, 9], { rolls: { initiative: [rolls] } });
    expect(fight.turns(3)).toEqual(next);
  });

  test("put back at a place that has passed waits for the next round", () => {
    const fight = underway();
    fight.play({ type: "leaveOrder", target: "a" });
    fight.play({ type: "reorder", target: "a", before: "b" });
    expect(fight.turns(2)).toEqual(["1 c", "2 a"]);
  });
});

test("delaying does not start the turn twice", () => {
  const fight = new Skirmish().squad("a", "b");
  fight.play({ type: "condition", target: "a", name: "bleeding" });
  fight.start("a", "b");
  fight.play({ type: "delay", actor: "a", after: "b" });
  expect(fight.turns(1)).toEqual(["1 a"]);
  expect(fight.hp("a")).toBe(49);
});

test("one that has begun to act cannot delay, and nobody can wait for a turn that has passed", () => {
  const fight = underway();
  expect(fight.refusal({ type: "delay", actor: "b", after: "a" })).toBe("conflict");
  fight.walk("b", [1, 2]);
  expect(fight.refusal({ type: "delay", actor: "b", after: "c" })).toBe("no-actions");
});

test("the turn still passes when everyone is dead or gone", () => {
  const fight = underway();
  fight.damage([9, 9], "1 EXP-DMG | ST.EXP");
  expect(fight.turns(2)).toEqual(["1 c", "2 a"]);
  for (const target of ["a", "b", "c"]) fight.play({ type: "remove", target });
  fight.soldier("d", [1, 1]);
  fight.endTurn();
  expect(fight.view().turn).toBe("d");
});

test("finishing frees play from turns and actions", () => {
  const fight = underway();
  fight.attack("b", "a");
  expect(fight.refusal({ type: "start" })).toBe("conflict");
  fight.play({ type: "finish" });
  expect(fight.view()).toMatchObject({ round: 0, turn: null, order: [] });
  expect(["b", "b", "c"].map((actor) => fight.refusal(attackOf(actor, "a")))).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect([fight.refusal({ type: "endTurn" }), fight.refusal({ type: "finish" })]).toEqual([
    "not-your-turn",
    "conflict",
  ]);
});

test.each([
  { name: "delays", moves: [{ type: "delay", actor: "a", after: "c" }] },
  { name: "is put last", moves: [{ type: "reorder", target: "a", before: null }] },
  {
    name: "is moved twice",
    moves: [null, "c"].map((before) => ({ type: "reorder", target: "a", before })),
  },
])("an effect ends where it began though its source $name", ({ moves }) => {
  const fight = new Skirmish().squad("a", "b", "c");
  fight.start("a", "b", "c");
  fight.play({ type: "condition", target: "c", name: "prone", rounds: 2 });
  fight.turns(3);
  for (const move of moves) fight.play(move);
  let turn;
  while ("prone" in fight.conditions("c")) [turn] = fight.turns(1);
  expect(turn).toBe("3 b");
  fight.turns(6);
  expect(fight.checkpoint.state.clock.get("clock").slots).toHaveLength(3);
});

test("an effect is not cut short when its source is put first", () => {
  const fight = underway();
  fight.play({ type: "condition", target: "c", name: "prone", rounds: 1 });
  fight.endTurn();
  fight.play({ type: "reorder", target: "b", before: "a" });
  expect([fight.turns(2), fight.conditions("c")]).toEqual([["2 b", "2 a"], { prone: 1 }]);
  expect([fight.turns(1), fight.conditions("c")]).toEqual([["2 c"], {}]);
});

test("an effect from a delayed turn counts from the new place", () => {
  const fight = new Skirmish().squad("a", "b", "c");
  fight.start("a", "b", "c");
  fight.play({ type: "condition", target: "c", name: "marked", rounds: 1 });
  fight.play({ type: "delay", actor: "a", after: "b" });
  fight.endTurn();
  fight.play({ type: "condition", target: "c", name: "prone", rounds: 1 });
  expect([fight.turns(2), fight.conditions("c")]).toEqual([["1 c", "2 b"], { prone: 1 }]);
  expect([fight.turns(1), fight.conditions("c")]).toEqual([["2 a"], {}]);
});
