import { expect, test } from "vitest";
import { Skirmish } from "../../testing/skirmish.ts";

/** What a hit of 9 does for each face of the save: 0 is saved, and "!" marks a critical. */
function byFace(margin, condition) {
  return [1, 2, 3, 4, 5, 6]
    .map((face) => {
      const fight = new Skirmish();
      fight.soldier("a", [0, 0], { sheet: { arm: 5 + margin } });
      if (condition) fight.play({ type: "condition", target: "a", name: condition });
      fight.damage("a", "9 DMG | 5 PEN", { save: [face], critEffect: [2] });
      return `${50 - fight.hp("a")}${fight.conditions("a").crippled ? "!" : ""}`;
    })
    .join(" ");
}

test.each([
  { margin: 4, takes: "0 0 0 0 0 0", cursed: "0 0 0 0 0 0" },
  { margin: 3, takes: "0 0 0 0 0 0", cursed: "0 0 0 0 0 0" },
  { margin: 2, takes: "4 0 0 0 0 0", cursed: "4 4 0 0 0 0" },
  { margin: 1, takes: "9 9 0 0 0 0", cursed: "9 9 9 0 0 0" },
  { margin: 0, takes: "9! 9 9 0 0 0", cursed: "9! 9 9 9 0 0" },
  { margin: -1, takes: "9! 9 9 9 0 0", cursed: "9! 9 9 9 9 0" },
  { margin: -2, takes: "9! 9! 9 9 9 0", cursed: "9! 9! 9 9 9 9" },
  { margin: -3, takes: "9! 9! 9! 9 9 9", cursed: "9! 9! 9! 9 9 9" },
  { margin: -5, takes: "9! 9! 9! 9 9 9", cursed: "9! 9! 9! 9 9 9" },
])("ARM less PEN of $margin takes $takes", ({ margin, takes, cursed }) => {
  expect([byFace(margin), byFace(margin, "cursed")]).toEqual([takes, cursed]);
});

test.each([
  { profile: "9 DMG | STN", arm: 0, save: 6, takes: 0, stunned: false },
  { profile: "9 DMG | STN", arm: 2, save: 1, takes: 4, stunned: true },
  { profile: "9 PSI-DMG | STN", arm: 0, save: 6, takes: 0, stunned: false },
  { profile: "9 DR-DMG | STN", arm: 9, save: 99, takes: 9, stunned: true },
  { profile: "9 DMG | NDM | STN", arm: 9, save: 99, takes: 0, stunned: true },
  { profile: "9 DMG + 3 DR-DMG | STN", arm: 0, save: 6, takes: 3, stunned: false },
  { profile: "9 DMG + 3 DR-DMG", arm: 9, save: 99, takes: 3, stunned: false },
  { profile: "9 DMG + 3 DR-DMG", arm: 2, save: 1, takes: 7, stunned: false },
  { profile: "3 DMG + 3 RAD-DMG", arm: 2, save: 1, takes: 3, stunned: false },
])("$profile against ARM $arm and a save of $save deals $takes", ({ profile, arm, save, takes, stunned }) => {
  const fight = new Skirmish();
  fight.soldier("a", [0, 0], { sheet: { arm } });
  fight.damage("a", profile, { save: [save] });
  expect([50 - fight.hp("a"), "stunned" in fight.conditions("a")]).toEqual([takes, stunned]);
});
