import { describe, expect, test } from "vitest";
import { oddsOf } from "../preview/odds.ts";
import { turnOf } from "../preview/rehearsal.ts";
import { aggravated } from "../rulesets/aggravated/index.ts";
import { crimsonBlues } from "../rulesets/crimson-blues/index.ts";
import { wawn } from "../rulesets/wawn/index.ts";
import { able, Duel, sword, useOf } from "../testing/duel.ts";
import { armed, attackOf, Fight, gm, spectator } from "../testing/fight.ts";

/** It is a's turn, and b and c stand next to it. */
function melee(ability, { user, target, ruleset = aggravated } = {}) {
  const fight = new Duel({}, ruleset);
  fight.hero("a", [2, 2], { ...sword(), ...able(ability), controller: fight.ann.seat, ...user });
  fight.foe("b", [3, 2], target);
  fight.foe("c", [2, 3], sword());
  fight.start("a", "b", "c");
  return fight;
}

const [hit, miss, critical] = [{ attack: [19] }, { attack: [1] }, { attack: [20] }];
const branches = { onHit: [{ give: "prone" }], onCritical: [{ give: "slowed" }] };

describe("an attack with no weapon", () => {
  test.each([
    { face: 7, loses: 0, gains: [] },
    { face: 8, loses: 5, gains: ["prone"] },
    { face: 18, loses: 10, gains: ["prone", "slowed"] },
  ])("at +7 against AC 15 deals $loses on $face, with no weapon damage added", ({ face, loses, gains }) => {
    const fight = melee({ grants: [{ to: "damage", by: 9 }], do: [{ attack: 7, damage: "5 fire", ...branches }] });
    fight.use("a", "b", { attack: [face] });
    expect([fight.lost("b"), Object.keys(fight.conditions("b"))]).toEqual([loses, gains]);
  });

  test("takes the multiple attack penalty, adds to it, and may deal nothing", () => {
    const fight = melee({ do: [{ attack: 7, ...branches }] });
    fight.use("a", "b", { attack: [8] });
    fight.use("a", "c", { attack: [8] });
    expect([fight.lost("b"), fight.conditions("b"), fight.conditions("c")]).toEqual([0, { prone: 1 }, {}]);
    expect(fight.combatant("a").spent.attacks).toBe(2);
  });

  test("and a check both use the d6 in Crimson Blues", () => {
    const fight = new Fight(crimsonBlues);
    const steps = [{ check: 1, against: "grit", onSuccess: [{ attack: 2, damage: "3 DR-DMG" }] }];
    fight.add("a", [0, 0], { hp: 20, chp: 4, hitOn: 4 }, able({ do: steps }));
    fight.add("b", [1, 0], { hp: 20, chp: 4 });
    const left = [
      [1, 6],
      [2, 1],
      [2, 2],
    ].map(([check, attack]) => {
      fight.play(useOf("a", "b", { rolls: { check: [check], attack: [attack] } }));
      return fight.pools("b").hp;
    });
    expect(left).toEqual([20, 20, 17]);
  });
});

describe("a strike", () => {
  test("has steps that follow only its own hit", () => {
    const fight = melee({ targets: 2, do: [{ strike: "w", ...branches }] });
    fight.use("a", undefined, { attack: [1, 19] }, { targets: ["b", "c"] });
    expect([fight.conditions("b"), fight.conditions("c")]).toEqual([{}, { prone: 1 }]);
  });

  test("may keep one penalty for targets that must differ", () => {
    const fight = melee({ targets: 2, distinct: true, do: [{ strike: "w", samePenalty: true }] });
    expect(fight.refusal(useOf("a", undefined, { targets: ["b", "b"] }))).toBe("invalid");
    fight.use("a", undefined, { attack: [10, 10] }, { targets: ["b", "c"] });
    expect([fight.lost("b"), fight.lost("c"), fight.combatant("a").spent.attacks]).toEqual([4, 4, 2]);
  });

  test.each([
    { more: { deadly: "1d8" }, damage: [3, 8], loses: 2 * (3 + 2) + 8 },
    { more: { fatal: 12 }, damage: [12, 11], loses: 2 * (12 + 2) + 11 },
  ])("that is critical with $more deals $loses", ({ more, damage, loses }) => {
    const fight = melee({}, { user: armed("1d6+2 piercing", { bonus: 5, ...more }) });
    fight.attack("a", "b", { ...critical, damage });
    fight.attack("a", "c", { ...hit, damage: [3] });
    expect([fight.lost("b"), fight.lost("c")]).toEqual([loses, 5]);
  });

  test("that is critical can recharge an ability, which only the sheet's readers are told", () => {
    const fight = melee({ recharge: 3 }, { user: sword({ onCritical: [{ recharge: "x", on: "self" }] }) });
    fight.use("a");
    expect(fight.combatant("a").recharging).toEqual({ x: 3 });
    fight.attack("a", "b", critical);
    expect(fight.combatant("a").recharging).toBeUndefined();
    expect([gm, spectator].map((member) => fight.ledger(member).includes("Knack is ready"))).toEqual([true, false]);
  });
});

