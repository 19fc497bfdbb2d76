import fc from "fast-check";
import { expect, test } from "vitest";
import { formatLedger } from "../ledger/sentences.ts";
import { Skirmish } from "../testing/skirmish.ts";
import { formatFormula } from "./formula.ts";
import { parseRoll } from "./formula-parser.ts";
import { rollFormula } from "./formula-roll.ts";
import { seededDice } from "./seeded-dice.ts";

const table = new Skirmish();
const roll = (dice, check = [], more = {}) => table.send({ type: "roll", dice, rolls: { check }, ...more });

const readings = [
  ["2d6+3", [3, 4], "10 on 2d6+3"],
  ["1d8 slashing + 3", [3], "6 on 1d8[slashing]+3"],
  ["2d6 slashing + 1d6 fire", [3, 4, 2], "9 on 2d6[slashing]+1d6[fire]"],
  ["1d8 two-handed - 1 + d4 cold iron", [3, 4], "6 on 1d8[two-handed]-1+1d4[cold iron]"],
  ["1d8[slashing] + 3 [2 hands]", [3], "6 on 1d8[slashing]+3[2 hands]"],
  ["1d8 slashing plus 1d6 fire", [3, 4], "7 on 1d8[slashing]+1d6[fire]"],
  ["2d20 kh1 + 5", [3, 14], "19 on 2d20kh1+5"],
  ["2d20kh", [3, 14], "14 on 2d20kh1"],
  ["2d20 kl 1", [3, 14], "3 on 2d20kl1"],
  ["4d6k3", [3, 4, 2, 1], "9 on 4d6kh3"],
  ["4d6dl1", [3, 4, 2, 1], "9 on 4d6dl1"],
  ["4d6d1", [3, 4, 2, 1], "9 on 4d6dl1"],
  ["4d6 drop lowest", [3, 4, 2, 1], "9 on 4d6dl1"],
  ["4d6 keep highest 3", [3, 4, 2, 1], "9 on 4d6kh3"],
  ["4d6dh1dl1", [3, 4, 2, 1], "5 on 4d6dh1dl1"],
  ["d20 adv + 5", [3, 14], "19 on 2d20kh1+5"],
  ["1d4 + 1d20 + 5 (disadvantage)", [2, 3, 14], "10 on 1d4+2d20kl1+5"],
  ["1d20+5 stealth with advantage", [3, 14], "19 on 2d20kh1+5 for stealth"],
  ["2d20kh1 advantage", [3, 14], "14 on 2d20kh1"],
  ["(d20 adv)*2", [3, 14], "28 on (2d20kh1)*2"],
  ["1d20 for Max", [3], "3 on 1d20 for Max"],
  ["[Bow] 1d20+5 # again", [3], "8 on 1d20+5 for Bow, again"],
  ["d%", [73], "73 on 1d100"],
  ["4dF + 2", [1, 2, 3, 3], "3 on 4dF+2"],
  ["3d6!", [6, 2, 6, 1, 4], "19 on 3d6!"],
  ["2d6!kh2", [6, 2, 5], "11 on 2d6!kh2"],
  ["1d20-1d4", [12, 3], "9 on 1d20-1d4"],
  ["1d20 + -1", [12], "11 on 1d20+-1"],
  ["-1d4 - -1", [3], "-2 on -1d4--1"],
  ["(2d6+3)*2", [3, 4], "20 on (2d6+3)*2"],
  ["2d6+3*2", [3, 4], "13 on 2d6+3*2"],
  ["3d6x10 gold", [3, 4, 2], "90 on 3d6*10 for gold"],
  ["(2d6 fire) / 2", [3, 4], "3 on (2d6[fire])/2"],
  ["10 - 1d4 - 3", [2], "5 on 10-1d4-3"],
  ["1d20+5 # goblin-2 +1d4", [3], "8 on 1d20+5 for goblin-2 +1d4"],
  ["1d20+5 [stealth]", [3], "8 on 1d20+5 for stealth"],
  ["1d20+5 (stealth)", [3], "8 on 1d20+5 for stealth"],
  ["d20+5 for stealth", [3], "8 on 1d20+5 for stealth"],
  ["d20 for stealth + 5", [3], "8 on 1d20[for stealth]+5"],
  ["1d20+5 to hit goblin 2", [3], "8 on 1d20+5 to hit goblin 2"],
  ["2d6 damage to 3 foes", [3, 4], "7 on 2d6 for damage to 3 foes"],
];

test.each(readings)("%j with %j rolls %s", (dice, faces, reads) => {
  expect(roll(dice, faces).text).toBe(`The GM rolls ${reads}.`);
});

