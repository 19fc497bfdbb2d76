import { describe, expect, test } from "vitest";
import { oddsOf } from "../preview/odds.ts";
import { previewMove, turnOf } from "../preview/rehearsal.ts";
import { crimsonBlues } from "../rulesets/crimson-blues/index.ts";
import { able, Duel, sword } from "../testing/duel.ts";
import { armed, attackOf, Fight, spectator } from "../testing/fight.ts";

function duel({ own, theirs, settings } = {}) {
  const fight = new Duel(settings);
  fight.hero("a", [4, 5], { controller: fight.ann.seat, ...sword(), ...(own && able({ grants: own })) });
  fight.foe("b", [5, 5], theirs && able({ name: "Scales", grants: theirs }));
  return fight;
}

const attack = (by, kind, more) => ({ to: "attack", by, kind, ...more });

test.each([
  { own: [attack(1), attack(2)], needs: 7 },
  { own: [attack(1, "status"), attack(2, "Status")], needs: 8 },
  { own: [attack(1, "status"), attack(2, "item")], needs: 7 },
  { own: [attack(3, "status"), attack(-1, "status"), attack(-2, "status")], needs: 9 },
  { theirs: [{ to: "defence", by: 2 }], needs: 12 },
  { own: [attack(2, undefined, { if: [{ weapon: "w" }, { tag: "slashing" }, { within: 1 }] })], needs: 8 },
  { own: [attack(2, undefined, { if: [{ within: 1 }, { targetHas: "prone" }] })], needs: 10 },
  { own: [attack(2, undefined, { if: [{ not: { attacksMade: 1 } }, { not: { alliesBeside: 1 } }] })], needs: 8 },
])("with $own against $theirs, an attack needs $needs", ({ needs, ...grants }) => {
  expect(duel(grants).needs("a", "b")).toBe(needs);
});

test.each([
  { own: [{ to: "attack", luck: "good" }], dice: "2d20 [3 entered dropped, 12 entered]" },
  { own: [{ to: "attack", luck: "bad" }], dice: "2d20 [3 entered, 12 entered dropped]" },
  { theirs: [{ to: "defence", luck: "good" }], dice: "2d20 [3 entered, 12 entered dropped]" },
  { own: [{ to: "attack", luck: "good" }], theirs: [{ to: "defence", luck: "good" }], dice: ": d20 [3 entered]" },
])("luck of $own against $theirs rolls $dice", ({ dice, ...grants }) => {
  const fight = duel(grants);
  fight.attack("a", "b", { attack: [3, 12] });
  expect(fight.ledger()).toContain(dice);
});

test("the ledger names each modifier and what was outranked, and a closed sheet's loosely", () => {
  const fight = duel({ own: [attack(1), { to: "damage", by: 2 }], theirs: [{ to: "defence", by: 1 }] });
  fight.give("b", "frightened");
  fight.give("b", "clumsy", { value: 2 });
  fight.attack("a", "b", { attack: [12] });
  expect(fight.ledger()).toContain("+5 bonus +1 Knack = 18, needs 14 (AC, −2 Clumsy, +1 Scales) → hit");
  expect(fight.ledger()).toContain("−1 to defence from Frightened does not count: only the worst status penalty does");
  expect(fight.ledger(fight.ann)).toContain("Counts −2 to defence from Clumsy, a bonus to defence from an ability.");
  expect(fight.ledger(fight.ann)).toContain("Counts +2 to damage from Knack.");
  expect(fight.everything(spectator)).not.toMatch(/Knack|Scales/);
  expect(fight.lost("b")).toBe(6);
});

