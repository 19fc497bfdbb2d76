import { describe, expect, test } from "vitest";
import { Fight } from "../../testing/fight.ts";
import { vitality } from "../vitality/index.ts";

function duel(sheet = {}, settings = {}) {
  const fight = new Fight(vitality, settings);
  const ann = fight.seat("Ann");
  fight.add("a", [0, 0], { vitality: 50, wounds: 10, medicine: 3 }, { controller: ann.seat });
  fight.add("b", [1, 1], { vitality: 50, wounds: 10, ...sheet });
  fight.start("a", "b");
  return Object.assign(fight, { ann });
}

test.each([
  { hit: "2 slashing + 1d4 bleed | iron, magical, clings", keeps: "1d4 persistent bleed | magical" },
  { hit: "2 slashing + 1 fire + 2 bleed", resistances: ["slashing 5"], keeps: "2 persistent bleed" },
  { hit: "2 slashing + 2 bleed", resistances: ["slashing 5"], keeps: undefined },
  { hit: "2 slashing + 2 bleed | clings", resistances: ["slashing 5"], keeps: "2 persistent bleed" },
  { hit: "2 bleed | clings", immunities: ["physical"], keeps: undefined },
  { hit: "2 bleed", traits: ["construct"], keeps: undefined },
  { hit: "2 bleed", traits: ["Non-living"], keeps: undefined },
  { hit: "2 bleed", traits: ["nonliving", "vampire"], keeps: "2 persistent bleed" },
  { hit: "2 bleed", traits: ["vampire", "bloodless"], keeps: undefined },
])("$hit against $immunities $resistances $traits leaves $keeps", ({ hit, keeps, ...sheet }) => {
  const fight = duel(sheet);
  fight.damage("b", hit);
  expect(fight.combatant("b").conditions["persistent-bleed"]?.profile).toBe(keeps);
});

test.each([
  ["1d6", "3", "1d6"],
  ["1d6", "4", "4"],
  ["2d4", "5", "5"],
])("of %s and then %s persistent fire, %s stays", (first, second, stays) => {
  const fight = duel();
  for (const amount of [first, second]) fight.damage("b", `${amount} persistent fire`);
  expect(fight.combatant("b").conditions["persistent-fire"]).toMatchObject({
    stacks: 1,
    profile: `${stays} persistent fire`,
  });
});

test("each type ticks through the defences on its own and is checked, oldest first", () => {
  const fight = duel({ resistances: ["all 1"], weaknesses: ["physical 3"] });
  fight.damage("b", "1d8 persistent acid");
  fight.damage("b", "1d4 persistent bleed");
  fight.endTurn({ damage: [8, 2] });
  expect(fight.pools("b").vitality).toBe(50 - 7 - 4);
  fight.endTurn({ check: [14, 15] });
  expect(fight.conditions("b")).toEqual({ "persistent-acid": 1 });
});

test("it runs its course after persistentRounds", () => {
  const fight = duel({}, { persistentRounds: 2 });
  fight.damage("b", "3 persistent cold");
  for (let turn = 0; turn < 6; turn++) fight.endTurn({ check: [1] });
  expect([fight.pools("b").vitality, fight.conditions("b")]).toEqual([44, {}]);
});

test.each([
  ["burst 1, lingers 5, while inside", {}],
  ["burst 1, lingers 5", { "persistent-cold": 1 }],
])("leaving a cloud of %s leaves %j", (tags, left) => {
  const fight = duel();
  fight.damage([2, 2], `2 persistent cold | ${tags}`);
  expect(fight.conditions("b")).toEqual({ "persistent-cold": 1 });
  fight.play({ type: "place", target: "b", at: [9, 9] });
  expect(fight.conditions("b")).toEqual(left);
});