test.each([
  ["", 1, "Expected a number or dice"],
  ["1d20 + dex", 8, 'not "dex"'],
  ["1d20 stealth +", 15, "Expected a number or dice"],
  ["1d8 slashing 3", 14, 'Cannot read "3"'],
  ["1d8 d6", 5, 'Cannot read "d6"'],
  ["2d6 slashing, 1d6 fire", 15, 'Cannot read "1d6"'],
  ["1d20 to hit and 1d8 damage", 17, 'Cannot read "1d8"'],
  ["1d20 to hit goblin 2 + 5", 22, 'where "2" ends'],
  ["1d20 to hit goblin-2", 19, 'where "goblin" ends'],
  ["2d20 to hit kh1", 13, 'Cannot read "kh1"'],
  ["2d6r1", 4, 'Cannot read "r1"'],
  ["2d6 ro<2 + 3", 5, 'Cannot read "ro<2"'],
  ["2d6 reroll ones", 5, 'Cannot read "reroll"'],
  ["8d6 fire halved", 10, 'Cannot read "halved"'],
  ["3d6!>4", 5, 'Cannot read ">4"'],
  ["3d6!p", 5, 'Cannot read "p"'],
  ["2(1d6)", 2, 'Cannot read "(1d6)"'],
  ["(1d6+2", 7, 'Expected ")"'],
  ["2d6*1.5", 5, "whole number"],
  ["2d20 kh3", 6, "cannot keep 3"],
  ["2d20dl2", 5, "cannot drop 2"],
  ["3d6 advantage", 5, "Cannot tell"],
  ["1d20 no advantage", 9, "Cannot tell"],
  ["1d20 adv dis", 10, "Cannot tell"],
  ["d1!", 1, "cannot explode"],
  ["0d6", 1, "rolls nothing"],
])("%j is refused at position %i", (dice, position, says) => {
  expect(roll(dice).error).toEqual({ code: "invalid", position, message: expect.stringContaining(says) });
});

test.each([
  { dice: "201d6", code: "too-large" },
  { dice: "200d6 + d6", code: "too-large" },
  { dice: "d1001", code: "too-large" },
  { dice: "d6 + 1000001", code: "too-large" },
  { dice: "999999*999999*999999", code: "too-large" },
  { dice: "d6!", faces: Array(200).fill(6), code: "too-large" },
  { dice: "6 / (1d2 - 1)", faces: [1], code: "invalid" },
  { dice: "4dF", faces: [4], code: "bad-roll" },
])("$dice is $code", ({ dice, faces, code }) => {
  expect(roll(dice, faces).error.code).toBe(code);
});

test.each([
  ["2d6-1", [3, 4], "2d6-1: 2d6 [3 entered, 4 entered] −1 = 6."],
  ["2d20kh1+5", [3, 14], "2d20kh1+5: 2d20 [3 entered dropped, 14 entered] +5 = 19."],
  ["d6!", [6, 2], "1d6!: 2d6 [6 entered exploded, 2 entered] = 8."],
  ["2dF", [1, 3], "2dF: 2dF [−1 entered, +1 entered] = 0."],
  ["(d6-d4)*2", [5, 1], "(1d6-1d4)*2: (d6 [5 entered] − d4 [1 entered]) × 2 = 8."],
])("the ledger of %j", (dice, faces, reads) => {
  expect(formatLedger(roll(dice, faces, { label: "Luck" }).ledger)).toEqual(["Luck", `  ${reads}`]);
});

test("case, spacing and the kind of dash leave the total alone", () => {
  const styles = [fc.constantFrom(" ", "   ", "\u00a0"), fc.constantFrom("-", "–", "−"), fc.boolean()];
  const property = fc.property(fc.constantFrom(...readings), ...styles, ([dice, faces, reads], space, dash, isLoud) => {
    const spaced = ` ${dice.replace(/[+*/!]|(?<=\d)(?:-|k[hl]?|d[hl]|d(?=6|20|F))/g, " $& ")} `;
    const typed = spaced.replaceAll(" ", space).replaceAll("-", dash);
    expect(roll(isLoud ? typed.toUpperCase() : typed, faces).text).toContain(` rolls ${reads.split(" ")[0]} on `);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test("every term counts, whatever words stand between them", () => {
  const term = fc.record({
    sign: fc.constantFrom(1, -1),
    count: fc.integer({ min: 0, max: 3 }),
    face: fc.integer({ min: 1, max: 6 }),
    words: fc.constantFrom("", " fire", " dmg", " dark blade", "[cold]", " (bless)", " for luck", " kinetic"),
  });
  const property = fc.property(fc.array(term, { minLength: 1, maxLength: 6 }), (terms) => {
    const typed = terms.map(
      ({ sign, count, face, words }) => `${sign < 0 ? "-" : "+"} ${count ? `${count}d6` : face}${words}`,
    );
    const faces = terms.flatMap(({ count, face }) => Array(count).fill(face));
    const total = terms.reduce((sum, { sign, count, face }) => sum + sign * (count || 1) * face, 0);
    const [step] = roll(typed.join(" "), faces).ledger[0].steps;
    expect([step.total, step.dice.map(({ face }) => face)]).toEqual([total, faces]);
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
});

test("any text is refused within itself, or is read with all its dice and reads back the same", () => {
  const scrap = fc.constantFrom(
    ..."+-*/()! ,2",
    "d6",
    "2d20",
    "4dF",
    "kh",
    "dl1",
    " fire",
    " to ",
    " adv",
    "[x]",
    " + ",
  );
  const totalOf = (formula) => {
    const dice = seededDice(7);
    return rollFormula(formula, (sides) => ({ sides, face: dice.roll(sides) }));
  };
  let readable = 0;
  const property = fc.property(fc.array(scrap, { maxLength: 6 }), (scraps) => {
    const text = `d6${scraps.join("")}`;
    const read = parseRoll(text);
    if (read.error) return void expect(read.error.position ?? 0).toBeLessThanOrEqual(text.length + 1);
    readable++;
    const written = formatFormula(read.formula);
    expect(`${read.label} ${written.match(/\[.*?\]/g)}`).not.toMatch(/(?<!\p{L})d(?:\d|F)/u);
    expect(totalOf(parseRoll(written).formula)).toEqual(totalOf(read.formula));
  });
  fc.assert(property, { seed: 3, numRuns: 3_000 });
  expect(readable).toBeGreaterThan(300);
});
