import { describe, expect, test } from "vitest";
import { crimsonBlues } from "../rulesets/crimson-blues/index.ts";
import { able, Duel, sword } from "../testing/duel.ts";
import { armed, attackOf, Fight, spectator } from "../testing/fight.ts";

/** It is the turn of "a", which has just used these steps on Ann's "b". */
function afflicted(steps, rolls, target) {
  const fight = new Duel();
  fight.foe("a", [2, 2], able({ do: steps }));
  fight.hero("b", [3, 2], { controller: fight.ann.seat, ...sword(), ...target });
  fight.start("a", "b");
  fight.use("a", "b", rolls);
  return fight;
}

function passRound(fight, rolls) {
  fight.endTurn();
  fight.endTurn(rolls);
}

test.each([
  { name: "off-guard", hitOn: 8, hits: 10 },
  { name: "prone", hitOn: 8, hits: 12, move: "cannot-act" },
  { name: "grabbed", hitOn: 8, hits: 10, move: "cannot-act" },
  { name: "frightened", hitOn: 7, hits: 13 },
  { name: "sickened", hitOn: 7, hits: 13 },
  { name: "enfeebled", hitOn: 10, hits: 13 },
  { name: "clumsy", hitOn: 7, hits: 10 },
  { name: "paralysed", hitOn: 8, move: "cannot-act" },
  { name: "stunned", hitOn: 10, move: "cannot-act" },
])("$name 3 is hit on $hitOn and hits on $hits", ({ name, hitOn, hits, move }) => {
  const fight = new Duel();
  fight.hero("a", [2, 2], sword());
  fight.foe("b", [3, 2], sword());
  fight.give("b", name, { value: 3 });
  expect(fight.needs("a", "b")).toBe(hitOn);
  if (hits) expect(fight.needs("b", "a")).toBe(hits);
  else expect(fight.refusal(attackOf("b", "a"))).toBe("cannot-act");
  expect(fight.refusal({ type: "move", actor: "b", to: [4, 2] })).toBe(move);
});

test("given twice, a condition keeps the higher value and the later end", () => {
  const fight = afflicted([
    { give: "clumsy", value: 3, rounds: 1 },
    { give: "clumsy", rounds: 4 },
  ]);
  expect(fight.combatant("b").conditions.clumsy).toMatchObject({ value: 3, rounds: 4, stacks: 1 });
});

test("one that lasts until a turn ends outlives the turn in which its bearer gained it", () => {
  const fight = afflicted([
    { give: "clumsy", until: "turn-end" },
    { give: "clumsy", until: "turn-end", on: "self" },
  ]);
  passRound(fight);
  expect([fight.values("a"), fight.values("b")]).toEqual([{ clumsy: 1 }, {}]);
  fight.endTurn();
  expect(fight.values("a")).toEqual({});
});

test.each([
  { face: 11, left: { rot: 1 } },
  { face: 12, left: {} },
])("one acts each turn, and $face against the DC of 12 that gave it leaves $left", ({ face, left }) => {
  const rot = { id: "rot", label: "Rot", eachTurn: [{ damage: "2 acid" }], shakeOff: { save: "will" } };
  const fight = afflicted([{ save: "will", dc: 12, onFailure: [{ give: rot }] }], { save: [5] });
  passRound(fight, { save: [face] });
  expect([fight.lost("b"), fight.values("b")]).toEqual([2, left]);
});

test.each([
  { faces: [10], stage: 3, lost: 110 },
  { faces: [2, 10], stage: 3, lost: 210 },
  { faces: [15], stage: 1, lost: 11 },
  { faces: [20], stage: undefined, lost: 10 },
])("a venom at stage 2 after saves of $faces is at $stage", ({ faces, stage, lost }) => {
  const stages = [1, 10, 100].map((amount) => ({ do: [{ damage: `${amount} poison` }] }));
  const venom = { id: "venom", label: "Venom", shakeOff: { save: "fortitude" }, stages };
  const fight = afflicted([{ give: venom, value: 2 }], undefined, { sheet: { vitality: 500 } });
  for (const face of faces) passRound(fight, { save: [face] });
  expect([500 - fight.pools("b").vitality, fight.values("b").venom]).toEqual([lost, stage]);
});

