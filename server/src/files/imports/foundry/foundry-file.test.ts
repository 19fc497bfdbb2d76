import { seededDice } from "@affray/shared/dice/seeded-dice";
import { settingsCommands, spawnCommands } from "@affray/shared/forms/spawn";
import { LocalTable } from "@affray/shared/local-table";
import { granted } from "@affray/shared/refusal";
import { rulesets } from "@affray/shared/rulesets/index";
import { blankScene } from "@affray/shared/state/records";
import { describe, expect, test } from "vitest";
import { action, item, npc, strike } from "../../../testing/foundry.ts";
import { readRosterFile } from "../roster-file.ts";
import { readFoundryFile } from "./foundry-file.ts";
import { outfit } from "./outfit.ts";
import { damageTypes } from "./terms.ts";

const gameOf = (id) => rulesets.find((each) => each.id === id);
const tableOf = (id, settings = {}) => ({ ...gameOf(id), settings: gameOf(id).settingsSchema.parse(settings) });
const read = (file, game = "d20", settings = {}) => granted(readFoundryFile(file, tableOf(game, settings)));
const one = (...given) => read(...given).library.creatures[0];
const having = (attributes, system = {}) => npc("Mire Stalker", [], { attributes, ...system });

function onTable(file, game = "d20") {
  const table = new LocalTable(gameOf(game), seededDice(1));
  const { creatures } = read(file, game).library;
  const adds = spawnCommands(creatures, blankScene, []).map((add, index) => ({ ...add, id: `c${index}` }));
  granted(table.send({ type: "batch", commands: [...settingsCommands(tableOf(game).settings, creatures), ...adds] }));
  return { send: (command) => granted(table.send(command)), get: (id) => table.checkpoint.state.combatants.get(id) };
}

describe("the sheet", () => {
  test.each([
    ["d20", { hp: 33 }],
    ["aggravated", { health: 33 }],
    ["vitality", { vitality: 24, wounds: 9 }],
    ["wawn", { health: 33, psyche: 33, attacks: 3 }],
  ])("in %s has %o", (game, pools) => {
    expect(onTable(npc("Mire Stalker"), game).get("c0")).toMatchObject({
      name: "Mire Stalker",
      size: 1,
      side: "Foes",
      picture: "icon-beast-eye",
      sheet: {
        ...pools,
        ac: 17,
        speed: 6,
        initiative: 6,
        saves: { fortitude: 8, reflex: 7, will: 4 },
        traits: ["beast"],
      },
    });
  });

  test.each([
    { size: "tiny", squares: 1 },
    { size: "lg", squares: 2 },
    { size: "grg", squares: 4 },
  ])("a $size creature is $squares wide", ({ size, squares }) => {
    expect(one(having({}, { traits: { size: { value: size } } })).size).toBe(squares);
  });

  test.each([
    { land: 30, type: "fly", value: 80, speed: 6, more: undefined },
    { land: 10, type: "fly", value: 50, speed: 2, more: 8 },
    { land: 10, type: "climb", value: 50, speed: 2, more: undefined },
    { land: null, type: "swim", value: 40, speed: 8, more: undefined },
  ])("$land feet on land and $type $value is $speed squares, and $more more", ({ land, speed, more, ...other }) => {
    const { sheet, abilities, notes } = one(having({ speed: { value: land, otherSpeeds: [other] } }));
    expect([sheet.speed, abilities[0]?.grants[0].by]).toEqual([speed, more]);
    expect(notes).toContain(`${other.type} ${other.value} feet`);
  });

  test.each([
    [
      "elite",
      { hp: 48, ac: 19, initiative: 8, saves: { will: 6 } },
      { bonus: 11, profile: "1d8+3 slashing + 1d4 fire" },
    ],
    ["weak", { hp: 18, ac: 15, initiative: 4, saves: { will: 2 } }, { bonus: 7, profile: "1d8-1 slashing + 1d4 fire" }],
  ])("an %s creature is adjusted", (adjustment, sheet, weapon) => {
    const file = npc("Mire Stalker", [strike("Claw", ["1d8+1 slashing", "1d4 fire"])], { attributes: { adjustment } });
    expect(one(file)).toMatchObject({ sheet, weapons: [weapon] });
  });

  test("what has no field is in its notes, as plain text", () => {
    const tail = strike("<b>Tail</b>", ["1d6 bludgeoning"], ["sweep", "agile"], { attackEffects: { value: ["dunk"] } });
    const file = npc("Mire &amp; <i>Stalker</i>", [tail, item("equipment", "Bell", { quantity: 2 })], {
      attributes: { ac: { value: 17, details: "<p>19 in <script>alert(1)</script>mud</p>" } },
      perception: { mod: 6, senses: [{ type: "greater-darkvision" }, { type: "scent", acuity: "vague", range: 15 }] },
    });
    const creature = one(file);
    expect(creature).toMatchObject({ name: "Mire & Stalker", darkvision: 300 });
    expect(creature.notes.split("\n")).toEqual([
      "Level 3, medium",
      "Speed: 30 feet",
      "Senses: greater darkvision, scent (vague) 15 feet",
      "AC: 19 in mud",
      "Skills: Athletics +10",
      "Items: Bell (2)",
      "Tail +9: sweep; plus dunk",
    ]);
  });

  test("a file from before the remaster is read", () => {
    const sling = strike("Sling", ["1d4 negative"], ["range-increment-50"], { weaponType: { value: "ranged" } });
    const file = npc("Mire Stalker", [sling, item("lore", "Medicine", { mod: { value: 5 } })], {
      attributes: { perception: { value: "+9" } },
      perception: undefined,
      traits: { senses: { value: "Darkvision, scent" } },
    });
    expect(one(file)).toMatchObject({
      darkvision: 300,
      tactics: "distance",
      sheet: { initiative: 9, medicine: 5 },
      weapons: [{ profile: "1d4 void", range: 10 }],
    });
  });
});

