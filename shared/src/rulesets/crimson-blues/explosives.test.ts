import { expect, test } from "vitest";
import { armed, attackOf } from "../../testing/fight.ts";
import { Skirmish } from "../../testing/skirmish.ts";

/** What strikes a creature this far from the burst, when every fragment die shows `face`. */
function struckBy(profile, away, face, settings) {
  const fight = new Skirmish(settings);
  fight.soldier("a", [away, 0], { sheet: { arm: 9 } });
  const titles = fight.damage([0, 0], profile, { frags: Array(4).fill(face) }).ledger.map(({ title }) => title);
  return {
    blast: titles.includes("Damage, blast"),
    fragments: titles.filter((title) => /^Fragment/.test(title)).length,
  };
}

test.each([
  { kind: "L.EXP", away: 1, face: 3, blast: false, fragments: 3 },
  { kind: "L.EXP", away: 2, face: 3, blast: false, fragments: 0 },
  { kind: "M.EXP", away: 1, face: 5, blast: true, fragments: 5 },
  { kind: "M.EXP", away: 2, face: 5, blast: false, fragments: 2 },
  { kind: "M.EXP", away: 2, face: 2, blast: false, fragments: 0 },
  { kind: "M.EXP", away: 3, face: 5, blast: false, fragments: 0 },
  { kind: "H.EXP", away: 2, face: 5, blast: true, fragments: 10 },
  { kind: "H.EXP", away: 5, face: 5, blast: false, fragments: 4 },
  { kind: "H.EXP", away: 6, face: 5, blast: false, fragments: 0 },
  { kind: "SH.EXP", away: 5, face: 5, blast: true, fragments: 20 },
  { kind: "SH.EXP", away: 10, face: 5, blast: false, fragments: 8 },
  { kind: "SH.EXP", away: 11, face: 5, blast: false, fragments: 0 },
  { kind: "DM.EXP", away: 20, face: 5, blast: true, fragments: 0 },
  { kind: "DM.EXP", away: 21, face: 5, blast: false, fragments: 0 },
  { kind: "H.EXP | NFR", away: 2, face: 5, blast: true, fragments: 0 },
])("$kind at $away with dice of $face: blast $blast, $fragments fragments", ({ kind, away, face, ...struck }) => {
  expect(struckBy(`1 EXP-DMG | ${kind}`, away, face)).toEqual(struck);
});

test.each(Object.entries({ "per-die": 4, total: 7, off: 10 }))(
  "woundRadius %s makes two fives %i",
  (woundRadius, count) => {
    expect(struckBy("1 EXP-DMG | H.EXP", 4, 5, { woundRadius }).fragments).toBe(count);
  },
);

test.each([
  { kind: "L.EXP", away: 1, rolls: ["ARM 0 against PEN 0", "DMG: d3", "Critical damage: d3"] },
  { kind: "H.EXP", away: 3, rolls: ["ARM 0 against PEN 1", "DMG: d6", "Critical damage: d6"] },
  { kind: "SH.EXP", away: 6, rolls: ["ARM 0 against PEN 1", "DMG: 2d6", "Critical damage: d6"] },
])("a fragment of $kind is a kinetic hit of its own", ({ kind, away, rolls }) => {
  const fight = new Skirmish();
  fight.soldier("a", [away, 0]);
  const frags = kind === "L.EXP" ? [1] : [4, 1, 1, 1];
  fight.damage([0, 0], `1 EXP-DMG | 7 PEN | STN | ${kind}`, { frags, save: [1], critEffect: [2] });
  for (const text of rolls) expect(fight.ledger()).toContain(text);
  expect(fight.conditions("a")).toEqual({ crippled: 1 });
});

function armedWith(profile) {
  const fight = new Skirmish();
  fight.soldier("a", [0, 0], { sheet: { hitOn: 4 }, ...armed(profile, { range: 9 }) });
  fight.soldier("b", [1, 0]);
  fight.soldier("c", [2, 0]);
  return fight;
}

test("a blast needs no attack roll, and catches the thrower", () => {
  const fight = armedWith("7 EXP-DMG | NFR");
  fight.attack("a", "b", { attack: [1], save: [2, 6, 2] });
  expect(["a", "b", "c"].map((id) => fight.hp(id))).toEqual([43, 50, 43]);
});

test.each([
  { attack: 3, hp: [50, 50, 50] },
  { attack: 4, hp: [49, 41, 47] },
])("L.EXP with an attack roll of $attack leaves $hp", ({ attack, hp }) => {
  const fight = armedWith("7 EXP-DMG | L.EXP");
  fight.attack("a", "b", { attack: [attack], save: [2, 2, 2, 2], frags: [1, 1, 1], damage: [1, 2, 3] });
  expect(["a", "b", "c"].map((id) => fight.hp(id))).toEqual(hp);
});

test.each([{ profile: "7 DMG", code: "invalid" }, { profile: "7 EXP-DMG | L.EXP" }, { profile: "NDM | SMK" }])(
  "$profile aimed at a square gives $code",
  ({ profile, code }) => {
    expect(armedWith(profile).refusal(attackOf("a", [5, 5]))).toBe(code);
  },
);

test("with NDM a blast carries only its modifiers, through smoke and with no save", () => {
  const fight = armedWith("1 DMG");
  fight.damage([2, 0], "NDM | SMK");
  fight.damage([2, 0], "NDM | M.EXP | STN", { save: [6, 6] });
  expect(["a", "b", "c"].map((id) => fight.conditions(id))).toEqual([{}, { stunned: 1 }, { stunned: 1 }]);
  expect(fight.hp("c")).toBe(50);
});

test("ST.EXP kills everything on the board, whatever shelters it", () => {
  const fight = armedWith("1 DMG");
  fight.wall([9, 0], [9, 30]);
  fight.add("tank", [5, 5], { res: 999, arm: 99, vehicle: { crew: ["c"] } });
  fight.damage([39, 29], "1 EXP-DMG | ST.EXP");
  expect(Object.values(fight.view().combatants).map(({ status }) => status)).toEqual(Array(4).fill("dead"));
});
