import { abilitySchema } from "@affray/shared/protocol/abilities";
import { ownD20 } from "@affray/shared/rulesets/own-d20/index";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { action, conversionFor, npc, strike } from "../../../../testing/foundry.ts";
import { automationOf } from "../feature.ts";
import { featuresOfActions } from "./actions.ts";

const strikes = [
  strike("Mandibles", ["2d6+3 piercing"], [], { attackEffects: { value: ["knack"] } }),
  strike("Barbed Tails", ["1d6+3 slashing"], ["reach-10"]),
];

/** Each line is a paragraph, and "Name:" its heading. */
function read(cost, words, system = {}, name = "Knack", creature = {}, more = []) {
  const html = words.replace(/^(?:([A-Z][\w ]+): )?(.+)$/gm, "<p><strong>$1</strong> $2</p>");
  const file = npc("Peat Lurker", [...strikes, action(name, cost, html, system), ...more], creature);
  const [feature] = featuresOfActions(conversionFor(file, ownD20));
  const { id: _, name: __, text, ...rules } = feature.abilities[0];
  return { ...feature, rules, kind: automationOf(feature) };
}

const [bite, lash] = [{ strike: "mandibles" }, { strike: "barbed-tails" }];
const reflex = { save: "reflex", dc: 19, damage: "3d6 acid" };
const will = { save: "will", dc: 18 };
const sickened = (value) => ({ give: "sickened", value });