test.each([
  { command: { type: "move", actor: "a", to: [2, 3] }, left: { grabbed: 1 } },
  { command: { type: "move", actor: "a", to: [1, 2] }, left: {} },
  { command: { type: "place", target: "b", at: [9, 9] }, left: {} },
  { command: { type: "set", target: "a", status: "down" }, left: {} },
  { command: { type: "remove", target: "a" }, left: {} },
])("a hold after $command leaves $left", ({ command, left }) => {
  const fight = afflicted([{ give: "grabbed" }]);
  fight.play(command);
  expect(fight.values("b")).toEqual(left);
});

test("an escape costs its actions, and only some conditions have one", () => {
  const fight = afflicted([{ give: "prone" }, { give: "clumsy" }]);
  const leave = (condition) => fight.refusal({ type: "escape", actor: "b", condition }, fight.ann);
  expect(leave("prone")).toBe("not-your-turn");
  fight.endTurn();
  expect(["clumsy", "grabbed", "Prone"].map(leave)).toEqual(["invalid", "not-found", undefined]);
  expect(fight.log().at(-1).text).toBe("b stands up (Prone ends).");
  expect([fight.values("b"), fight.combatant("b").spent.actions]).toEqual([{ clumsy: 1 }, 1]);
});

test("an immunity stops a condition, and one that another implies", () => {
  const fight = afflicted([{ give: "frightened" }, { give: "prone" }], undefined, {
    sheet: { immunities: ["fire, Frightened and off guard"] },
  });
  fight.play({ type: "edit", target: "a", ...sword() });
  expect([fight.values("b"), fight.needs("a", "b")]).toEqual([{ prone: 1 }, 10]);
});

test("a condition written in place is read by its bearer's player, and not by a spectator", () => {
  const hex = { id: "hex", label: "Hex", grants: [{ to: "will", by: -1 }] };
  const fight = afflicted([{ give: hex }]);
  expect(fight.combatant("b", fight.ann).conditions.hex.rule).toEqual(hex);
  expect(fight.combatant("b", spectator).conditions.hex).toEqual({ label: "Hex", stacks: 1, value: 1 });
});

describe("a player", () => {
  const send = (fight, fields) => fight.refusal({ type: "condition", target: "b", ...fields }, fight.ann);

  test("gives a condition to their own combatant only, and takes it off again", () => {
    const fight = afflicted([{ note: "Nothing" }]);
    expect([send(fight, { name: "prone", target: "a" }), send(fight, { name: "dying" })]).toEqual([
      "forbidden",
      "forbidden",
    ]);
    expect([send(fight, { name: "prone" }), send(fight, { name: "prone", remove: true })]).toEqual([
      undefined,
      undefined,
    ]);
  });

  test.each(["before", "after"])("cannot shed another's condition by giving it %s", (order) => {
    const fight = afflicted([{ give: "grabbed" }]);
    if (order === "before") fight.play({ type: "undo" });
    send(fight, { name: "grabbed" });
    if (order === "before") fight.use("a", "b");
    expect(send(fight, { name: "grabbed", remove: true })).toBe("forbidden");
  });
});

test("the GM gives one condition to several, and takes it from those that have it", () => {
  const fight = afflicted([{ give: "prone" }]);
  fight.play({ type: "condition", targets: ["a", "b"], name: "sickened", value: 2 });
  fight.play({ type: "condition", targets: ["a", "b"], name: "prone", remove: true });
  expect([fight.values("a"), fight.values("b")]).toEqual([{ sickened: 2 }, { sickened: 2 }]);
});

test("toHit in a table's condition is a penalty to attack", () => {
  const fight = new Fight(crimsonBlues, { conditions: [{ id: "dazed", label: "Dazed", toHit: 2 }] });
  fight.add("a", [0, 0], { hp: 20, chp: 4 }, armed("3 DR-DMG"));
  fight.add("b", [1, 0], { hp: 20, chp: 4 });
  fight.play({ type: "condition", target: "a", name: "dazed" });
  expect(fight.attack("a", "b", { attack: [4] }).text).toBe("a misses b.");
  expect(fight.ledger()).toContain("needs 5 (+2 Dazed)");
});
