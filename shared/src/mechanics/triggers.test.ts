import { expect, test } from "vitest";
import { turnOf } from "../preview/rehearsal.ts";
import { ownD20 } from "../rulesets/own-d20/index.ts";
import { able, Duel, sword, useOf } from "../testing/duel.ts";

/** It is a's turn, and b has the ability. */
function facing(ability, ruleset = ownD20) {
  const fight = new Duel({}, ruleset);
  fight.hero("a", [2, 2], sword());
  fight.foe("b", [3, 2], able(ability));
  fight.start("a", "b");
  return fight;
}

const regeneration = {
  ...{ when: "turn-starts", range: 0, free: true, whileDown: true },
  ...{ if: [{ not: { hurtBy: "fire" } }], do: [{ heal: 5 }] },
};

test.each([
  { hits: ["20 cold"], lost: [15, 10] },
  { hits: ["19 cold", "1 fire"], lost: [20, 15] },
  { hits: ["40 cold"], lost: [35, 30] },
  { hits: ["40 cold", "1 fire"], lost: [40, 40] },
])("after $hits, one that regenerates unless burnt has lost $lost on its next turns", ({ hits, lost }) => {
  const fight = facing(regeneration);
  for (const profile of hits) fight.damage("b", profile);
  const onItsTurn = () => {
    fight.endTurn();
    const now = fight.lost("b");
    fight.endTurn();
    return now;
  };
  expect([onItsTurn(), onItsTurn()]).toEqual(lost);
});

test("a material can stop regeneration, and a word that is no damage is refused", () => {
  const fight = facing({ ...regeneration, if: [{ not: { hurtBy: "Rock Salt" } }] });
  fight.damage("b", "9 slashing | rock salt");
  fight.endTurn();
  expect(fight.lost("b")).toBe(9);
  expect(() => facing({ ...regeneration, if: [{ hurtBy: "fier" }] })).toThrow('the nearest is "fire"');
});

test("a rest puts an old burn behind one that regenerates", () => {
  const fight = facing(regeneration);
  fight.play({ type: "finish" });
  fight.damage("b", "9 fire");
  fight.play({ type: "rest", length: "short" });
  fight.start("b", "a");
  expect(fight.lost("b")).toBe(4);
});

test("an aura can wait for the end of a turn", () => {
  const fight = facing({ when: "turn-ends", free: true, do: [{ damage: "3 fire" }] });
  const lost = [fight.lost("a")];
  for (const _ of ["a", "b"]) lost.push(fight.endTurn() && fight.lost("a"));
  expect(lost).toEqual([0, 3, 3]);
});

test.each([
  { tag: "slashing", face: 10, stings: 3 },
  { tag: "fire", face: 10, stings: 0 },
  { tag: "critical", face: 10, stings: 0 },
  { tag: "critical", face: 20, stings: 3 },
])("a reaction to $tag damage deals $stings to a sword that rolls $face", ({ tag, face, stings }) => {
  const fight = facing({ when: "damaged", answer: "always", if: [{ tag }], do: [{ damage: "3 mental" }] });
  fight.attack("a", "b", { attack: [face] });
  expect(fight.lost("a")).toBe(stings);
});

test("a reaction's steps can ask about the hit too", () => {
  const steps = [
    { reduce: 1, if: [{ tag: "slashing" }] },
    { reduce: 2, if: [{ tag: "fire" }] },
  ];
  const fight = facing({ when: "damaged", free: true, do: steps });
  fight.attack("a", "b", { attack: [10] });
  expect(fight.lost("b")).toBe(3);
});

test("a reaction whose moment the rules cannot tell is used out of turn, once a round", () => {
  const fight = facing({ when: "other", actions: 2, do: [{ push: 0 }] });
  const offered = () =>
    turnOf(fight.knowledge(), "b").abilities.map((each) => [each.actions, each.refusal?.error.code]);
  expect(offered()).toEqual([[0, undefined]]);
  fight.use("b", "a");
  expect(offered()).toEqual([[0, "no-actions"]]);
  fight.endTurn();
  fight.use("b", "a");
  expect(fight.combatant("b")).toMatchObject({ reacted: true, spent: { actions: 0 } });
});

test("a trait that is only text is never offered", () => {
  const fight = facing({ passive: true, text: "It smells of cloves." });
  fight.endTurn();
  expect([turnOf(fight.knowledge(), "b").abilities, fight.refusal(useOf("b"))]).toEqual([[], "invalid"]);
});