describe("an action that is understood whole", () => {
  test.each([
    [
      "The lurker belches bog gas, dealing 3d6 acid damage in a 20-foot cone (DC 19 basic Reflex save). It can't use Knack again for 1d6 rounds.",
      { area: "cone 4", recharge: "1d6", do: [reflex] },
    ],
    [
      "The beast lobs mud up to 40 feet in a 10-foot burst. Each enemy in the area takes 3d6 acid damage with a DC 19 basic Reflex save.",
      { area: "burst 2", range: 8, who: "enemies", do: [reflex] },
    ],
    [
      "Each creature within 15 feet must succeed at a DC 18 Will save or become sickened 1 (sickened 3 on a critical failure).",
      { area: "around 3", do: [{ ...will, onFailure: [sickened(1)], onCriticalFailure: [sickened(3)] }] },
    ],
    [
      "The peat lurker glares at one creature within 30 feet. The target must attempt a DC 18 Will save.\nSuccess: No effect.\nFailure: The target is frightened 1 and slowed 1 for 1 minute.\nCritical Failure: As failure, but the target is slowed 2.",
      {
        range: 6,
        do: [
          {
            ...will,
            onFailure: [
              { give: "frightened", value: 1 },
              { give: "slowed", value: 1, rounds: 10 },
            ],
            onCriticalFailure: [
              { give: "frightened", value: 1 },
              { give: "slowed", value: 2, rounds: 10 },
            ],
          },
        ],
      },
    ],
    [
      "Creatures in a 30-foot line take 3d6 acid damage with a DC 19 Reflex save.\nCritical Success: Unaffected.\nSuccess: It takes half damage.\nFailure: It takes full damage and is pushed 10 feet.",
      {
        area: "line 6",
        do: [
          {
            save: "reflex",
            dc: 19,
            onSuccess: [{ damage: "3d6 acid", share: "half" }],
            onFailure: [{ damage: "3d6 acid" }, { push: 2 }],
          },
        ],
      },
    ],
    ["The lurker drops low, Striding and then making a tail Strike.", { move: 6, range: 2, do: [lash] }],
    [
      "The lurker makes a tail Strike with a +3 status bonus to damage.",
      { range: 2, do: [{ ...lash, extra: "3 slashing" }] },
    ],
    [
      "The lurker Strides twice. If it ends that move within reach of a foe, it can make a tail Strike against that foe. If it critically hits, it knocks the target prone.",
      { move: 12, range: 2, do: [{ ...lash, onCritical: [{ give: "prone" }] }] },
    ],
    [
      "The lurker makes a tail or mandibles Strike against a creature that is prone or grabbed.",
      {
        range: 2,
        if: [{ any: [{ targetHas: "prone" }, { targetHas: "grabbed" }] }],
        do: [
          { ...lash, if: [{ not: { within: 1 } }] },
          { ...bite, if: [{ within: 1 }] },
        ],
      },
    ],
    [
      "The lurker makes a tail Strike against up to two foes within reach.",
      { range: 2, targets: 2, distinct: true, do: [lash] },
    ],
    [
      "Each creature within 10 feet that can hear it must immediately attempt a DC 18 Will save.\nFailure: It is sickened 1.",
      { area: "around 2", do: [{ ...will, onFailure: [sickened(1)] }] },
    ],
    [
      "Requirements: The lurker hit with a tail Strike on its last action\nEffect: The foe it hit takes 2d4 cold damage.",
      { range: 2, if: [{ justHit: "barbed-tails" }], do: [{ damage: "2d4 cold" }] },
    ],
    [
      "Each adjacent creature must attempt a DC 18 Will save, after which it is temporarily immune to all Knacks for 1 minute.\nFailure: It is sickened 1.",
      {
        area: "around 1",
        if: [{ not: { targetHas: "immune-to-knack" } }],
        do: [
          { ...will, onFailure: [sickened(1)] },
          {
            give: { id: "immune-to-knack", label: "Immune to Knack", text: "That ability no longer affects it." },
            rounds: 10,
          },
        ],
      },
    ],
    ["The lurker makes one mandibles Strike and two tail Strikes in any order.", { range: 1, do: [bite, lash, lash] }],
    [
      "The lurker Strides twice, then makes a tail Strike with a –1 penalty. On a hit, the target is knocked prone.",
      { move: 12, range: 2, do: [{ ...lash, modifier: -1, onHit: [{ give: "prone" }] }] },
    ],
    [
      "The lurker makes up to three tail Strikes, each against a different foe. Its multiple attack penalty increases only after the last.",
      { range: 2, targets: 3, distinct: true, do: [{ ...lash, samePenalty: true }] },
    ],
    [
      "Requirements: The lurker has a Large or smaller creature grabbed\nEffect: The target takes 2d4 cold damage.",
      { range: 2, if: [{ gaveTarget: "grabbed" }, { sizeAtMost: 2 }], do: [{ damage: "2d4 cold" }] },
    ],
  ])("%s", (words, rules) => {
    expect(read(2, words).rules).toEqual({ actions: 2, ...rules });
  });

  test("recharges, though its name holds the creature's", () => {
    const words = "The lurker makes a tail Strike. It can't Stir the Peat for 1d4 rounds.";
    expect(read(2, words, {}, "Stir the Peat").rules).toEqual({ actions: 2, range: 2, do: [lash], recharge: "1d4" });
  });

  test("has its uses, its tags, and an elite creature's numbers", () => {
    const system = { frequency: { max: 2, per: "PT1H" }, traits: { value: ["primal", "acid"] } };
    const words = "Each adjacent creature takes 3d6 acid damage (DC 19 basic Reflex save).";
    const { rules, resources } = read(1, words, system, "Knack", { attributes: { adjustment: "elite" } });
    expect(rules).toMatchObject({ spends: { "knack-uses": 1 }, tags: ["primal", "acid", "magical"] });
    expect(rules.do).toEqual([{ save: "reflex", dc: 21, damage: "3d6+2 acid | magical" }]);
    expect(resources).toEqual([{ id: "knack-uses", name: "Knack", max: 2, refills: "short" }]);
  });
});

