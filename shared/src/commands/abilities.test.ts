import { describe, expect, test } from "vitest";
import { oddsOf } from "../preview/odds.ts";
import { previewStrike, turnOf } from "../preview/rehearsal.ts";
import { abilityStepSchema } from "../protocol/steps.ts";
import { able, Duel, sword, useOf } from "../testing/duel.ts";
import { attackOf, spectator } from "../testing/fight.ts";

const burn = [{ damage: "3 fire" }];
const fuel = (max, refills) => ({ resources: [{ id: "fuel", name: "Fuel", max, refills }] });

/** Ann's "a" has the ability, with an ally below it, an enemy beside it and another further along. */
function table(ability, more) {
  const fight = new Duel();
  fight.hero("a", [5, 5], { controller: fight.ann.seat, ...sword(), ...able({ do: burn, ...ability }), ...more });
  fight.hero("ally", [5, 6]);
  fight.foe("near", [6, 5]);
  fight.foe("far", [9, 5]);
  return fight;
}

test.each([
  { ability: {}, aim: undefined, hurts: ["a"] },
  { ability: { area: "burst 1" }, aim: [6, 5], hurts: ["a", "ally", "near"] },
  { ability: { area: "burst 1", who: "enemies" }, aim: "near", hurts: ["near"] },
  { ability: { area: "Line  4" }, aim: [9, 5], hurts: ["near", "far"] },
  { ability: { area: "cone 2" }, aim: [7, 5], hurts: ["near"] },
  { ability: { area: "around 1" }, aim: undefined, hurts: ["ally", "near"] },
  { ability: { area: "around 1", who: "allies" }, aim: undefined, hurts: ["a", "ally"] },
])("$ability at $aim reaches $hurts, as its preview says", ({ ability, aim, hurts }) => {
  const fight = table(ability);
  expect(previewStrike(fight.knowledge(fight.ann), useOf("a", aim)).caught.map(({ id }) => id)).toEqual(hurts);
  fight.use("a", aim);
  expect(["a", "ally", "near", "far"].filter((id) => fight.lost(id) === 3)).toEqual(hurts);
});

test.each([
  { ability: {}, command: { ability: "y" }, code: "not-found" },
  { ability: {}, command: { target: "far" }, code: "out-of-range" },
  { ability: {}, command: { at: [6, 5] }, code: "invalid" },
  { ability: {}, command: { targets: ["near", "near"] }, code: "invalid" },
  { ability: {}, command: { target: "near", to: [5, 4] }, code: "invalid" },
  { ability: { who: "enemies" }, command: { target: "ally" }, code: "invalid" },
  { ability: { area: "cone 3" }, command: {}, code: "invalid" },
  { ability: { when: "attacked" }, command: {}, code: "invalid" },
  { ability: { do: [], grants: [{ to: "speed", by: 1 }] }, command: {}, code: "invalid" },
  { ability: { if: [{ targetHas: "grabbed" }] }, command: { target: "near" }, code: "cannot-act" },
  { ability: { actions: 4 }, command: {}, code: "no-actions" },
  { ability: { move: 2 }, command: { target: "far", to: [8, 5] }, code: "out-of-range" },
])("$ability with $command is $code", ({ ability, command, code }) => {
  const fight = table(ability);
  fight.start("a");
  expect(fight.refusal(useOf("a", undefined, command), fight.ann)).toBe(code);
});

test("a test of a closed sheet's trait refuses only the GM, and costs a player the action", () => {
  const fight = table({ if: [{ targetIs: "undead" }] });
  fight.start("a");
  expect([fight.refusal(useOf("a", "near")), fight.refusal(useOf("a", "near"), fight.ann)]).toEqual([
    "cannot-act",
    undefined,
  ]);
  expect([fight.lost("near"), fight.combatant("a").spent.actions]).toEqual([0, 1]);
});

test("a move comes first, and costs nothing more", () => {
  const fight = table({ move: 3, actions: 2 });
  fight.start("a");
  fight.use("a", "far", undefined, { to: [8, 5] });
  expect(fight.combatant("a")).toMatchObject({ at: [8, 5], spent: { actions: 2, squares: 0 } });
  expect(fight.lost("far")).toBe(3);
});

test("an area that lingers runs its steps once a round, and stops a mover that it fells", () => {
  const fight = table({ area: "burst 0", range: 9, lingers: 2, who: "enemies", do: [...burn, { give: "prone" }] });
  fight.start("a", "near");
  fight.use("a", [7, 5]);
  fight.play({
    type: "move",
    actor: "a",
    path: [
      [6, 4],
      [7, 5],
      [7, 4],
    ],
  });
  fight.endTurn();
  fight.play({
    type: "move",
    actor: "near",
    path: [
      [7, 5],
      [8, 5],
    ],
  });
  expect([fight.lost("a"), fight.lost("near"), fight.combatant("near").at]).toEqual([0, 3, [7, 5]]);
  expect(Object.values(fight.view().areas)).toMatchObject([{ name: "Knack", rounds: 2 }]);
});

