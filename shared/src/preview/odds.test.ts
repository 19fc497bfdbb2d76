import { describe, expect, test } from "vitest";
import { rulesets } from "../rulesets/index.ts";
import { armed, attackOf, Fight } from "../testing/fight.ts";
import { Skirmish } from "../testing/skirmish.ts";
import { oddsOf } from "./odds.ts";

/** Ann's "a", which hits on a 3, and the GM's "foe". */
function standoff(profile, sheet = {}) {
  const fight = new Skirmish();
  fight.soldier("a", [0, 0], { controller: fight.ann.seat, sheet: { hitOn: 3 }, ...armed(profile, { range: 10 }) });
  fight.soldier("foe", [5, 0], { sheet });
  return fight;
}

const near = (value, digits = 9) => expect.closeTo(value, digits);
const chart = (chances) =>
  Object.entries(chances).map(([amount, chance]) => ({ amount: +amount, chance: near(chance) }));

describe("small cases are exact", () => {
  test("2d4 direct damage that hits on a 3, against 7 HP", () => {
    const odds = oddsOf(standoff("2d4 DR-DMG", { hp: 7 }).knowledge(), attackOf("a", "foe"));
    // Two misses, and four hits that each fall 16 ways.
    expect(odds).toMatchObject({ exact: true, trials: 2 + 4 * 16 });
    expect(odds.combatants).toEqual([
      {
        id: "foe",
        hit: near(2 / 3),
        harm: near(2 / 3),
        critical: 0,
        down: near((2 / 3) * (3 / 16)),
        damage: chart({ 0: 8 / 24, 2: 1 / 24, 3: 2 / 24, 4: 3 / 24, 5: 4 / 24, 6: 3 / 24, 7: 2 / 24, 8: 1 / 24 }),
        mean: near((2 / 3) * 5),
        apart: [],
        healed: 0,
        saves: [],
        conditions: [],
        defencesUnknown: false,
      },
    ]);
  });

  test("a save, a critical, and going down by CHP", () => {
    // ARM 0 against PEN 2 saves on a 6 and is critical on 1 or 2. Half a d6 is 2 or more on 4 to 6, and 1.5 on average.
    const odds = oddsOf(standoff("4 DMG | 2 PEN", { chp: 2 }).knowledge(), attackOf("a", "foe"));
    expect(odds.combatants).toMatchObject([
      {
        hit: near(2 / 3),
        harm: near(5 / 9),
        critical: near(2 / 9),
        down: near(1 / 9),
        damage: chart({ 0: 4 / 9, 4: 5 / 9 }),
        apart: [{ label: "CHP", mean: near(1 / 3) }],
      },
    ]);
  });

  test("fragments in the outer ring, against armour that halves", () => {
    // 0, 1, 2 or 3 strike, so one on average. One in six gets through, for half a d6.
    const fight = standoff("1 EXP-DMG", { arm: 3 });
    const odds = oddsOf(fight.knowledge(), attackOf("a", [7, 0]));
    expect(odds).toMatchObject({ exact: true, combatants: [{ id: "foe", hit: near(1 / 2), mean: near(1.5 / 6) }] });
  });

  test("a cloud, which forms on a miss too", () => {
    const odds = oddsOf(standoff("NDM | AOE-CR/SD (1d2 DMG)").knowledge(), attackOf("a", "foe", { modifier: -1 }));
    expect(odds.combatants).toMatchObject([{ hit: near(1 / 2), harm: near(1), damage: chart({ 1: 1 / 2, 2: 1 / 2 }) }]);
  });

  test("a vehicle's crew, who are reached on half of its criticals", () => {
    const fight = standoff("1 DMG");
    fight.add("van", [5, 0], { res: 30, vehicle: { crew: ["foe"] } });
    const odds = oddsOf(fight.knowledge(), { type: "damage", target: "van", profile: "4 DMG" });
    // The Ammo Hit downs the van and its crew.
    expect(odds.combatants).toMatchObject([
      { id: "van", critical: near(1 / 6), down: near(1 / 36) },
      { id: "foe", mean: near((1 / 12) * (1 / 2) * 4), down: near(1 / 36) },
    ]);
  });
});

test("a large case is sampled, and comes close to the figures worked out by hand", () => {
  const odds = oddsOf(standoff("6d6 DMG").knowledge(), attackOf("a", "foe"));
  expect(odds).toMatchObject({ exact: false, trials: 10_000 });
  expect(odds.combatants).toMatchObject([{ hit: near(2 / 3, 1.5), critical: near(1 / 9, 1.5), mean: near(7, 0) }]);
});

test.each(["6d6 DMG", "1d6 DMG"])("the odds of %s stop when told to, with what they have", (profile) => {
  let asked = 0;
  const odds = oddsOf(standoff(profile).knowledge(), attackOf("a", "foe"), () => ++asked >= 80);
  expect(odds.exact).toBe(false);
  expect(odds.trials).toBeLessThan(85);
  expect(odds.combatants[0].damage.reduce((sum, { chance }) => sum + chance, 0)).toEqual(near(1));
});

test("a player's odds assume a typical creature until its defences are studied, and never say if it would fall", () => {
  const fight = standoff("4 DMG", { arm: 3 });
  const foe = () => oddsOf(fight.knowledge(fight.ann), attackOf("a", "foe")).combatants[0];
  expect(foe()).toMatchObject({ defencesUnknown: true, harm: near(1 / 3) });
  fight.play({ type: "study", target: "foe" });
  expect(foe()).toMatchObject({ defencesUnknown: false, harm: 0 });
  expect(foe()).not.toHaveProperty("down");
});

test("they cover all whom the viewer knows would be caught, and nobody else", () => {
  const fight = standoff("2 EXP-DMG | NFR");
  fight.soldier("hidden", [5, 1], { hidden: true });
  fight.soldier("far", [8, 0]);
  const caught = (member) => oddsOf(fight.knowledge(member), attackOf("a", "foe")).combatants.map(({ id }) => id);
  expect([caught(), caught(fight.ann)]).toEqual([["foe", "hidden"], ["foe"]]);
});

test("a strike that would be refused has no odds", () => {
  const fight = standoff("4 DMG");
  fight.damage([3, 0], "NDM | SMK");
  expect(oddsOf(fight.knowledge(), attackOf("a", "foe")).error.code).toBe("no-line-of-sight");
});

test.each(rulesets)("in $name, the odds of a typical attack agree with making it many times", (ruleset) => {
  const fight = new Fight(ruleset, {}, 2);
  fight.add("a", [0, 0], ruleset.typical.sheet, { weapons: [{ id: "w", ...ruleset.typical.weapon }] });
  fight.add("b", [1, 0], ruleset.typical.sheet);
  const [odds] = oddsOf(fight.knowledge(), attackOf("a", "b")).combatants;
  const { checkpoint } = fight;
  const lines = Array.from({ length: 2_000 }, () => {
    fight.checkpoint = checkpoint;
    return fight.attack("a", "b").text;
  });
  const share = (word) => lines.filter((line) => line.includes(word)).length / lines.length;
  expect(odds).toMatchObject({ hit: near(share("hits"), 1.1), critical: near(share("critical"), 1.3) });
  expect([odds.hit > 0, odds.critical > 0]).toEqual([true, share("critical") > 0]);
});
