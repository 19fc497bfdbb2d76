import { expect, test } from "vitest";
import { Fight } from "../testing/fight.ts";
import { rulesets } from "./index.ts";

test.each(rulesets)("the sample fight of $name has two sides, free characters and walls", (ruleset) => {
  const fight = new Fight(ruleset);
  fight.play({ type: "batch", commands: ruleset.sample.commands });
  const combatants = Object.values(fight.view().combatants);
  expect(new Set(combatants.map(({ side }) => side)).size).toBe(2);
  expect(combatants.filter(({ playable }) => playable).length).toBeGreaterThan(1);
  expect(fight.checkpoint.state.walls.size).toBeGreaterThan(3);
});

test.each(rulesets)("the typical creature and weapon of $name can be added", (ruleset) => {
  const fight = new Fight(ruleset);
  fight.add("a", [0, 0], ruleset.typical.sheet, { weapons: [{ id: "w", ...ruleset.typical.weapon }] });
  expect(fight.combatant("a").status).toBe("up");
});
