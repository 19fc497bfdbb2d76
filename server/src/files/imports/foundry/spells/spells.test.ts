import { abilitySchema } from "@affray/shared/protocol/abilities";
import { ownD20 } from "@affray/shared/rulesets/own-d20/index";
import { Duel } from "@affray/shared/testing/duel";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { conversionFor, item, npc } from "../../../../testing/foundry.ts";
import { automationOf } from "../feature.ts";
import { featuresOfSpells } from "./spells.ts";

const entry = (kind, system = {}) =>
  item("spellcastingEntry", "Lore", {
    prepared: { value: kind },
    tradition: { value: "primal" },
    spelldc: { dc: 20, value: 12 },
    ...system,
  });

/** Each line is a paragraph, and "Heading| words" has a bold lead. */
function spell(name, lines, { traits = [], time = "2", range = "30 feet", target = "1 creature", ...system } = {}) {
  const html = [lines].flat().map((line) => `<p>${line.replace(/^(.+)\| /, "<strong>$1</strong> ")}</p>`);
  return item("spell", name, {
    description: { value: html.join("") },
    level: { value: 1 },
    traits: { value: traits },
    time: { value: time },
    range: { value: range },
    target: { value: target },
    ...system,
    location: { value: "Lore", ...system.location },
  });
}

const deals = (formula, type, more) => ({ damage: { a: { formula, type, kinds: ["damage"], ...more } } });
const rises = (by, interval = 1) => ({ heightening: { type: "interval", interval, damage: { a: by } } });
const save = (statistic, basic = false) => ({ defense: { save: { statistic, basic } } });
const at = (heightenedLevel) => ({ location: { heightenedLevel } });
const burst = { target: "", area: { type: "burst", value: 10 } };

const hailWords = ["Hail rattles down, dealing 2d6 cold damage.", "Heightened (+2)| The damage increases by 1d6."];
const hail = (more, name = "Hail") =>
  spell(name, hailWords, { ...deals("2d6", "cold"), ...rises("1d6", 2), ...save("reflex", true), ...more });

const featuresOf = (items, system) => featuresOfSpells(conversionFor(npc("Witch", items, system), ownD20));
const only = (known) => featuresOf([entry("innate"), known])[0];
const gist = ({ abilities, resources = [] }) =>
  abilities.map(({ do: [step] = [], spends = {} }) => {
    const cost = resources.find(({ id }) => spends[id]);
    return [step?.damage.split(" ")[0], cost && `${cost.max} ${cost.name}`].filter(Boolean).join(", ");
  });

describe("the rank and the cost", () => {
  const slots = { slot1: { max: 3 }, slot3: { max: 2 } };
  const copies = (...ids) => ({ max: 3, prepared: ids.map((id) => ({ id })) });
  const prepared = { slots: { slot1: copies("Hail", null, "Hail"), slot3: copies("Hail") } };
  test.each([
    ["innate", entry("innate"), hail(), ["2d6, 1 Hail (rank 1)"]],
    [
      "heightened",
      entry("innate"),
      hail({ location: { heightenedLevel: 4, uses: { max: 3 } } }),
      ["3d6, 3 Hail (rank 4)"],
    ],
    ["at will", entry("innate"), hail(at(5), "Hail (At Will)"), ["4d6"]],
    ["a cantrip", entry("innate"), hail({ traits: ["cantrip"] }), ["4d6"]],
    [
      "a cantrip at a stated rank",
      entry("innate", { autoHeightenLevel: { value: 3 } }),
      hail({ traits: ["cantrip"] }),
      ["3d6"],
    ],
    ["focus", entry("focus"), hail({ traits: ["focus"] }), ["4d6, 2 Focus points"]],
    ["spontaneous", entry("spontaneous", { slots }), hail(at(3)), ["3d6, 2 Rank 3 slots"]],
    [
      "signature",
      entry("spontaneous", { slots }),
      hail({ location: { signature: true } }),
      ["2d6, 3 Rank 1 slots", "3d6, 2 Rank 3 slots"],
    ],
    ["prepared", entry("prepared", prepared), hail(), ["3d6, 1 Hail (rank 3)", "2d6, 2 Hail (rank 1)"]],
    [
      "prepared flexibly",
      entry("prepared", { slots, prepared: { value: "prepared", flexible: true } }),
      hail(),
      ["2d6, 3 Rank 1 slots", "3d6, 2 Rank 3 slots"],
    ],
    ["not prepared", entry("prepared", { slots }), hail(), ["2d6, 0 Hail (rank 1)"]],
    [
      "on scrolls",
      entry("innate"),
      item("consumable", "Scroll", { quantity: 2, spell: hail(at(3)) }),
      ["3d6, 2 Scroll"],
    ],
  ])("of a spell that is %s", (_, lore, known, expected) => {
    const system = { details: { level: { value: 9 } }, resources: { focus: { max: 2 } } };
    expect(featuresOf([lore, known], system).map(gist)).toEqual([expected]);
  });

  test("spells of one rank share its slots, and namesakes are both kept", () => {
    const features = featuresOf([entry("spontaneous", { slots }), hail(), hail()]);
    const [first, second] = features.map(({ abilities }) => abilities[0]);
    expect([second.name, second.spends]).toEqual(["Hail", first.spends]);
    expect(second.id).not.toBe(first.id);
  });

  test.each([
    ["known", (known) => known],
    ["on a scroll", (known) => item("consumable", "Scroll", { spell: known })],
  ])("a spell that is %s adds its entry's attribute, if its damage says so", (_, held) => {
    const items = [
      entry("innate", { ability: { value: "wis" } }),
      held(hail(deals("2d6", "cold", { applyMod: true }))),
    ];
    const [{ abilities }] = featuresOf(items, { abilities: { wis: { mod: 3 }, cha: { mod: 1 } } });
    expect(abilities[0].do).toEqual([{ save: "reflex", dc: 20, damage: "2d6+3 cold | magical" }]);
  });

  test.each([
    ["If it wears a hat, it doffs it. The target must attempt a Will save.", [{ save: "will", dc: 20 }]],
    ["If it wears a hat, it doffs it. Whoever mocks it must attempt a Will save.", undefined],
  ])("%s rolls %o", (words, steps) => {
    expect(only(spell("Manners", words, save("will"))).abilities[0].do).toEqual(steps);
  });

  test("an elite caster has +2 to its DC, and +4 to a spell that runs out", () => {
    const [{ abilities }] = featuresOf([entry("innate"), hail()], { attributes: { adjustment: "elite" } });
    expect(abilities[0].do).toEqual([{ save: "reflex", dc: 22, damage: "2d6+4 cold | magical" }]);
  });
});