describe("a Strike", () => {
  test.each([
    [["2d6+3 piercing"], ["agile", "reach-15"], { profile: "2d6+3 piercing", range: 3, agile: true, bonus: 9 }],
    [["1d4 piercing"], ["reach-0"], { range: 1 }],
    [["1d4 piercing"], ["reach"], { range: 2 }],
    [["1d4 piercing"], ["thrown-20"], { range: 4 }],
    [["1d4 piercing"], ["deadly-2d10", "fatal-d12"], { deadly: "2d10", fatal: 12 }],
    [["1d4 piercing"], ["arcane", "cold-iron", "holy"], { profile: "1d4 piercing | magical, cold iron, holy" }],
    [["1d4 piercing"], ["dawnsilver"], { profile: "1d4 piercing | dawnsilver, silver" }],
    [["1d4 slashing", "1d6 slashing precision"], [], { profile: "1d4 slashing + 1d6 precision" }],
    [["1d8 acid", "1d6 acid persistent", "2 acid splash"], [], { profile: "1d8 acid + 1d6 persistent acid + 2 acid" }],
    [["1d6 fire", "1d8+2 slashing"], [], { profile: "1d8+2 slashing + 1d6 fire" }],
    [[], [], { profile: "0 bludgeoning" }],
  ])("of %j, with the traits %j", (damage, traits, weapon) => {
    expect(one(npc("Mire Stalker", [strike("Barb", damage, traits)])).weapons).toMatchObject([weapon]);
  });

  test.each([
    ["d20", "1 spirit + 1 mental + 1 vitality", undefined],
    ["aggravated", "1 spiritual + 1 mental + 1 vitality", [{ name: "vitality", group: "energy" }]],
    ["vitality", "1 spirit + 1 psychic + 1 vitality", [{ name: "spirit" }, { name: "vitality", group: "energy" }]],
  ])("in %s deals %s", (game, profile, extraTypes) => {
    const { weapons, needs } = one(npc("Wisp", [strike("Touch", ["1 spirit", "1 mental", "1 vitality"])]), game);
    expect([weapons[0].profile, needs?.extraTypes]).toEqual([profile, extraTypes]);
  });

  test.each(["d20", "aggravated", "vitality", "wawn"])(
    "and a weakness may have any of Pathfinder's types in %s",
    (game) => {
      const types = [...damageTypes];
      const weaknesses = [...types, "water", "salt", "holy"].map((type) => ({ type, value: 1 }));
      const strikes = types.map((type) => strike(type, [`1d4 ${type}`], [], { slug: "long-".repeat(30) }));
      const { weapons, sheet } = onTable(npc("Prism", strikes, { attributes: { weaknesses } }), game).get("c0");
      expect([weapons.length, sheet.weaknesses.length]).toEqual([types.length, weaknesses.length]);
    },
  );

  test("and a defence may come from an action's rules", () => {
    const base = { dice: 2, die: "d8", modifier: 3, damageType: "piercing" };
    const rules = [
      { key: "Strike", label: "PF2E.Attack.Tusk", attackModifier: 12, damage: { base }, predicate: ["boar"] },
      { key: "Resistance", type: ["cold", "acid"], value: 2 },
      { key: "Weakness", type: "fire", value: 5, predicate: ["boar"] },
    ];
    expect(one(npc("Wereboar", [action("Turn", 1, "", { rules })]))).toMatchObject({
      weapons: [{ name: "Tusk", bonus: 12, profile: "2d8+3 piercing", range: 1 }],
      sheet: { resistances: ["cold 2", "acid 2"], weaknesses: [] },
      notes: expect.stringContaining("Tusk +12: only as Turn allows"),
    });
  });

  test("with reload is spent until it is reloaded", () => {
    const bow = strike("Arbalest", ["1 piercing"], ["reload-1"], { range: { increment: 110, max: null } });
    const table = onTable([npc("Sentry", [bow]), npc("Mire Stalker")]);
    const shoot = () => table.send({ type: "attack", actor: "c0", target: "c1", weapon: "arbalest" });
    shoot();
    expect(shoot).toThrow("Arbalest loaded");
    table.send({ type: "use", actor: "c0", ability: "reload-arbalest" });
    expect(shoot).not.toThrow();
  });
});

