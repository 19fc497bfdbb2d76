// A fifth game, served beside the four: a d6 of 3 or more hits, and damage comes off one pool.
import {
  coreSettingsSchema,
  diceOf,
  formatDice,
  parseDice,
  positiveSchema,
  rulesets,
  weaponBaseSchema,
  z,
} from "affray/rules";
import { startServer } from "affray/server";

const brawl = {
  id: "brawl",
  name: "Brawl",
  blurb: "Fists, chairs and one pool of Grit.",
  sheetSchema: z.strictObject({ grit: positiveSchema.meta({ title: "Grit" }) }),
  weaponSchema: weaponBaseSchema,
  settingsSchema: coreSettingsSchema,
  pools: [{ id: "grit", label: "Grit" }],
  typical: { sheet: { grit: 10 }, weapon: { name: "Fist", profile: "1d4" } },

  poolsOf: ({ grit }) => ({ grit: { value: grit, max: grit } }),
  parseProfile: parseDice,
  explainProfile: (dice) => `${formatDice(dice)} off Grit`,
  rangeOf: () => 1,
  initiativeOf: () => diceOf(1, 6),
  allowanceOf: () => ({ actions: 1, speed: 5, movingTakesActions: false }),

  rollAttack(passage) {
    const die = passage.die("attack", 6);
    const outcome = die.face >= 3 ? "hit" : "miss";
    passage.test({ label: "Swing", dice: [die], needs: 3, numbersOf: null, outcome });
    return outcome;
  },
  strike(play, { target, profile, result, cause }) {
    if (!target || result === "miss") return;
    const passage = play.passage(target, cause);
    const { total } = passage.roll("Damage", profile);
    passage.deal(total);
    passage.changePool("grit", -total);
    brawl.settle(passage);
  },
  heal(passage, { amount }) {
    passage.changePool("grit", amount);
    brawl.settle(passage);
  },
  rest: (passage) => brawl.heal(passage, { amount: passage.subject.sheet.grit }),
  settle: (passage) => passage.setStatus(passage.subject.pools.grit.value > 0 ? "up" : "down"),
};

const server = await startServer({ rulesets: [...rulesets, brawl] });
console.log(`Affray with Brawl is ready: ${server.url}`);
