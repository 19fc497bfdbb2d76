import { expect, test } from "vitest";
import { armed, spectator } from "../testing/fight.ts";
import { Skirmish } from "../testing/skirmish.ts";
import { formatStep } from "./sentences.ts";

test("the GM reads every number of a hit, and a spectator the dice and the amounts", () => {
  const fight = new Skirmish();
  fight.add("Vera", [0, 0], { hp: 20, chp: 4 }, armed("3d6 DMG | 1 PEN", { name: "Rifle", range: "AR" }));
  fight.add("Hound", [5, 0], { hp: 16, chp: 4 });
  const faces = [5, 1, 4, 5, 5, 3, 6];
  fight.dice = { roll: () => faces.shift() };
  fight.attack("Vera", "Hound");
  expect(fight.ledger().split("\n")).toEqual([
    "Hound: Rifle",
    "  Attack: d6 [5], needs 3 → hit (house ruling).",
    "Hound: Rifle",
    "  Armour save: d6 [1], needs 5 (ARM 0 against PEN 1) → fails, critical.",
    "  DMG: 3d6 [4, 5, 5] = 14.",
    "  Takes 14 damage.",
    "  HP 16 → 2.",
    "  Critical damage: d6 [3] ÷ 2 = 1.",
    "  Takes 1 CHP.",
    "  CHP 4 → 3.",
    "  Critical effect: d6 [6] → Laceration.",
    "  Gains Bleeding.",
  ]);
  expect(fight.ledger(spectator)).toContain("Armour save: d6 [1] → fails, critical.\n  DMG: 3d6 [4, 5, 5] = 14.");
  expect(fight.ledger(spectator)).not.toMatch(/needs|ARM|HP \d/);
});

const d20 = [{ sides: 20, face: 12 }];

test.each([
  {
    step: {
      kind: "tested",
      label: "Attack",
      dice: d20,
      modifiers: [{ label: "bonus", amount: 4 }],
      total: 16,
      outcome: "hit",
    },
    reads: "Attack: d20 [12] +4 bonus = 16 → hit.",
  },
  { step: { kind: "tested", label: "Save", dice: [], outcome: "immune" }, reads: "Save: immune." },
  { step: { kind: "rolled", label: "DMG", dice: [], bonus: 7, total: 7 }, reads: "DMG: 7." },
  { step: { kind: "rolled", label: "DMG", dice: [], bonus: 7, divisor: 2, total: 3 }, reads: "DMG: 7 ÷ 2 = 3." },
  { step: { kind: "adjusted", label: "Resistance", amount: -5, house: true }, reads: "Resistance: −5 (house ruling)." },
  {
    step: { kind: "ignored", label: "fire 2", why: "fire 5 is higher" },
    reads: "Fire 2 does not count: fire 5 is higher.",
  },
  { step: { kind: "applied", label: "HP", from: 9, to: 4, max: { from: 9, to: 7 } }, reads: "HP 9 → 4, max 9 → 7." },
  { step: { kind: "condition", label: "Stunned", gained: true, rounds: 1 }, reads: "Gains Stunned for 1 round." },
  { step: { kind: "status", status: "down" }, reads: "Goes down." },
])("$reads", ({ step, reads }) => {
  expect(formatStep(step)).toBe(reads);
});