describe("defences", () => {
  const ghostly = { type: "all-damage", value: 4, exceptions: ["force", "ghost-touch"], doubleVs: ["non-magical"] };
  test.each([
    { hit: "10 slashing", has: { resistances: [ghostly] }, takes: 2 },
    { hit: "10 slashing | magical", has: { resistances: [ghostly] }, takes: 6 },
    { hit: "10 slashing | ghost touch", has: { resistances: [ghostly] }, takes: 10 },
    { hit: "10 slashing | cold iron", has: { weaknesses: [{ type: "cold-iron", value: 3 }] }, takes: 13 },
    { hit: "10 fire | burst 0", has: { weaknesses: [{ type: "area-damage", value: 5 }] }, takes: 15 },
    { hit: "10 void", has: { immunities: [{ type: "negative" }] }, takes: 0 },
    { hit: "10 poison", has: { immunities: [{ type: "object-immunities" }] }, takes: 0 },
    { hit: "10 slashing | magical", has: { immunities: [{ type: "magic" }] }, takes: 10 },
  ])("$hit against $has deals $takes", ({ hit, has, takes }) => {
    const table = onTable(having(has));
    table.send({ type: "damage", target: "c0", profile: hit });
    expect(33 - table.get("c0").pools.hp.value).toBe(takes);
  });

  test("immunities are in the table's words, with those that a trait brings", () => {
    const immunities = ["paralyzed", "fear-effects", "critical-hits", "sleep"].map((type) => ({ type }));
    expect(one(having({ immunities }, { traits: { value: ["mindless"] } }), "wawn").sheet.immunities).toEqual([
      ...["paralysed", "fear", "critical hits", "sleep", "asleep", "psychic"],
    ]);
  });

  test("those that have no rule are named", () => {
    const { library, notes } = read(
      having({
        hardness: { value: 2 },
        weaknesses: [{ type: "splash-damage", value: 3 }],
        resistances: [{ type: "fire", value: 5, exceptions: ["spells"] }],
      }),
    );
    const left = "Left to the GM: weakness to splash damage 3; resistance to fire 5 (except spells); Hardness 2.";
    expect(library.creatures[0]).toMatchObject({
      sheet: { resistances: ["fire 5"] },
      notes: expect.stringContaining(left),
    });
    expect(notes).toContain(`Mire Stalker: ${left}`);
  });
});

