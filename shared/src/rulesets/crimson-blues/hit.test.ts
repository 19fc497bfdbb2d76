import { expect, test } from "vitest";
import { armed, attackOf } from "../../testing/fight.ts";
import { Skirmish } from "../../testing/skirmish.ts";

test.each([
  { profile: "2d8 BURN-DMG", traits: [], rolls: "2d8" },
  { profile: "2d8 BURN-DMG", traits: ["Animal", "plant"], rolls: "4d8" },
  { profile: "2d8 DMG", traits: ["animal"], rolls: "2d8" },
  { profile: "5d4 CHEM-DMG/RAD-DMG", traits: ["cryptid"], rolls: "5d4 4d4" },
  { profile: "5d4 CHEM-DMG/RAD-DMG", traits: ["eldritch"], rolls: "3d4 4d4" },
  { profile: "1d8 PSI-DMG/EMP-DMG", traits: ["robot"], rolls: "1d8 2d8" },
  { profile: "4 PSI-DMG", traits: ["sentient"], rolls: "2d6" },
  { profile: "AOE-CR/SD (1d4 CHEM-DMG)", traits: ["animal"], rolls: "3d4" },
])("$profile against $traits rolls $rolls", ({ profile, traits, rolls }) => {
  const fight = new Skirmish();
  fight.soldier("a", [0, 0], { sheet: { traits } });
  const { ledger } = fight.damage("a", profile, { save: [2] });
  const groups = ledger.flatMap(({ steps }) => steps).filter(({ kind }) => kind === "rolled");
  expect(groups.map(({ dice }) => `${dice.length}d${dice[0].sides}`).join(" ")).toBe(rolls);
});

test.each([
  { profile: "2d10 DMG", critDamage: 9, hp: 47, chp: 6, gains: { crippled: 1 } },
  { profile: "5 DMG", critDamage: 6, hp: 45, chp: 7, gains: { crippled: 1 } },
  { profile: "2d6 CR-DMG", critDamage: 4, hp: 50, chp: 5, gains: { crippled: 1 } },
  { profile: "2d6 DR-DMG", critDamage: 6, hp: 47, chp: 10, gains: {} },
  { profile: "2d6 EXP-DMG | NFR", critDamage: 6, hp: 47, chp: 10, gains: { crippled: 1 } },
  { profile: "2d6 DMG/EXP-DMG | NFR", critDamage: 6, hp: 47, chp: 7, gains: { crippled: 1 } },
  { profile: "2d6 DMG/BURN-DMG", critDamage: 2, hp: 47, chp: 9, gains: { crippled: 1, burning: 1 } },
  { profile: "2d6 RAD-DMG/PSI-DMG", critDamage: 6, hp: 47, chp: 10, gains: { ionised: 1, cursed: 1 } },
])("a critical of $profile leaves $hp HP, $chp CHP and $gains", ({ profile, critDamage, hp, chp, gains }) => {
  const fight = new Skirmish().squad("a");
  fight.damage("a", profile, { save: [1], damage: [1, 2], critDamage: [critDamage], critEffect: [2, 2] });
  expect([fight.pools("a"), fight.conditions("a")]).toEqual([{ hp, chp }, gains]);
});

test.each([
  { face: 1, condition: "headshot" },
  { face: 2, condition: "crippled" },
  { face: 3, condition: "severe-bleeding" },
  { face: 4, condition: "bleeding" },
  { face: 6, condition: "bleeding" },
])("$face on the table gives $condition until treated, while a special critical is Short", ({ face, condition }) => {
  const fight = new Skirmish().squad("a");
  fight.start("a");
  fight.damage("a", "2d6 DMG/CHEM-DMG", { save: [1], critEffect: [face] });
  fight.endTurn();
  expect(fight.conditions("a")).toEqual({ [condition]: 1 });
});

test.each([
  { hitOn: undefined, face: 3, hits: true },
  { hitOn: undefined, face: 2, hits: false },
  { hitOn: 5, face: 4, hits: false },
  { hitOn: 5, face: 4, modifier: 1, hits: true },
  { hitOn: 3, face: 3, poisoned: true, hits: false },
])("hitting on $hitOn, a $face hits: $hits", ({ hitOn, face, modifier, poisoned, hits }) => {
  const fight = new Skirmish().squad("b");
  fight.soldier("a", [3, 0], { sheet: { hitOn } });
  if (poisoned) fight.damage("a", "NDM | PSN");
  fight.attack("a", "b", { attack: [face] }, { modifier });
  expect(fight.hp("b")).toBe(hits ? 45 : 50);
});

test.each(Object.entries({ PBR: 1, CR: 2, SR: 5, AR: 10, mr: 20, LR: 50 }))(
  "%s reaches %i squares",
  (range, squares) => {
    const fight = new Skirmish();
    fight.play({ type: "editScene", width: 60, height: 60 });
    fight.soldier("a", [0, 0], armed("1 DMG", { range }));
    fight.soldier("in", [squares, 0]);
    fight.soldier("out", [0, squares + 1]);
    expect(["in", "out"].map((id) => fight.refusal(attackOf("a", id)))).toEqual([undefined, "out-of-range"]);
  },
);

test("a cloud forms on a miss too, without the weapon's modifiers", () => {
  const fight = new Skirmish().squad("b");
  fight.soldier("a", [5, 0], { sheet: { hitOn: 6 }, ...armed("9 DMG | STN | AOE-PBR/SD (2 DMG)", { range: 5 }) });
  fight.attack("a", "b", { attack: [1] });
  expect([fight.areas()[0].at, fight.hp("b"), fight.conditions("b")]).toEqual([[0, 0], 48, {}]);
});