describe("flanking", () => {
  test.each([
    { why: "opposite", at: [6, 5], needs: 8 },
    { why: "at a corner", at: [6, 6], needs: 10 },
    { why: "of the other side", at: [6, 5], ally: { side: "red" }, needs: 10 },
    { why: "hidden", at: [6, 5], ally: { hidden: true }, needs: 10 },
    { why: "stunned", at: [6, 5], has: "stunned", needs: 10 },
    { why: "at a table without it", at: [6, 5], settings: { flanking: false }, needs: 10 },
    { why: "large", at: [6, 4], ally: { size: 2 }, needs: 8 },
  ])("by one that is $why makes an attack need $needs", ({ at, ally, has, settings, needs }) => {
    const fight = duel({ settings });
    fight.hero("c", at, ally);
    if (has) fight.give("c", has);
    expect(fight.needs("a", "b", fight.ann)).toBe(needs);
    expect(fight.needs("a", "b")).toBe(needs);
  });

  test("with a hidden partner counts for the GM's creature, and its victim is not told", () => {
    const fight = duel();
    fight.play({ type: "edit", target: "b", ...sword() });
    fight.foe("c", [3, 5], { hidden: true });
    fight.attack("b", "a", { attack: [8] });
    expect(fight.lost("a")).toBe(4);
    expect(fight.everything(fight.ann)).not.toMatch(/flank|off-guard/i);
  });
});

test.each([
  { why: "an ally's", owner: {}, needs: 9 },
  { why: "too far", owner: { at: [0, 0] }, needs: 10 },
  { why: "an enemy's", owner: { side: "red" }, needs: 10 },
  { why: "hidden", owner: { hidden: true }, needs: 10 },
  { why: "of the fallen", owner: {}, status: "down", needs: 10 },
])("an aura that is $why makes an attack need $needs", ({ owner, status, needs }) => {
  const fight = duel();
  fight.hero("c", [2, 5], { ...able({ area: "around 2", who: "allies", grants: [attack(1)] }), ...owner });
  if (status) fight.play({ type: "set", target: "c", status });
  expect(fight.needs("a", "b", fight.ann)).toBe(needs);
});

test("speed, actions, initiative and the save in a profile take modifiers", () => {
  const own = ["speed", "actions", "initiative", "reflex"].map((to) => ({ to, by: 2, kind: "status" }));
  const fight = duel({ own });
  fight.damage("a", "8 fire | reflex 15", { save: [13] });
  fight.play({ type: "start", rolls: { initiative: [10, 11] } });
  expect([fight.lost("a"), fight.view().turn]).toEqual([4, "a"]);
  expect(turnOf(fight.knowledge(fight.ann), "a")).toMatchObject({ actions: 5, speed: 8 });
  expect(previewMove(fight.knowledge(fight.ann), "a", [3, 5]).left).toBe(39);
});

test("odds count a flank, a condition and luck", () => {
  const fight = duel({ own: [{ to: "attack", luck: "good" }], settings: { openSheets: true, criticalDice: 0 } });
  fight.hero("c", [6, 5]);
  fight.give("b", "frightened", { value: 2 });
  const [odds] = oddsOf(fight.knowledge(fight.ann), attackOf("a", "b")).combatants;
  expect(odds.hit).toBeCloseTo(1 - (5 / 20) ** 2);
});

test.each([
  { grant: { to: "defence", by: 1 }, rolls: { attack: [3] }, hp: 20 },
  { grant: { to: "defence", by: 1 }, rolls: { attack: [4], save: [3] }, hp: 15 },
  { grant: { to: "save", by: 1 }, rolls: { attack: [3], save: [3] }, hp: 20 },
])("in Crimson Blues $grant with $rolls leaves $hp", ({ grant, rolls, hp }) => {
  const fight = new Fight(crimsonBlues);
  fight.add("a", [0, 0], { hp: 20, chp: 4 }, { ...armed("3 DMG"), ...able({ grants: [{ to: "damage", by: 2 }] }) });
  fight.add("b", [1, 0], { hp: 20, chp: 4 }, able({ grants: [grant] }));
  fight.attack("a", "b", rolls);
  expect(fight.pools("b").hp).toBe(hp);
});