describe("nothing is guessed", () => {
  test.each([
    "The lurker takes 2d6 fire damage, and each creature within 10 feet must attempt a DC 19 basic Reflex save.",
    "Each creature within 10 feet that wears metal takes 3d6 acid damage (DC 19 basic Reflex save).",
    "Thirsty creatures within 10 feet take 3d6 acid damage.",
    "The lurker deals 3d6 acid damage to plants in a 20-foot cone (DC 19 basic Reflex save).",
    "The lurker spits in a 20-foot cone or a 40-foot line, dealing 3d6 acid damage (DC 19 basic Reflex save).",
    "The lurker deals 3d6 acid or cold damage in a 20-foot cone (DC 19 basic Reflex save).",
    "If it is raining, each creature within 10 feet takes 3d6 acid damage.",
    "Each creature within 10 feet takes 3d6 acid damage. Swimmers get a DC 19 Reflex save against this.",
    "The lurker nods to an ally. It makes a tail Strike.",
    "The lurker waits until dusk. The lurker makes a tail Strike.",
    "The lurker strikes at the mud.",
    "The lurker makes a tail Strike, dealing no damage.",
    "The lurker Leaps up to 30 feet vertically.",
    "The lurker Strides. If it is raining, it can make a tail Strike.",
    "The lurker makes a tail Strike against a willing creature or a tree.",
    "If a creature sings, the lurker attempts an Athletics check against its Fortitude DC.",
    "The lurker is no longer frightened or prone.",
    "The lurker makes a tail Strike. It deals no damage, but steals a boot.",
    "The lurker makes a tail Strike or Steps.",
    "The lurker makes a horn Strike.",
    "The lurker's mount makes a tail Strike.",
    "The lurker makes two tail Strikes against whoever is tallest.",
    "The lurker Strides. Those it passes take 3d6 acid damage.",
    "The lurker leaves a puddle. A creature that enters it takes @Damage[3d6[acid]] damage (@Check[reflex|dc:19|basic]).",
    "Creatures in the lurker's mist sink. Each avoids this if it succeeds at a @Check[reflex|dc:19] save.",
    "Eyeing a creature, the lurker attempts a @Check[will|dc:18] save to calm down.",
  ])("%s stays text", (words) => {
    expect(read(1, words).rules).toEqual({ actions: 1 });
  });

  test("a sentence that is left over makes it partial, and what hangs on that sentence is not read", () => {
    const words =
      "Each adjacent creature takes 3d6 acid damage (DC 19 basic Reflex save). Its rope must make a flat check. On a failure, it is knocked prone.";
    expect(read(1, words).rules).toEqual({ actions: 1, area: "around 1", do: [reflex], partial: true });
  });

  test.each([
    [1, "Requirements: The lurker is wet\nEffect: The lurker makes a tail Strike.", {}],
    [1, "The lurker makes a tail Strike. It can't use this again until dawn.", {}],
    [1, "The lurker makes a tail Strike. The lurker can't lash out for 1d4 rounds.", {}],
    [1, "Frequency: once per tide\nEffect: The lurker makes a tail Strike.", {}],
    ["free", "Trigger: A bell rings\nEffect: The lurker makes a tail Strike.", { actions: 0 }],
    ["reaction", "Trigger: A bell rings\nEffect: The lurker makes a tail Strike.", { when: "other" }],
  ])("autoplay is kept from %s: %s", (cost, words, more) => {
    expect(read(cost, words).rules).toMatchObject({ do: [lash], partial: true, manual: true, ...more });
  });

  const several = { targets: 8, distinct: true };
  const [burn, dodge] = ["@Damage[3d6[acid]] damage", "(@Check[reflex|dc:19|basic] save)"];
  test.each([
    [
      "Each creature within 10 feet must succeed at a DC 18 Will save or be blinded until it washes.",
      { area: "around 2", do: [will] },
    ],
    [
      "Each creature within 10 feet must succeed at a DC 18 Will save or be sickened 1 if it has eaten.",
      { area: "around 2", do: [will] },
    ],
    [`Slime jumps out in a @Template[cone|distance:20], dealing ${burn} ${dodge}.`, { area: "cone 4", do: [reflex] }],
    [
      `Thirsty creatures in a @Template[cone|distance:20] take ${burn} ${dodge}.`,
      { ...several, range: 4, do: [reflex] },
    ],
    [
      `Each creature within 10 feet that wears metal takes ${burn} per buckle ${dodge}.`,
      { ...several, range: 2, do: [{ save: "reflex", dc: 19 }] },
    ],
    [
      "The lurker hums to a sleeping creature within 20 feet, which must succeed at a @Check[will|dc:18] save or be sickened 1.",
      { range: 4, do: [{ ...will, onFailure: [sickened(1)] }] },
    ],
    [
      `Each foe within @Template[emanation|distance:15]{15 feet} that smells the lurker takes ${burn} ${dodge}.`,
      { ...several, range: 3, do: [reflex] },
    ],
    ["The lurker makes a tail Strike against the tallest foe.", { range: 2, do: [lash] }],
    ["The lurker moves up to 25 feet without a ripple.", { move: 5 }],
    ["The lurker heaves and attacks with gusto. The lurker makes a tail Strike.", { range: 2, do: [lash] }],
    [
      "Each creature within 10 feet must succeed at a DC 18 Will save or be paralyzed. This lasts as the GM likes.",
      { area: "around 2", do: [{ ...will, onFailure: [] }] },
    ],
    [
      `The lurker bristles and Strides. Each creature adjacent to its trail takes ${burn} ${dodge}.`,
      { ...several, move: 6, range: 1, do: [reflex] },
    ],
    [
      "Eyeing a foe within 10 feet, the lurker attempts an Athletics check against the foe's Reflex DC.\nSuccess: The lurker pushes the foe 5 feet.\nCritical Failure: It falls prone.",
      { range: 2, do: [{ check: 10, against: "reflex", onSuccess: [{ push: 1 }], onCriticalSuccess: [{ push: 1 }] }] },
    ],
    ["The lurker jumps up to half its Speed. It lands softly.", { move: 3 }],
    [
      "The lurker Strides, then attempts to Grapple a creature within its reach.",
      { move: 6, range: 2, do: [{ check: 10, against: "fortitude", onSuccess: [{ give: "grabbed" }] }] },
    ],
  ])("what is stated is rolled by hand: %s", (words, rules) => {
    expect(read(1, words).rules).toEqual({ actions: 1, ...rules, partial: true, manual: true });
  });

  test.each([
    ["fire", "partial"],
    ["slashing", "automatic"],
  ])("holy %s damage is %s", (type, kind) => {
    expect(read(1, `Each adjacent creature takes 3d6 ${type} damage.`, { traits: { value: ["holy"] } }).kind).toBe(
      kind,
    );
  });

  test("an action reaches as far as the aura that it names", () => {
    const aura = action("Miasma", "passive", "25 feet. It stinks.", { traits: { value: ["aura"] } });
    const flare = action("Flare", 1, `Creatures in the lurker's miasma take ${burn} ${dodge}.`);
    const [, { abilities }] = featuresOfActions(conversionFor(npc("Peat Lurker", [aura, flare]), ownD20));
    expect(abilities[0]).toMatchObject({ range: 5, do: [reflex] });
  });

  test.each([
    ["The lurker leers at a foe within 15 feet. The foe must attempt a save against the lurker's Miasma.", 3],
    ["Requirements: The lurker has a creature grabbed\nEffect: The lurker gloats, then uses Squeeze on it.", 2],
  ])("the steps of another ability are borrowed: %s", (words, range) => {
    const lenders = [
      action("Miasma", "passive", `25 feet. A creature that ends its turn in the aura takes ${burn} ${dodge}.`),
      action("Squeeze", 1, `One adjacent creature takes ${burn} ${dodge}.`),
    ];
    expect(read(1, words, {}, "Knack", {}, lenders).rules).toMatchObject({ range, do: [reflex], manual: true });
  });

  test("Strikes with different limbs are different, and share a penalty that an unread sentence delays", () => {
    const horns = ["Left Horn", "Right Horn"].map((name) => strike(name, ["1d6 piercing"]));
    const words =
      "The lurker makes two Strikes with different horns. It must grin. The penalty increases only after both.";
    expect(read(1, words, {}, "Knack", {}, horns).rules.do).toEqual([
      { strike: "left-horn", samePenalty: true },
      { strike: "right-horn", samePenalty: true },
    ]);
  });

  test("an aura that also works on entering is partial", () => {
    const words = "10 feet. Any foe that enters or starts its turn there takes 3d6 acid damage.";
    expect(read("passive", words)).toMatchObject({ kind: "partial", rules: { when: "turn-starts" } });
  });

  test("what stays text still recharges", () => {
    const { rules, kind } = read(1, "The lurker turns invisible. It can't use Knack again for 1d4 rounds.");
    expect([kind, rules]).toEqual(["text", { actions: 1, recharge: "1d4" }]);
  });

  test("a save that is not called basic does not halve", () => {
    const { rules } = read(1, "Each adjacent creature takes 3d6 acid damage (DC 19 Reflex save).");
    expect(rules.partial).toBe(true);
    expect(rules.do).toEqual([
      { save: "reflex", dc: 19, onFailure: [{ damage: "3d6 acid" }], onSuccess: [{ note: expect.any(String) }] },
    ]);
  });
});

