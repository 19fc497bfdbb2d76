// A d20 game with damage types of its own, and a shield that takes each hit before Grit does.
// Play it with: affray serve --game star-grit.mjs
import {
  byDegrees,
  d20Ruleset,
  d20SettingsSchema,
  d20WeaponSchema,
  positiveSchema,
  rollSingleAttack,
  sheetFields,
  z,
} from "affray/rules";

const lexicon = {
  types: ["kinetic", "laser", "plasma"],
  groups: { physical: ["kinetic"], energy: ["laser", "plasma"] },
  colours: { laser: "#ff3366", plasma: "#33ccff" },
  tags: [],
  weakness: "weakness",
};

function settle(passage) {
  const { pools, status } = passage.subject;
  if (status !== "dead") passage.setStatus(pools.grit.value > 0 ? "up" : "down");
}

const rules = {
  lexicon,
  borrowsRules: true,
  critical: (parts) => parts.map((part) => ({ ...part, factor: 2 })),
  land(passage, { total }) {
    const stopped = Math.min(total, passage.subject.pools.shield.value);
    passage.changePool("shield", -stopped);
    passage.changePool("grit", stopped - total);
    settle(passage);
  },
};

export const starGrit = {
  ...d20Ruleset(rules),
  id: "star-grit",
  name: "Star Grit",
  blurb: "Shields first, and then it hurts.",
  sheetSchema: z.strictObject({
    grit: positiveSchema.meta({ title: "Grit" }),
    shield: positiveSchema.default(5).meta({ title: "Shield" }),
    ...sheetFields({}),
  }),
  weaponSchema: d20WeaponSchema,
  settingsSchema: d20SettingsSchema(lexicon, { actionsPerTurn: 2, attackPenaltySteps: 1, nonlethalPenalty: 2 }),
  pools: [
    { id: "grit", label: "Grit" },
    { id: "shield", label: "Shield" },
  ],
  typical: { sheet: { grit: 12, ac: 13 }, weapon: { name: "Blaster", profile: "2d6 laser", bonus: 5, range: 10 } },
  poolsOf: ({ grit, shield }) => ({ grit: { value: grit, max: grit }, shield: { value: shield, max: shield } }),
  vigourOf: ({ grit }) => grit.value / grit.max,

  rollAttack: (passage, attack) => rollSingleAttack(rules, passage, attack, byDegrees(10)),
  heal(passage, { amount }) {
    passage.write({ kind: "healed", amount });
    passage.changePool("grit", amount);
    settle(passage);
  },
  rest(passage, length) {
    passage.changePool("shield", passage.subject.sheet.shield);
    if (length === "long") passage.changePool("grit", passage.subject.sheet.grit);
    settle(passage);
  },
  settle,
};
