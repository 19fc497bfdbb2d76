import { expect, test } from "vitest";
import { abilitySchema } from "../protocol/abilities.ts";
import { describeAbility, describeCondition, describeWeapon } from "./ability-wording.ts";

const names = {
  weapons: [{ id: "w", name: "Axe" }],
  resources: [{ id: "r", name: "Slots" }],
  conditions: [{ id: "c", label: "Afraid" }],
};

test.each([
  [
    { actions: 2, spends: { r: 1 }, range: 20, area: "burst 4", do: [{ save: "reflex", dc: 17, damage: "6d6 fire" }] },
    "2 actions. Spends 1 from Slots. Reaches each creature in a burst of 4 squares, up to 20 squares away. Each makes a DC 17 Reflex save against 6d6 fire.",
  ],
  [
    { who: "enemies", targets: 2, do: [{ save: "will", dc: 9, onFailure: [{ give: "c", value: 2 }, { push: -1 }] }] },
    "1 action. Reaches up to 2 enemies within 1 square. The target makes a DC 9 Will save. On a failure, it gains Afraid 2; it is pulled 1 square.",
  ],
  [
    { when: "damaged", if: [{ selfHas: "shield-raised" }], do: [{ reduce: 5 }] },
    "A reaction, when the user is about to be damaged. Only if the user has Shield raised. The hit deals 5 less.",
  ],
  [
    { move: 4, recharge: "1d4", do: [{ strike: "w", modifier: -2, extra: "1d8 fire", counts: 2 }] },
    "1 action. Recharges in 1d4 rounds. The user may first move 4 squares. Reaches one creature within 1 square. The target is attacked with Axe at −2, adding 1d8 fire, which counts as 2 attacks.",
  ],
  [
    { grants: [{ to: "damage", extra: "1d6 precision", if: [{ not: { targetIs: "undead" } }] }] },
    "Always on. Adds 1d6 precision to weapon damage, if the target is not undead.",
  ],
  [
    { range: 0, do: [{ give: { id: "b", label: "Braced", stopsMoving: true }, until: "turn-end" }, { restore: "r" }] },
    "1 action. The user gains Braced until its next turn ends. The user regains all of its Slots. Braced: Cannot move.",
  ],
  [{ actions: 0, text: "Boo!" }, "Takes no action. Boo!"],
])("%j in words", (ability, words) => {
  expect(describeAbility(abilitySchema.parse({ id: "a", name: "A", ...ability }), names)).toBe(words);
});

test.each([
  [
    { grants: ["attack", "save"].map((to) => ({ to, by: "-value", kind: "status" })), fades: true },
    "Minus its value (status) to attack rolls and saves. Fades by 1 at the end of its turn.",
  ],
  [
    { shakeOff: { save: "fortitude" }, stages: [{ do: [{ damage: "1 poison" }] }, { implies: ["c"] }] },
    "Stage 1: 1 poison. Stage 2: counts as Afraid. At the end of its turn, a Fortitude save moves it a stage down, or up if it fails.",
  ],
  [{}, "No effect of its own."],
  [{ text: "It glows" }, "It glows."],
])("the condition %j in words", (rule, words) => {
  expect(describeCondition({ id: "x", label: "X", ...rule }, names)).toBe(words);
});

test("a weapon says only what it has beyond its profile", () => {
  expect(describeWeapon({}, names)).toBe("");
  expect(describeWeapon({ spends: { r: 2 }, onHit: [{ give: "c" }] }, names)).toBe(
    "Spends 2 from Slots. On a hit, the target gains Afraid.",
  );
});

test("a venom says each thing once", () => {
  const grants = [{ to: "attack", by: -1, if: [{ within: 1 }] }];
  const stages = ["1d4 poison", "2d4 poison"].map((damage) => ({ do: [{ damage }], grants }));
  const dose = { give: { id: "v", label: "Venom", stages }, rounds: 6, adds: true };
  const onHit = [{ save: "fortitude", dc: 9, onFailure: [dose], onCriticalFailure: [{ ...dose, value: 2 }] }];
  expect(describeWeapon({ onHit }, names)).toBe(
    "On a hit, the target makes a DC 9 Fortitude save; on a failure, it gains Venom (cumulative) for 6 rounds; on a critical failure, the same at stage 2. Venom: Stage 1: 1d4 poison; −1 to attack rolls within 1 square. Stage 2: 2d4 poison; the same modifiers.",
  );
});