test.each([
  { tags: ["Fear"], sheet: { immunities: ["fear"] }, lost: 0 },
  { tags: ["mental"], sheet: { traits: ["mindless"] }, lost: 0 },
  { tags: ["poison"], sheet: { immunities: ["poison (except magical)"] }, lost: 3 },
])("an ability tagged $tags against $sheet deals $lost", ({ tags, sheet, lost }) => {
  const fight = table({ tags });
  fight.foe("b", [4, 5], { sheet });
  fight.use("a", "b");
  expect(fight.lost("b")).toBe(lost);
});

test("a phasing creature walks through a wall", () => {
  const fight = table({}, { sheet: { traits: ["phasing"] } });
  fight.play({ type: "wall", from: [5, 0], to: [5, 30] });
  expect(["a", "ally"].map((actor) => fight.refusal({ type: "move", actor, to: [2, 2] }))).toEqual([
    undefined,
    "blocked",
  ]);
});

describe("a resource", () => {
  const left = (fight) => fight.combatant("a").resources.fuel.value;
  const moments = {
    turn: { type: "endTurn" },
    fight: { type: "finish" },
    short: { type: "rest", length: "short" },
    long: { type: "rest", length: "long" },
  };

  test.each([
    { refills: "turn", by: ["turn"] },
    { refills: "fight", by: ["fight"] },
    { refills: "short", by: ["short", "long"] },
    { refills: undefined, by: ["long"] },
    { refills: "never", by: [] },
  ])("that refills at $refills is refilled by $by", ({ refills, by }) => {
    const refilled = Object.entries(moments).filter(([, command]) => {
      const fight = table({ spends: { fuel: 2 } }, fuel(3, refills));
      fight.start("a");
      fight.use("a", "near");
      fight.play(command);
      return left(fight) === 3;
    });
    expect(refilled.map(([moment]) => moment)).toEqual(by);
  });

  test("stops at 0 when forced, is set by the GM, and keeps what was spent through an edit", () => {
    const fight = table({ spends: { fuel: 2 } }, fuel(3));
    fight.use("a", "near");
    expect(turnOf(fight.knowledge(), "a").abilities[0].refusal.error.message).toBe("That takes 2 Fuel, and a has 1.");
    fight.use("a", "near", undefined, { force: true });
    expect(left(fight)).toBe(0);
    fight.play({ type: "set", target: "a", resources: { fuel: 2 } });
    fight.play({ type: "edit", target: "a", ...fuel(9) });
    expect(left(fight)).toBe(8);
    expect(fight.refusal({ type: "set", target: "a", resources: { fule: 2 } })).toBe("invalid");
    expect(fight.everything(spectator)).not.toContain("Fuel");
  });

  test("is spent by a weapon that counters an energy", () => {
    const fight = table({}, { ...fuel(1), ...sword({ profile: "1 cold", spends: { fuel: 1 } }) });
    const douse = () => {
      fight.damage("ally", "2 persistent fire");
      return fight.refusal({ type: "counter", actor: "a", weapon: "w", target: "ally", against: "fire" });
    };
    expect([douse(), douse()]).toEqual([undefined, "no-actions"]);
  });

  test("is restored by a reload, for a weapon that takes two actions", () => {
    const fight = table(
      { do: [{ restore: "fuel", amount: 1 }] },
      { ...fuel(2), ...sword({ actions: 2, spends: { fuel: 2 } }) },
    );
    fight.start("a");
    fight.play(attackOf("a", "near"));
    fight.use("a");
    expect([left(fight), fight.combatant("a").spent.actions]).toEqual([1, 3]);
  });
});

test.each([{ type: "finish" }, { type: "rest", length: "short" }])("$type clears a recharge", (command) => {
  const fight = table({ recharge: "1d4" });
  fight.start("a");
  fight.use("a", "near", { recharge: [3] });
  expect([fight.combatant("a").recharging, fight.refusal(useOf("a", "near"))]).toEqual([{ x: 3 }, "no-actions"]);
  fight.play(command);
  expect(fight.refusal(useOf("a", "near"))).toBeUndefined();
});

