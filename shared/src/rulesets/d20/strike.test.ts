import { expect, test } from "vitest";
import { z } from "zod";
import { armed, attackOf, Fight } from "../../testing/fight.ts";
import { aggravated } from "../aggravated/index.ts";
import { vitality } from "../vitality/index.ts";
import { wawn } from "../wawn/index.ts";

const sheet = { vitality: 30, wounds: 10 };
const crowd = { near: [7, 5], far: [10, 5], flank: [8, 7], behind: [3, 5] };

function field(profile, more) {
  const fight = new Fight(vitality);
  fight.add("a", [5, 5], sheet, armed(profile, more));
  for (const [id, at] of Object.entries(crowd)) fight.add(id, at, { ...sheet, saves: { reflex: 2 } });
  return fight;
}

const losses = (fight) => ["a", ...Object.keys(crowd)].map((id) => 30 - fight.pools(id).vitality);

test.each([
  ["burst 2", [7, 5], [4, 4, 0, 4, 0]],
  ["cone 4", [7, 5], [0, 4, 0, 4, 0]],
  ["line 5", [6, 5], [0, 4, 4, 0, 0]],
  ["line 5", "near", [0, 4, 4, 0, 0]],
])("a %s aimed at %j deals %j with no attack roll", (shape, aim, expected) => {
  const fight = field(`4 fire | ${shape}`, { range: 2 });
  fight.attack("a", aim, { attack: [1] });
  expect(losses(fight)).toEqual(expected);
});

test("each creature saves and then rolls its own damage, and a save halves each type's sum", () => {
  const fight = field("1d6 fire + 3 fire + 3 cold | line 5, reflex 12");
  fight.attack("a", [10, 5], { save: [10, 9], damage: [5, 2] });
  expect(losses(fight)).toEqual([0, 4 + 1, 8, 0, 0]);
});

test("a lingering area deals its profile once, as a cloud, and smoke blocks sight", () => {
  const fight = field("2 cold", { range: 9 });
  fight.damage([7, 5], "3 poison | burst 0, lingers 2, smoke");
  expect(losses(fight)).toEqual([0, 3, 0, 0, 0]);
  expect(fight.refusal(attackOf("a", "far"))).toBe("no-line-of-sight");
});

test("an area takes an action but adds nothing to the multiple attack penalty", () => {
  const fight = field("1 fire | cone 2");
  fight.start("a");
  fight.attack("a", [5, 4]);
  expect(fight.combatant("a").spent).toMatchObject({ actions: 1, attacks: 0 });
});

test("moving costs an action for each speed begun", () => {
  const fight = field("1 fire", { range: 20 });
  fight.start("a");
  fight.play({ type: "move", actor: "a", to: [5, 12] });
  fight.attack("a", "near");
  fight.play({ type: "move", actor: "a", to: [5, 17] });
  expect(fight.refusal({ type: "move", actor: "a", to: [5, 18] })).toBe("no-actions");
});

test.each([vitality, aggravated, wawn])("a form can be built from each schema of $name", (ruleset) => {
  const schemas = [ruleset.sheetSchema, ruleset.weaponSchema, ruleset.settingsSchema];
  for (const schema of [...schemas, ...ruleset.commands.map((command) => command.schema)]) {
    const { properties } = z.toJSONSchema(schema, { io: "input" });
    const untitled = Object.keys(properties).filter((field) => !properties[field].title);
    expect(["id", "type", "key", "rolls", "force", "scene", "actor"]).toEqual(expect.arrayContaining(untitled));
  }
});
