import { expect, test } from "vitest";
import { seededDice } from "../dice/seeded-dice.ts";
import { LocalTable } from "../local-table.ts";
import { isRefusal } from "../refusal.ts";
import { rulesets } from "../rulesets/index.ts";
import { armed, Fight } from "../testing/fight.ts";
import { conditionsWrittenIn, namedIn, toKeep, withKept, withNamedIds } from "./abilities.ts";
import { faultsOf, faultsOfSettings } from "./creature.ts";
import { withListIds } from "./ids.ts";
import { patternsFor, withPattern } from "./patterns.ts";

const vitality = rulesets.find(({ id }) => id === "vitality");
const rulesOf = (ruleset, settings = {}) => ({ ruleset, settings: ruleset.settingsSchema.parse(settings) });
const creatureOf = ({ typical }, more = {}) => ({
  name: "Vera",
  sheet: typical.sheet,
  weapons: [typical.weapon],
  items: [],
  abilities: [],
  resources: [],
  ...more,
});

test.each(rulesets)("every pattern can be saved as it is in $id, with its conditions or with none", (ruleset) => {
  for (const settings of [{}, { conditions: [] }]) {
    const rules = rulesOf(ruleset, settings);
    const plain = creatureOf(ruleset, { weapons: [{ ...ruleset.typical.weapon, range: 12 }] });
    const creature = patternsFor(rules, plain.weapons).reduce(withPattern, plain);
    expect(faultsOf(rules, creature)).toEqual([]);
    expect(creature.resources.map(({ name }) => name)).toEqual(["Spell slots", "Ammunition"]);
    const table = new LocalTable(ruleset, seededDice(1), settings);
    expect(isRefusal(table.send({ type: "add", at: [0, 0], ...withListIds(creature) }))).toBe(false);
  }
});

test("overwatch takes the weapon that reaches furthest", () => {
  const weapons = [
    { name: "Knife", profile: "1d4 slashing" },
    { name: "Long gun", profile: "2d6 ballistic", range: 24 },
  ];
  const { ability } = patternsFor(rulesOf(vitality), weapons).find(({ title }) => title === "Overwatch");
  expect(ability).toMatchObject({ range: 24, do: [{ strike: "long-gun" }] });
});

test("a weapon that a rule names can be renamed, and one that none names takes its id from its last name", () => {
  const weapons = [{ name: "Axe" }, { name: "Bow" }];
  const named = withNamedIds(creatureOf(vitality, { weapons, abilities: [{ do: [{ strike: "axe" }] }] }));
  const renamed = named.weapons.map((weapon) => ({ ...weapon, name: `Great ${weapon.name}` }));
  expect(withListIds({ ...named, weapons: renamed }).weapons.map(({ id }) => id)).toEqual(["axe", "great-bow"]);
});

test("a kept ability brings its resource, and strikes with its new owner's weapon", () => {
  const resources = [{ name: "Focus", max: 2 }, { name: "Arrows" }];
  const kept = toKeep({ id: "x", name: "Smite", spends: { focus: 1 }, do: [{ strike: "mace" }] }, resources);
  expect(withKept(creatureOf(vitality), "abilities", kept)).toMatchObject({
    abilities: [{ name: "Smite", do: [{ strike: "pistol" }] }],
    resources: [{ id: "focus", name: "Focus", max: 2 }],
  });
});

test.each([
  [{ spends: { slots: 1 } }, "spends.slots"],
  [{ do: [{ save: "will", dc: 15, onFailure: [{ damage: "2d6 fier" }] }] }, "do.0.onFailure.0.damage"],
  [{ do: [{ save: "will", dc: undefined }] }, "do.0.dc"],
  [{ do: [{ damage: undefined }] }, "do.0.damage"],
  [{ do: [{ give: { id: "own" } }] }, "do.0.give.label"],
  [{ do: [{ note: "" }] }, "do.0.note"],
  [{ if: [{ not: { within: undefined } }] }, "if.0.not.within"],
  [{ do: [{ strike: "axe" }] }, "do.0.strike"],
])("the fault in %j is at %s, and nowhere else", (ability, place) => {
  const creature = creatureOf(vitality, { abilities: [{ name: "Fine" }, { name: "Wrong", ...ability }] });
  expect(faultsOf(rulesOf(vitality), creature).map(({ path }) => path.join("."))).toEqual([`abilities.1.${place}`]);
});

test("a fault in the table's conditions is at its place in the settings", () => {
  const conditions = [{ id: "hexed", label: "Hexed", implies: ["hexed"] }];
  expect(faultsOfSettings(vitality, { conditions })).toMatchObject([{ path: ["conditions", "0", "implies", "0"] }]);
});

function startedFrom(ruleset, titles, more) {
  const plain = creatureOf(ruleset, more);
  return titles.reduce(
    (holder, wanted) =>
      withPattern(
        holder,
        patternsFor(rulesOf(ruleset), holder.weapons).find(({ title }) => title === wanted),
      ),
    plain,
  );
}

test.each(rulesets)("each pattern alone has all that it needs in $id, with a weapon or with none", (ruleset) => {
  for (const weapons of [[ruleset.typical.weapon], [{ ...ruleset.typical.weapon, range: 12 }], []]) {
    for (const { title } of patternsFor(rulesOf(ruleset), weapons)) {
      const creature = startedFrom(ruleset, [title], { weapons });
      const flanked = ruleset.flanked?.(rulesOf(ruleset).settings);
      const given = [...conditionsWrittenIn(creature), flanked].map((each) => each?.id);
      const spent = [...creature.weapons, ...creature.abilities].flatMap(({ spends = {} }) => Object.keys(spends));
      expect(faultsOf(rulesOf(ruleset), creature), title).toEqual([]);
      expect(given, title).toEqual(expect.arrayContaining(namedIn(creature, "conditions")));
      expect(spent, title).toEqual(expect.arrayContaining(namedIn(creature, "resources")));
    }
  }
});

test("a shield block brings one way to raise the shield, and then blocks", () => {
  const d20 = rulesets.find(({ id }) => id === "d20");
  const namesAfter = (...titles) => startedFrom(d20, titles).abilities.map(({ name }) => name);
  expect(namesAfter("A raised shield", "A shield block")).toEqual(["Raise shield", "Shield block"]);
  const fight = new Fight(d20);
  fight.takesAskAsAlways = true;
  const { sheet, ...gear } = withListIds(startedFrom(d20, ["A shield block"]));
  fight.add("a", [0, 0], { hp: 30 }, gear);
  fight.add("b", [1, 0], sheet, armed("8 slashing", { bonus: 5 }));
  fight.start("a", "b");
  fight.play({ type: "use", actor: "a", ability: "raise-shield" });
  fight.endTurn();
  fight.attack("b", "a", { attack: [10] });
  expect(fight.pools("a").hp).toBe(27);
});

test("a reload refills what a weapon already spends", () => {
  const weapons = [{ ...vitality.typical.weapon, spends: { shells: 1 } }];
  const creature = startedFrom(vitality, ["A reload"], { weapons, resources: [{ name: "Shells", max: 2 }] });
  expect(creature).toMatchObject({ abilities: [{ do: [{ restore: "shells" }] }], resources: [{ name: "Shells" }] });
});

test("without flanking, a sneak attack needs an ally beside the target", () => {
  const patterns = patternsFor(rulesOf(vitality, { flanking: false }), []);
  expect(patterns.find(({ title }) => title === "A sneak attack").ability.grants[0].if).toEqual([{ alliesBeside: 1 }]);
});
