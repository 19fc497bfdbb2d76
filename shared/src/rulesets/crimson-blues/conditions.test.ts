import { expect, test } from "vitest";
import { turnOf } from "../../preview/rehearsal.ts";
import { attackOf } from "../../testing/fight.ts";
import { Skirmish } from "../../testing/skirmish.ts";

function suffering(names, settings) {
  const fight = new Skirmish(settings).squad("a", "b");
  for (const name of names) fight.play({ type: "condition", target: "a", name });
  return fight;
}

test.each(
  Object.entries({
    LUZ: "illuminated",
    SBL: "severe-bleeding",
    EMP: "electrified",
    BLD: "bleeding",
    STN: "stunned",
    PSN: "poisoned",
    BRN: "burning",
    ION: "ionised",
    CRS: "cursed",
  }),
)("%s inflicts %s", (code, condition) => {
  const fight = suffering([], { durations: { MD: 5 } });
  fight.damage("a", `NDM | ${code}+`);
  expect(fight.combatant("a").conditions).toMatchObject({ [condition]: { stacks: 1, rounds: 5 } });
});

test.each([
  { has: ["bleeding", "bleeding", "severe-bleeding"], loses: 5, mov: 5 },
  { has: ["burning", "burning"], loses: 4, mov: 5 },
  { has: ["crippled"], loses: 0, mov: 2 },
  { has: ["crippled", "crippled"], loses: 0, mov: 1 },
  { has: ["electrified"], loses: 0, mov: 0 },
  { has: ["stunned"], loses: 0, mov: 5, code: "cannot-act" },
  { has: ["headshot"], loses: 0, mov: 5, code: "cannot-act" },
])("with $has it loses $loses HP, has MOV $mov, and an attack gives $code", ({ has, loses, mov, code }) => {
  const fight = suffering(has);
  fight.play({ type: "edit", target: "a", sheet: { hp: 50, chp: 10, arm: 9, traits: ["plant"] } });
  fight.play({ type: "start", order: ["a", "b"], rolls: { damage: [4, 6, 6] } });
  expect([50 - fight.hp("a"), turnOf(fight.knowledge(), "a").speed]).toEqual([loses, mov]);
  expect(fight.refusal(attackOf("a", "b"))).toBe(code);
  expect(fight.turns(1)).toEqual(["1 b"]);
});

test("each instance of bleeding runs on its own clock", () => {
  const fight = suffering([]);
  fight.start("b", "a");
  fight.damage("a", "NDM | BLD | BLD++");
  fight.turns(8);
  expect([fight.hp("a"), fight.conditions("a")]).toEqual([46, {}]);
});

test.each([
  { turn: "a", order: ["a", "b"] },
  { turn: "b", order: ["b", "a"] },
])("Short bleeding caught in $turn's turn ticks exactly once", ({ order }) => {
  const fight = suffering([]);
  fight.start(...order);
  fight.damage("a", "NDM | SBL");
  fight.turns(4);
  expect(fight.hp("a")).toBe(47);
});

test("the downed still bleed, and are up once both pools are above 0", () => {
  const fight = suffering(["bleeding"]);
  fight.damage("a", "10 CR-DMG", { save: [2] });
  fight.start("a");
  expect(fight.hp("a")).toBe(49);
  fight.play({ type: "heal", target: "a", amount: 5 });
  expect(fight.refusal({ type: "move", actor: "a", to: [1, 0] })).toBe("cannot-act");
  fight.play({ type: "heal", target: "a", amount: 1, pool: "chp" });
  expect(fight.combatant("a").status).toBe("up");
});

test("ionised halves healing, rounding down", () => {
  const fight = suffering(["ionised"]);
  fight.damage("a", "20 DR-DMG");
  fight.play({ type: "heal", target: "a", amount: 7 });
  expect(fight.hp("a")).toBe(33);
});

test.each([
  { length: "short", pools: { hp: 0, chp: 10 }, conditions: { headshot: 1, prone: 1 }, status: "down" },
  { length: "long", pools: { hp: 50, chp: 10 }, conditions: { prone: 1 }, status: "up" },
])("a $length rest leaves $pools and $conditions", ({ length, pools, conditions, status }) => {
  const fight = suffering(["headshot", "prone"]);
  fight.damage("a", "99 DR-DMG");
  fight.play({ type: "rest", length });
  expect([fight.pools("a"), fight.conditions("a"), fight.combatant("a").status]).toEqual([pools, conditions, status]);
});

test("the GM's own conditions take effect", () => {
  const fight = suffering(["Frost Bite"], { conditions: [{ id: "Frost Bite", label: "Frost Bite", tick: "2" }] });
  fight.start("a");
  expect([fight.hp("a"), fight.conditions("a")]).toEqual([48, { "frost-bite": 1 }]);
});
