import { expect, test } from "vitest";
import { armed, Fight } from "../testing/fight.ts";
import { aggravated } from "./aggravated/index.ts";
import { crimsonBlues } from "./crimson-blues/index.ts";
import { vitality } from "./vitality/index.ts";
import { wawn } from "./wawn/index.ts";

const games = {
  crimsonBlues: { ruleset: crimsonBlues, sheet: { hp: 50, chp: 5 }, pool: "hp" },
  vitality: { ruleset: vitality, sheet: { vitality: 50, wounds: 5 }, pool: "vitality" },
  aggravated: { ruleset: aggravated, sheet: { health: 50 }, pool: "health" },
  wawn: { ruleset: wawn, sheet: { health: 50 }, pool: "health" },
};

const attack = (rolls) => ({ type: "attack", actor: "a", weapon: "w", target: "b", rolls });
const damage = (aim, profile, rolls) => ({ type: "damage", ...aim, profile, rolls });
const atB = { target: "b" };
const start = { type: "start", order: ["a"] };
const lorry = { type: "add", id: "v", name: "V", at: [9, 9], sheet: { res: 9, vehicle: { crew: ["b"] } } };
const cone = { ...damage({ at: [5, 0] }, "4 fire | cone 6"), from: [0, 0] };

test.each([
  {
    game: "crimsonBlues",
    house: { attackDie: 20, hitOn: 11 },
    commands: [attack({ attack: [6] })],
    weapon: "4 DR-DMG",
    takes: [4, 0],
  },
  {
    game: "crimsonBlues",
    house: { attackDie: 20 },
    commands: [attack({ attack: [20] })],
    weapon: "4 DR-DMG",
    takes: [0, 4],
  },
  {
    game: "crimsonBlues",
    house: { outerRingPenalty: 2 },
    commands: [damage({ at: [3, 1] }, "1 EXP-DMG", { frags: [4], save: [2, 2], damage: [3, 3] })],
    takes: [3, 6],
  },
  {
    game: "crimsonBlues",
    house: { ammoHitHp: 5 },
    commands: [lorry, damage({ target: "v" }, "1 DMG", { save: [1], critEffect: [1] })],
    takes: [50, 45],
  },
  { game: "vitality", house: { savePercent: 25 }, commands: [damage(atB, "9 fire | will 1")], takes: [4, 2] },
  { game: "vitality", house: { coneDegrees: 89 }, commands: [cone], takes: [4, 0] },
  {
    game: "aggravated",
    house: { attackPenaltySteps: 1 },
    commands: [start, ...Array(3).fill(attack({ attack: [15] }))],
    takes: [8, 12],
  },
  { game: "wawn", house: { critRange: 19 }, commands: [attack({ attack: [19], confirm: [19] })], takes: [4, 8] },
  { game: "wawn", house: { critMultiplier: 3 }, commands: [attack({ attack: [20], confirm: [19] })], takes: [8, 12] },
  {
    game: "wawn",
    house: { lowestMax: 10 },
    commands: [damage(atB, "55 fire | cruel"), { type: "heal", ...atB, amount: 99 }],
    takes: [49, 40],
  },
])("$game with $house: $takes.0 lost becomes $takes.1", ({ game, house, commands, weapon = "4 fire", takes }) => {
  const { ruleset, sheet, pool } = games[game];
  function lostWith(settings) {
    const fight = new Fight(ruleset, settings);
    fight.add("a", [0, 0], sheet, armed(weapon));
    fight.add("b", [1, 1], sheet);
    for (const command of commands) fight.send(command);
    return 50 - fight.pools("b")[pool];
  }
  expect([lostWith({}), lostWith(house)]).toEqual(takes);
});
