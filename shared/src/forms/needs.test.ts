import { expect, test } from "vitest";
import { aggravated } from "../rulesets/aggravated/index.ts";
import { checkCreature } from "./library.ts";
import { changesFor, withNeeds } from "./needs.ts";

const home = aggravated.settingsSchema.parse({ extraTypes: [{ name: "rot" }], materials: ["cold iron", "lead"] });
const away = aggravated.settingsSchema.parse({ materials: ["cold-iron"], conditions: [] });
const reaver = {
  name: "Lead Reaver",
  sheet: { health: 9, weaknesses: ["Cold Iron 5"] },
  weapons: [{ name: "Hook", profile: "1d6 rot", onHit: [{ give: "prone" }] }],
  abilities: [{ name: "Boast", text: "Nobody is frightened." }],
  items: [],
  resources: [],
};

test("a creature needs what its rules name, and what that implies, but not what its texts mention", () => {
  const { extraTypes, materials, conditions } = withNeeds(reaver, home).needs;
  expect([extraTypes, materials]).toEqual([[{ name: "rot" }], ["cold iron"]]);
  expect(conditions.map(({ id }) => id)).toEqual(["off-guard", "prone"]);
});

test("a table gains only what it lacks, and the creature then works there", () => {
  const kept = withNeeds(reaver, home);
  expect(Object.keys(changesFor(away, [kept, kept]))).toEqual(["extraTypes", "conditions"]);
  expect(changesFor(home, [kept])).toBeUndefined();
  expect(checkCreature({ ruleset: aggravated, settings: away }, reaver)).toHaveProperty("error");
  expect(checkCreature({ ruleset: aggravated, settings: away }, kept)).toBeUndefined();
});

test("a need that the table cannot meet is named", () => {
  const settings = aggravated.settingsSchema.parse({ materials: ["rot"] });
  const { error } = checkCreature({ ruleset: aggravated, settings }, withNeeds(reaver, home));
  expect(error.message).toMatch(/^Lead Reaver needs other settings, .*is a material/);
});