test("a feature that would not be valid keeps its text, and spoils no other", () => {
  const bare = { ...one(npc("Mire Stalker", [strike("Claw", ["1 slashing"])])), picture: undefined };
  const { name, sheet, weapons, items, abilities, resources } = bare;
  const named = (id, rules) => ({ id, name: id, text: `Of ${id}.`, ...rules });
  const { creature } = outfit(
    { name, sheet, weapons, items, abilities, resources },
    [
      { abilities: [named("spit", { actions: 2, do: [{ damage: "1d6 gravy" }] })] },
      { abilities: [named("venom", { passive: true })], riders: [{ weapon: "claw", onHit: [{ give: "itchy" }] }] },
      { abilities: [named("trip", { passive: true })], riders: [{ weapon: "claw", onHit: [{ give: "prone" }] }] },
      { abilities: [named("roar", { spends: { air: 1 } })], resources: [{ id: "air", name: "Air", max: -1 }] },
    ],
    { ruleset: gameOf("d20"), settings: tableOf("d20").settings },
  );
  expect(creature.weapons[0].onHit).toEqual([{ give: "prone" }]);
  expect(creature.resources).toEqual([]);
  expect(creature.abilities).toEqual([
    named("spit", { actions: 2 }),
    named("venom", { passive: true }),
    named("trip", { passive: true }),
    named("roar", { actions: 1 }),
  ]);
});

test("a creature with long names and many long texts fits", () => {
  const items = Array.from({ length: 110 }, (_, index) => action("Rite ".repeat(30) + index, 3, "Hum. ".repeat(250)));
  const { abilities } = onTable(npc("Archivist", items), "wawn").get("c0");
  expect(abilities).toHaveLength(110);
  expect(abilities[0]).toMatchObject({ actions: 2, name: expect.stringMatching(/^Rite .{74}…$/) });
});

const good = npc("Mire Stalker");
const deep = JSON.parse(`${"[".repeat(40)}${"]".repeat(40)}`);
test.each([
  [{ ...good, type: "hazard" }, "Mire Stalker: This is a hazard."],
  [[good, { ...good, name: "Vera", type: "character" }], "Creature 2 of 2, Vera: This is a character."],
  [item("spell", "Spark"), 'Spark: This is an item of the type "spell".'],
  [{ ...good, _stats: { systemId: "dnd5e" } }, `from Foundry's "dnd5e" system`],
  [{ ...good, system: { attributes: {}, details: { cr: 2 } } }, "from another of Foundry's systems"],
  [having({}, { traits: { di: { value: [] } } }), "older than 4.6"],
  [having({ hp: { max: "lots" } }), '"system.attributes.hp.max" must be a number'],
  [{ ...good, items: undefined }, '"items" is missing'],
  [npc("Imp", [strike("Fork", ["lots fire"])]), 'Imp: Fork: The damage "lots" is not dice'],
  [{ ...good, flags: deep }, "at most 32 levels deep"],
  [npc("Imp", Array(40).fill(action("Drone", 1, "a ".repeat(3_500)))), "Imp: May be at most 192 KB"],
  [Array(201).fill(good), "at most 200 creatures"],
  [npc("Imp", Array(201).fill(action("Drone", 1, ""))), "at most 200 actions and spells"],
  [npc("Imp", Array(3).fill(action("Drone", 1, "", { rules: Array(200).fill({}) }))), "at most 500 rules"],
  [[], "no creatures"],
  [npc("Gargouill\u00e9"), "not in the UTF-8 encoding"],
  [JSON.stringify(good).slice(0, -9), "damaged or cut short"],
  [`\`\`\`json\n${JSON.stringify(good)}\n\`\`\``, "not valid JSON"],
  [`// My monster\n${JSON.stringify(good)}`, "not valid JSON"],
  [`[ /* first */ ${JSON.stringify(good)}]`, "not valid JSON"],
])("faulty file %# is refused with its cause", async (file, cause) => {
  const bytes = Buffer.from(typeof file === "string" ? file : JSON.stringify(file), "latin1");
  expect((await readRosterFile(bytes, tableOf("d20"))).error.message).toContain(cause);
});

test("a game with no d20 refuses, and says why", () => {
  expect(readFoundryFile(good, tableOf("crimson-blues")).error.message).toMatch(/only the d20 games.*Crimson Blues/);
});