test.each([
  [{ range: "touch" }, { range: 1 }],
  [{ target: "1 or 2 creatures" }, { range: 6, targets: 2, distinct: true }],
  [
    {
      ...at(3),
      heightening: {
        type: "fixed",
        levels: { 3: { target: { value: "4 enemies" } }, 5: { range: { value: "1 mile" } } },
      },
      description: { value: hailWords[0] },
    },
    { range: 6, targets: 4, who: "enemies" },
  ],
  [burst, { area: "burst 2", range: 6 }],
  [{ ...burst, ...at(5), heightening: { ...rises("1d6", 2).heightening, area: 5 } }, { area: "burst 4" }],
  [
    { range: "", target: "enemies in the area", area: { type: "emanation", value: 15 } },
    { area: "around 3", who: "enemies" },
  ],
  [
    { time: "reaction", traits: ["cold", "water"] },
    { when: "other", tags: ["magical", "primal", "cold", "water"] },
  ],
  [{ traits: ["cold", "spirit"] }, { tags: ["magical", "primal", "cold"] }],
])("%j is aimed as %j", (fields, expected) => {
  expect(only(hail(fields)).abilities[0]).toMatchObject({ ...expected, do: [{ save: "reflex" }] });
});

describe("what is not sure stays text, and still pays", () => {
  const worded = (...lines) => spell("Hail", lines, { ...deals("2d6", "cold"), ...save("reflex", true), ...burst });
  test.each([
    ["damage that comes later", worded("A creature that starts its turn in the sleet takes 2d6 cold damage.")],
    ["damage after a trigger", worded("When a foe treads on the rune, it bursts.", "The burst deals 2d6 cold damage.")],
    ["damage to some", worded("Each winged creature in the area takes 2d6 cold damage.")],
    ["an alternative", worded("The sleet deals 2d6 cold damage, or 4d6 cold damage at night.")],
    ["damage to its caster", worded("You take 2d6 cold damage.")],
    ["damage that the text lacks", worded("Sleet falls.")],
    ["heightening that the fields lack", hail({ ...at(3), heightening: null })],
    ["an unknown target", hail({ target: "1 creature that is asleep" })],
    ["an unknown area", hail({ ...burst, area: { type: "cube", value: 10 } })],
    ["a restriction in its name", hail({}, "Hail (Birds Only)")],
    ["a requirement", hail({ requirements: "You are outdoors" })],
    ["a formula that is not dice", hail(deals("(@item.mood)d6", "cold"))],
  ])("%s", (_, known) => {
    const feature = only(known);
    expect([automationOf(feature), gist(feature)]).toEqual(["text", [expect.stringMatching(/^1 Hail/)]]);
    expect(feature.abilities[0].text).toMatch(/\.\nRank \d spell \(Lore\)\..*Save: basic Reflex\. DC: 20\.$/);
  });

  test("a spell whose fields are damaged keeps its words", () => {
    expect(only(hail({ level: "high" })).abilities).toEqual([
      { id: "hail", name: "Hail", text: expect.stringContaining("rattles") },
    ]);
  });

  test("a constant spell is never cast", () => {
    const [ability] = only(hail({}, "Hail (Constant)")).abilities;
    expect(Object.keys(ability).sort()).toEqual(["id", "name", "passive", "text"]);
  });
});