test("the odds of an ability give each degree of its save", () => {
  const fight = table(
    { spends: { fuel: 1 }, do: [{ save: "will", dc: 15, damage: "8 fire", onFailure: [{ give: "prone" }] }] },
    fuel(1),
  );
  const { combatants, exact } = oddsOf(fight.knowledge(), useOf("a", "near"));
  const [{ saves, mean, conditions }] = combatants;
  expect([exact, combatants.length]).toEqual([true, 1]);
  expect(saves.map(({ chance }) => Math.round(chance * 20))).toEqual([5, 9, 5, 1]);
  expect(mean).toBeCloseTo((5 * 16 + 9 * 8 + 5 * 4) / 20);
  expect(conditions).toEqual([{ label: "Prone", chance: expect.closeTo(14 / 20) }]);
});

describe("a wrong sheet is refused with its place", () => {
  const nested = (depth) => (depth === 0 ? burn : [{ save: "will", dc: 1, onFailure: nested(depth - 1) }]);
  test.each([
    { do: [{ strike: "axe" }], code: "invalid", place: "do.0.strike" },
    { do: [{ give: "frightend" }], code: "invalid", place: "do.0.give" },
    { do: [{ restore: "oil" }], code: "invalid", place: "do.0.restore" },
    { do: [{ damage: "3 fier" }], code: "bad-profile", place: "do.0.damage" },
    { do: [{ save: "luck", dc: 9 }], code: "invalid", place: "do.0.save" },
    { do: [{ save: "will" }], code: "invalid", place: "do.0.dc" },
    { do: [{ save: "will", dc: 9, onSuccess: [{ push: "far" }] }], code: "invalid", place: "do.0.onSuccess.0.push" },
    { do: [{ gvie: "prone" }], code: "invalid", place: "do.0" },
    { do: [{ reduce: 3 }], code: "invalid", place: "do.0.reduce" },
    { do: nested(5), code: "too-large", place: `do${".0.onFailure".repeat(5)}` },
    { if: [{ not: { weapon: "axe" } }], code: "invalid", place: "if.0.not.weapon" },
    { if: [{ any: [{ justHit: "axe" }] }], code: "invalid", place: "if.0.any.0.justHit" },
    { do: [{ check: 3, against: "luck" }], code: "invalid", place: "do.0.against" },
    {
      do: [{ check: 3, against: "will", onSuccess: [{ push: "far" }] }],
      code: "invalid",
      place: "do.0.onSuccess.0.push",
    },
    { do: [{ attack: 3, onHit: [{ recharge: "y" }] }], code: "invalid", place: "do.0.onHit.0.recharge" },
    { do: [{ damage: "3 fire", share: "half" }], code: "invalid", place: "do.0.share" },
    { do: [{ give: "prone", rounds: "long" }], code: "invalid", place: "do.0.rounds" },
    {
      do: [{ give: { id: "p", label: "P", eachTurn: [{ attack: 1 }] } }],
      code: "invalid",
      place: "do.0.give.eachTurn.0.attack",
    },
    { do: burn, passive: true, code: "invalid", place: "passive" },
    { when: "damaged", whileDown: true, code: "invalid", place: "whileDown" },
    { grants: [{ to: "attack" }], code: "invalid", place: "grants.0" },
    { area: "blob 3", code: "invalid", place: "area" },
  ])("$place", ({ code, place, ...ability }) => {
    const { error } = table({}).send({ type: "edit", target: "a", ...able(ability) });
    expect(error).toMatchObject({ code, message: expect.stringContaining(`"abilities.0.${place}"`) });
  });

  test("and each nested step is read once, though two kinds of step have its branches", () => {
    let reads = 0;
    const deepest = Object.defineProperty({}, "push", { enumerable: true, get: () => ++reads });
    const around = (step, depth) => (depth === 0 ? deepest : { ...step, onFailure: [around(step, depth - 1)] });
    const readsOf = (step, depth) => {
      reads = 0;
      abilityStepSchema.safeParse(around(step, depth));
      return reads;
    };
    for (const step of [{ check: 1, against: "will" }, { check: 1, save: "will" }, {}])
      expect(readsOf(step, 8)).toBe(readsOf(step, 1));
  });

  test("and so are conditions that imply each other, or the loss of one that a sheet gives", () => {
    const fight = table({ do: [{ give: "prone" }] });
    const refusalOf = (conditions) => fight.send({ type: "settings", settings: { conditions } }).error.message;
    const circle = ["p", "q"].map((id, index) => ({ id, label: id, implies: [index ? "p" : "q"] }));
    expect(refusalOf(circle)).toContain('"settings.conditions.0.implies.0": p would imply itself, through "q".');
    expect(refusalOf([])).toContain('a would not work: "abilities.0.do.0.give"');
  });
});