test.each([
  [
    "reaction",
    "Trigger: The lurker is targeted with an attack\nEffect: The lurker sinks, gaining a +3 circumstance bonus to AC against that attack.",
    { when: "attacked", grants: [{ to: "defence", by: 3, kind: "circumstance" }] },
  ],
  [
    "reaction",
    "Trigger: The lurker would take fire damage\nEffect: The lurker gains resistance 6 to that damage.",
    { when: "damaged", if: [{ tag: "fire" }], do: [{ reduce: 6 }] },
  ],
  [
    "reaction",
    "Trigger: A foe begins its turn adjacent to the lurker\nEffect: The lurker makes a tail Strike against it.",
    { when: "turn-starts", range: 1, who: "enemies", do: [lash] },
  ],
  [
    "free",
    "Trigger: The lurker hits a Small or smaller foe with its mandibles\nEffect: The target takes 2d4 cold damage.",
    { actions: 0, if: [{ justHit: "mandibles" }, { sizeAtMost: 1 }], do: [{ damage: "2d4 cold" }] },
  ],
  [
    "passive",
    "When the lurker is destroyed, it pops, dealing 3d6 acid damage in a 10-foot emanation (DC 19 basic Reflex save).",
    { when: "goes-down", free: true, area: "around 2", do: [reflex] },
  ],
  [
    "passive",
    "15 feet. An enemy that ends its turn in the aura takes 3d6 acid damage (DC 19 basic Reflex save).",
    { when: "turn-ends", free: true, range: 3, who: "enemies", do: [reflex] },
  ],
  [
    "passive",
    "The lurker deals an extra 2d4 precision damage to prone creatures.",
    { passive: true, grants: [{ to: "damage", extra: "2d4 precision", if: [{ targetHas: "prone" }] }] },
  ],
])("a %s is automatic: %s", (cost, words, rules) => {
  expect(read(cost, words)).toMatchObject({ kind: "automatic", rules });
});