describe("a spell is whole only if all of it is played", () => {
  const chill = (more, ...lines) => hail({ description: { value: [hailWords[0], ...lines].join(" ") }, ...more });
  test.each([
    ["automatic", hail(at(3))],
    ["partial", hail({ traits: ["holy"] })],
    ["automatic", chill({}, "On a critical failure, it is also clumsy 1 for 1 round.")],
    ["partial", chill({}, "You can Dismiss the hail.")],
    ["partial", hail({ traits: ["incapacitation"] })],
    ["partial", hail({ target: "1 creature, plus its shadow" })],
  ])("%s: %#", (automation, known) => {
    expect(automationOf(only(known))).toBe(automation);
  });

  test.each([
    "Any foe that ends its turn in the slush must attempt a Reflex save. On a failure, it falls prone.",
    "The target attempts a basic Reflex save. It must succeed at a Will save or be frightened 1.",
  ])("what hangs on another save is not played: %s", (more) => {
    const [{ do: steps = [] }] = only(chill({}, more)).abilities;
    expect(steps.flatMap((step) => step.onFailure ?? [])).toEqual([]);
  });

  const numb = (rank) =>
    spell(
      "Numb",
      ["Failure| The target is slowed 1.", "Heightened (3rd)| The frost bites twice as deep.", "Frost creeps."],
      {
        ...save("will"),
        ...at(rank),
        duration: { value: "1 minute" },
      },
    );
  test("heightening that is not understood takes away the conditions that it may change", () => {
    expect(only(numb(2)).abilities[0].do[0].onFailure).toEqual([{ give: "slowed", value: 1, rounds: 10 }]);
    expect(only(numb(3)).abilities[0]).toMatchObject({ partial: true, manual: true, do: [{ onFailure: [] }] });
  });
});