describe("Assisted Recovery", () => {
  const assist = (more) => ({ type: "assist", actor: "a", target: "b", against: "lightning", ...more });
  function shocked() {
    const fight = duel();
    fight.damage("b", "1 persistent electricity + 1 persistent acid");
    return fight;
  }

  test.each([
    { options: {}, check: [15], ends: true, actions: 2 },
    { options: {}, check: [14], ends: false, actions: 2 },
    { options: { dc: 10, actions: 1 }, check: [10], ends: true, actions: 1 },
    { options: { automatic: true, actions: 3 }, check: [1], ends: true, actions: 3 },
    { options: { skillDc: 12, skillBonus: 4 }, check: [8, 15], ends: true, actions: 2 },
    { options: { skillDc: 12, skillBonus: 4, automatic: true }, check: [7, 20], ends: false, actions: 2 },
  ])("with $options and $check, ends: $ends", ({ options, check, ends, actions }) => {
    const fight = shocked();
    fight.play(assist({ ...options, rolls: { check } }));
    expect("persistent-electricity" in fight.conditions("b")).toBe(!ends);
    expect(fight.combatant("a").spent.actions).toBe(actions);
  });

  test("helps a creature once a round whatever the type, but freely outside a fight", () => {
    const fight = shocked();
    const failing = assist({ against: "acid", actions: 0, rolls: { check: [1] } });
    expect(fight.play(assist({ rolls: { check: [1] } })).text).toMatch(/ It does not help\.$/);
    expect(fight.refusal({ ...failing, force: true })).toBe("once-per-round");
    fight.play({ type: "finish" });
    expect([fight.refusal(failing), fight.refusal(failing)]).toEqual([undefined, undefined]);
  });

  test.each([
    [{ against: "frie" }, "invalid"],
    [{ against: "fire" }, "not-found"],
    [{ actor: "b" }, "not-your-turn"],
    [{ actions: 4 }, "no-actions"],
  ])("with %j is %s", (more, code) => {
    expect(shocked().refusal(assist(more))).toBe(code);
  });

  test("needs an adjacent creature with no wall between", () => {
    const fight = shocked();
    fight.play({ type: "wall", from: [1, 0], to: [1, 5] });
    expect(fight.refusal(assist())).toBe("no-line-of-sight");
    fight.play({ type: "place", target: "b", at: [2, 0] });
    expect(fight.refusal(assist())).toBe("out-of-range");
  });

  test("a player asks for the GM's options", () => {
    const fight = shocked();
    expect(fight.refusal(assist({ automatic: true }), fight.ann)).toBe("forbidden");
    fight.play({ type: "ask", command: assist({ automatic: true }) }, fight.ann);
    fight.play({ type: "allow", request: Object.keys(fight.view().requests)[0] });
    expect(fight.conditions("b")).toEqual({ "persistent-acid": 1 });
  });
});

test.each([
  [12, {}],
  [11, { "persistent-bleed": 1 }],
])("First Aid at +3 with a %i leaves %j", (face, left) => {
  const fight = duel();
  fight.damage("b", "2 bleed");
  expect(fight.refusal({ type: "firstAid", actor: "b", target: "b" })).toBe("invalid");
  fight.play({ type: "firstAid", actor: "a", target: "b", rolls: { check: [face] } });
  expect([fight.conditions("b"), fight.combatant("a").spent.actions]).toEqual([left, 2]);
});

describe("a lasting fire and a stronger one that holds only inside a cloud", () => {
  const lasting = ["b", "1 persistent fire"];
  const passing = [[2, 2], "2 persistent fire | burst 1, lingers 5, while inside"];
  function burning(...hits) {
    const fight = duel();
    for (const hit of hits) fight.damage(...hit);
    return fight;
  }

  test.each([
    ["lasting", lasting, passing],
    ["passing", passing, lasting],
  ])("with the %s first, only the stronger burns, and the other goes on outside", (_, ...hits) => {
    const fight = burning(...hits);
    const fire = () => fight.combatant("b").conditions["persistent-fire"];
    fight.endTurn();
    expect([fight.pools("b").vitality, fire()]).toMatchObject([48, { stacks: 1, profile: "2 persistent fire" }]);
    fight.play({ type: "place", target: "b", at: [9, 9] });
    expect(fight.ledger()).toContain("2 persistent fire ends, but Persistent Fire from elsewhere goes on");
    expect(fire()).toMatchObject({ stacks: 1, profile: "1 persistent fire" });
  });

  test.each([
    { type: "assist", actor: "a", target: "b", against: "fire", rolls: { check: [20] } },
    { type: "condition", target: "b", name: "persistent-fire", remove: true },
  ])("one $type ends both", (command) => {
    const fight = burning(lasting, passing);
    fight.play(command);
    expect(fight.conditions("b")).toEqual({});
  });
});

test("a request for help is worded as its form is", () => {
  const fight = duel();
  fight.damage("b", "1 persistent acid");
  const command = { type: "assist", actor: "a", target: "b", against: "persistent-acid", dc: 10, automatic: true };
  fight.play({ type: "ask", command }, fight.ann);
  expect(Object.values(fight.view().requests)).toMatchObject([
    {
      text: "a wants to use Assisted Recovery on b (Against: persistent acid; Flat check DC: 10; Ends it with no check)",
      reason: "It uses options that only the GM may.",
    },
  ]);
});