test.each([
  [{ predicate: ["item:trait:fear"] }, [{ to: "will", by: 2, kind: "status", if: [{ tag: "fear" }] }]],
  [{ predicate: ["under-the-moon"] }, undefined],
  [{ critical: true }, undefined],
  [{ selector: "stealth" }, undefined],
])("a modifier with %o grants %o", (more, grants) => {
  const rules = [{ key: "FlatModifier", selector: "will", type: "status", value: 2, ...more }];
  expect(read("passive", "", { rules }).rules.grants).toEqual(grants);
});

test.each([
  ["Fast Healing 4", "automatic"],
  ["Fast Healing 4 (In Mud)", "text"],
  ["Regeneration 4 (Deactivated by Cold Iron)", "automatic"],
  ["Regeneration 4 (Deactivated by Holy)", "partial"],
  ["Regeneration 4 (Deactivated by Song)", "partial"],
])("%s, known by its name alone, is %s", (name, kind) => {
  expect(read("passive", "", {}, name).kind).toBe(kind);
});

test("any jumble of stock phrases gives a valid ability, and none is whole with a strange rule in it", () => {
  const sentences = fc.constantFrom(
    "Each creature within 10 feet takes 3d6 acid damage (DC 19 basic Reflex save).",
    "The lurker sprays a 15-foot cone.",
    "Each creature in the area must attempt a DC 18 Will save.",
    "On a failure, it is stunned for 1d4 rounds.",
    "The lurker Strides and makes a Strike.",
    "If the Strike hits, the target is pushed 5 feet.",
    "It can't use Knack again for 2 rounds.",
    "\nFailure: It takes double damage and is clumsy 2.\n",
    "\nTrigger: The lurker takes damage\n",
    "\nSaving Throw: DC 12 Fortitude\nStage 1: 1d4 poison damage (1 round)\n",
  );
  const strange = "\nIt must count 7 crows.\n";
  const costs = fc.constantFrom(1, "reaction", "free", "passive");
  fc.assert(
    fc.property(costs, fc.array(sentences, { maxLength: 4 }), fc.nat(4), (cost, told, at) => {
      expect(abilitySchema.safeParse(read(cost, told.join(" ")).abilities[0]).error).toBeUndefined();
      expect(read(cost, told.toSpliced(at, 0, strange).join(" ")).kind).not.toBe("automatic");
    }),
    { seed: 1, numRuns: 120 },
  );
});