describe("at the table", () => {
  function table(...spells) {
    const features = featuresOf([entry("innate"), ...spells]);
    const fight = new Duel({}, ownD20);
    const [abilities, resources] = ["abilities", "resources"].map((list) => features.flatMap((each) => each[list]));
    fight.hero("witch", [2, 2], { abilities, resources });
    fight.hero("friend", [2, 3]);
    fight.foe("foe", [3, 2], { sheet: { saves: { will: 1 } } });
    fight.foe("ghoul", [3, 3], { sheet: { traits: ["undead"] } });
    const cast = (name, target, rolls) =>
      fight.send({
        type: "use",
        actor: "witch",
        ability: abilities.find((each) => each.name === name).id,
        target,
        rolls,
      });
    return { fight, cast };
  }

  const scald = spell(
    "Scald",
    [
      "Steam deals 3 fire damage and 1d4 persistent fire damage, depending on the target's Will save.",
      "Critical Success| No effect.",
      "Success| It takes half damage but no persistent damage.",
      "Failure| The target takes full damage and persistent damage.",
      "Critical Failure| As failure, and the target is frightened 2.",
      "Heightened (+1)| The initial damage increases by 3, and the persistent damage by 1d4.",
    ],
    { ...deals("3", "fire"), ...rises("3"), ...save("will"), ...at(2) },
  );
  test.each([
    { face: 19, loses: 3, gains: [] },
    { face: 15, loses: 6, gains: ["persistent-fire"] },
    { face: 2, loses: 6, gains: ["persistent-fire", "frightened"] },
  ])("a save of $face that is not basic loses $loses", ({ face, loses, gains }) => {
    const { fight, cast } = table(scald);
    cast("Scald", "foe", { save: [face] });
    expect([fight.lost("foe"), Object.keys(fight.conditions("foe"))]).toEqual([loses, gains]);
    if (gains.length > 0) expect(fight.ledger()).toContain("2d4 persistent fire");
    expect(cast("Scald", "foe").error.message).toBe("witch has no Scald (rank 2) left.");
  });

  const barb = spell(
    "Barb (At Will)",
    [
      "Make a ranged spell attack. The barb deals 4 piercing damage.",
      "If the target has the undead trait, you deal an extra 1 fire damage.",
      "Critical Success| It takes double damage and is pushed 15 feet.",
      "Success| The target takes full damage and is pushed 5 feet.",
    ],
    { ...deals("4", "piercing"), traits: ["attack"] },
  );
  test.each([
    { target: "foe", face: 2, loses: 0, column: 3 },
    { target: "foe", face: 3, loses: 4, column: 4 },
    { target: "foe", face: 13, loses: 8, column: 6 },
    { target: "ghoul", face: 3, loses: 5, column: 4 },
  ])("an attack of $face on the $target deals $loses", ({ target, face, loses, column }) => {
    const { fight, cast } = table(barb);
    cast("Barb (At Will)", target, { attack: [face] });
    expect([fight.lost(target), fight.combatant(target).at[0]]).toEqual([loses, column]);
  });

  const form = (sort, time, system, name) => ({ sort, name, system: { time: { value: time }, ...system } });
  const sap = spell("Sap (At Will)", "Sap mends a living creature by 6 Hit Points, or burns an undead one as much.", {
    time: "1 to 3",
    range: "varies",
    target: "1 willing living creature or 1 undead",
    ...deals("6", "vitality", { kinds: ["damage", "healing"] }),
    ...save("fortitude", true),
    overlays: {
      touch: form(1, "1", { range: { value: "touch" } }),
      far: form(
        2,
        "2",
        { range: { value: "30 feet" }, defense: null, damage: { a: { formula: "10", kinds: ["healing"] } } },
        "Sap (Far)",
      ),
      all: form(3, "3", {
        range: { value: "" },
        target: { value: "all living and undead creatures" },
        area: { type: "emanation", value: 10 },
      }),
    },
  });
  test("each form of a spell that heals or harms is an ability", () => {
    const { fight, cast } = table(sap);
    const everyone = ["witch", "friend", "foe", "ghoul"];
    for (const id of everyone) fight.damage(id, "20 cold");
    expect(cast("Sap (At Will)", "foe").error.code).toBe("invalid");
    cast("Sap (At Will)", "friend");
    cast("Sap (At Will) (1 action)", "ghoul", { save: [15] });
    cast("Sap (At Will) (3 actions)", undefined, { save: [15] });
    expect(everyone.map((id) => fight.lost(id))).toEqual([14, 4, 14, 32]);
  });

  test("autoplay heals a friend, and not a foe", () => {
    const { fight } = table(sap);
    for (const id of ["friend", "foe"]) fight.damage(id, "35 cold");
    fight.start("witch", "foe");
    fight.play({ type: "autoplay", actor: "witch" });
    expect(fight.lost("friend")).toBeLessThan(35);
    expect(fight.lost("foe")).toBe(35);
  });

  test("a volley has a missile for each action, and more when it is heightened", () => {
    const lines = [
      "A mote hits and deals 2 force damage. For each additional action you use, increase the number of motes you loose by one.",
      "Heightened (+2)| You loose one additional mote with each action.",
    ];
    const { abilities } = only(spell("Motes", lines, { time: "1 to 3", ...deals("2", "force"), ...at(3) }));
    expect(abilities.map(({ name, actions, targets }) => [name, actions, targets])).toEqual([
      ["Motes", 2, 4],
      ["Motes (1 action)", 1, 2],
      ["Motes (3 actions)", 3, 6],
    ]);
  });

  test("a spell that takes minutes is cast only outside a fight", () => {
    const { fight, cast } = table(hail({ time: "10 minutes" }, "Hail (At Will)"));
    expect(cast("Hail (At Will)", "foe").error).toBeUndefined();
    expect(fight.lost("foe")).toBe(0);
    fight.start("witch", "foe");
    expect(cast("Hail (At Will)", "foe").error.code).toBe("cannot-act");
  });
});

test("whatever is in its fields, a spell is an ability of its name", () => {
  const odd = fc.constantFrom(null, "", "(", "-3", "2d6", "9999d9999", 0, -1, 1e9, [], {}, { value: "1 to 3" }, true);
  const paths = [
    "level.value",
    "time.value",
    "range.value",
    "target.value",
    "area",
    "damage.a.formula",
    "damage.a.type",
    "defense",
    "heightening.interval",
    "heightening.damage.a",
    "overlays",
    "location.heightenedLevel",
    "location.value",
    "duration",
  ];
  const property = fc.property(fc.array(fc.tuple(fc.constantFrom(...paths), odd), { maxLength: 3 }), (changes) => {
    const known = structuredClone(hail(at(3)));
    for (const [path, value] of changes) {
      const steps = path.split(".");
      const holder = steps.slice(0, -1).reduce((object, step) => object[step], known.system);
      holder[steps.at(-1)] = value;
    }
    expect(abilitySchema.parse(only(known).abilities[0]).name).toBe("Hail");
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});
