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

test.each(rulesets)("whichever character of $name's sample a newcomer takes, a foe is in sight", (ruleset) => {
  const fight = new Fight(ruleset);
  const ann = fight.seat("Ann");
  fight.play({ type: "batch", commands: ruleset.sample.commands });
  const free = Object.entries(fight.view(ann).combatants).filter(([, { playable }]) => playable);
  for (const [target] of free) {
    fight.play({ type: "claim", target }, ann);
    expect(Object.values(fight.view(ann).combatants).filter(({ playable }) => !playable)).not.toEqual([]);
    fight.play({ type: "release", target }, ann);
  }
});

test.each(rulesets)("every ability in the sample fight of $name can be used", (ruleset) => {
  const fight = new Fight(ruleset);
  fight.play({ type: "batch", commands: ruleset.sample.commands });
  const combatants = Object.entries(fight.view().combatants);
  const [foe] = combatants.find(([, { playable }]) => !playable);
  const owned = combatants.flatMap(([actor, { abilities = [] }]) =>
    abilities.map((ability) => ({ actor, ...ability })),
  );
  for (const { actor, id, name, when, do: steps } of owned) {
    if (steps && !when)
      expect(fight.play({ type: "use", actor, ability: id, target: foe, force: true }).text).toContain(name);
  }
  expect(owned.map(({ when }) => when)).toContain("enemy-moves");
  expect(combatants.some(([, { resources }]) => resources)).toBe(true);
});

test.each(rulesets)("the typical creature and weapon of $name can be added", (ruleset) => {
  const fight = new Fight(ruleset);
  fight.add("a", [0, 0], ruleset.typical.sheet, { weapons: [{ id: "w", ...ruleset.typical.weapon }] });
  expect(fight.combatant("a").status).toBe("up");
});