describe("a check", () => {
  const grab = { check: 6, against: "fortitude", onSuccess: [{ give: "grabbed" }] };
  const target = { sheet: { saves: { fortitude: 4 } } };
  test.each([
    { face: 7, gains: [] },
    { face: 8, gains: ["grabbed"] },
    { face: 18, gains: ["grabbed"] },
    { face: 6, frightened: "b", gains: ["frightened", "grabbed"] },
    { face: 9, frightened: "a", gains: [] },
  ])("at +6 against Fortitude +4 gives $gains on $face", ({ face, frightened, gains }) => {
    const fight = melee({ do: [grab] }, { target });
    if (frightened) fight.give(frightened, "frightened", { value: 2 });
    fight.use("a", "b", { check: [face] });
    expect(Object.keys(fight.conditions("b"))).toEqual(gains);
  });

  test("shows in the odds, keeps a closed save secret, and is escaped at 10 over its bonus", () => {
    const fight = melee({ do: [grab] }, { target });
    expect(oddsOf(fight.knowledge(), useOf("a", "b")).combatants[0].hit).toBeCloseTo(13 / 20);
    fight.use("a", "b", { check: [8] });
    expect([gm, fight.ann].map((member) => fight.ledger(member).includes("needs 14"))).toEqual([true, false]);
    fight.endTurn();
    const held = [15, 16].map((face) => {
      fight.play({ type: "escape", actor: "b", condition: "grabbed", rolls: { save: [face] } });
      return fight.conditions("b");
    });
    expect(held).toEqual([{ grabbed: 1 }, {}]);
  });
});

describe("what the user has just done", () => {
  const followUp = (...tests) => ({ actions: 0, range: 2, if: tests, do: [{ damage: "1 fire" }] });
  const bite = (rolls, target = "b") => attackOf("a", target, { rolls });
  const end = { type: "endTurn" };
  const once = [{ justHit: "w" }];
  const twice = [...once, { hitsInARow: 2 }];
  test.each([
    ["nothing", once, [], "cannot-act"],
    ["a hit", once, [bite(hit)], undefined],
    ["a hit and a miss", once, [bite(hit), bite(miss)], "cannot-act"],
    ["a hit on another", once, [bite(hit, "c")], "cannot-act"],
    ["a hit and a step", once, [bite(hit), { type: "move", actor: "a", to: [2, 1] }], "cannot-act"],
    ["a hit that it has followed up", once, [bite(hit), useOf("a", "b")], "cannot-act"],
    ["a hit, with the follow-up undone", once, [bite(hit), useOf("a", "b"), { type: "undo" }], undefined],
    ["a hit last turn", once, [bite(hit), end, end, end], "cannot-act"],
    ["a hit before the fight", once, [{ type: "finish" }, bite(hit), { type: "start", order: ["a"] }], "cannot-act"],
    ["a hit out of turn", once, [end, { ...bite(hit), force: true }, end, end], "cannot-act"],
    ["a hit and a rest", once, [{ type: "finish" }, bite(hit), { type: "rest", length: "short" }], "cannot-act"],
    ["one hit of two", twice, [bite(hit, "c"), bite(hit)], "cannot-act"],
    ["two hits", twice, [bite(hit), bite(hit)], undefined],
    [
      "a hit, on one too large or near",
      [{ any: [{ not: { sizeAtMost: 1 } }, { not: once[0] }] }],
      [bite(hit)],
      "cannot-act",
    ],
  ])("after %s", (_, tests, commands, refusal) => {
    const fight = melee(followUp(...tests));
    for (const command of commands) fight.play(command);
    const foreseen = oddsOf(fight.knowledge(fight.ann), useOf("a", "b")).error?.code;
    expect([foreseen, fight.refusal(useOf("a", "b"), fight.ann)]).toEqual([refusal, refusal]);
  });

  test("leaves out a silent hit, and a target that has since hidden", () => {
    const silent = melee(followUp(...once), { ruleset: wawn, user: armed("4 sonic | silent", { bonus: 5 }) });
    silent.attack("a", "b", { attack: [15] });
    expect(silent.refusal(useOf("a", "b"))).toBe("cannot-act");
    const fight = melee(followUp(...once));
    fight.attack("a", "b", hit);
    fight.play({ type: "hide", target: "b" });
    expect([gm, fight.ann].map((member) => fight.combatant("a", member).lastHit?.target)).toEqual(["b", undefined]);
  });

  test("is taken out of its player's view when the target goes under fog", () => {
    const fight = melee(followUp(...once));
    const corner = [9, 9];
    fight.play({ type: "fog", covered: true, boxes: [[corner, corner]] });
    fight.attack("a", "b", hit);
    fight.play({ type: "place", target: "b", at: corner });
    const { changes } = fight.log(fight.ann).at(-1);
    expect(changes).toContainEqual({ collection: "combatants", id: "a", fields: { lastHit: null } });
  });

  test("a condition counts only from the user, and the action bar knows it", () => {
    const user = sword({ onHit: [{ give: "grabbed" }] });
    const fight = melee(followUp({ gaveTarget: "grabbed" }), { user });
    const isOffered = () => !turnOf(fight.knowledge(fight.ann), "a").abilities[0].refusal;
    fight.give("c", "grabbed");
    expect(isOffered()).toBe(false);
    fight.attack("a", "b", hit);
    expect(isOffered()).toBe(true);
    expect(["b", "c"].map((id) => fight.refusal(useOf("a", id), fight.ann))).toEqual([undefined, "cannot-act"]);
    expect(fight.combatant("b", spectator).conditions.grabbed.source).toBeUndefined();
  });
});
