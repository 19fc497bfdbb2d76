import { expect, test } from "vitest";
import { vitality } from "../rulesets/vitality/index.ts";
import { Fight } from "../testing/fight.ts";

test.each([
  ["its own band", vitality],
  ["the default band", { ...vitality, vigourOf: undefined }],
])("in a game with %s, a pool whose max is 0 is no hurt, even after an edit", (_, ruleset) => {
  const fight = new Fight(ruleset);
  const unhurt = { band: "unhurt", pools: { vitality: { value: 0, max: 0 } } };
  fight.add("minion", [0, 0], { vitality: 0, wounds: 4 });
  expect(fight.combatant("minion")).toMatchObject(unhurt);
  fight.play({ type: "edit", target: "minion", sheet: { vitality: 0, wounds: 6 } });
  expect(fight.combatant("minion")).toMatchObject(unhurt);
});
