import { expect, test } from "vitest";
import { previewStrike } from "../preview/rehearsal.ts";
import { vitality } from "../rulesets/vitality/index.ts";
import { armed, attackOf, Fight } from "../testing/fight.ts";
import { Skirmish } from "../testing/skirmish.ts";

const smoke = { type: "damage", at: [3, 0], profile: "NDM | SMK" };
const wall = { type: "wall", from: [3, 0], to: [3, 9] };
const flare = { type: "damage", target: "b", profile: "NDM | LUZ" };

test.each([
  { name: "a creature behind a wall", first: [wall], aim: "b", code: "no-line-of-sight" },
  { name: "a square behind a wall", first: [wall], aim: [6, 0], code: "no-line-of-sight" },
  { name: "a creature behind a window", first: [{ ...wall, window: true }], aim: "b" },
  { name: "a creature behind smoke", first: [smoke], aim: "b", code: "no-line-of-sight" },
  { name: "a square behind smoke", first: [smoke], aim: [6, 0] },
  { name: "a lit creature behind smoke", first: [smoke, flare], aim: "b" },
  { name: "a lit creature behind a wall", first: [wall, flare], aim: "b", code: "no-line-of-sight" },
  { name: "a square out of range behind a wall", first: [wall], aim: [7, 0], code: "out-of-range" },
  { name: "a square off the board", first: [], aim: [-1, 0], code: "blocked" },
])("aiming at $name gives $code", ({ first, aim, code }) => {
  const fight = new Skirmish();
  fight.soldier("a", [0, 0], armed("NDM | AOE-PBR/SD (1 DMG)", { range: 6 }));
  fight.soldier("b", [6, 0]);
  for (const command of first) fight.play(command);
  expect(fight.refusal(attackOf("a", aim))).toBe(code);
});

test("range is measured between the nearest squares of large creatures", () => {
  const fight = new Skirmish();
  fight.soldier("a", [0, 0], { size: 3 });
  fight.soldier("in", [12, 0], { size: 2 });
  fight.soldier("out", [0, 13], { size: 2 });
  expect(["in", "out"].map((target) => fight.refusal(attackOf("a", target)))).toEqual([undefined, "out-of-range"]);
});

test("force waives turn, actions, range, sight and being down, and is marked", () => {
  const fight = new Skirmish().squad("a");
  fight.soldier("b", [30, 0]);
  fight.play(wall);
  fight.play({ type: "set", target: "a", status: "down" });
  fight.start("b", "a");
  fight.attack("a", "b", {}, { force: true });
  fight.attack("a", "b", {}, { force: true });
  expect(fight.hp("b")).toBe(40);
  expect(fight.log(fight.ann).at(-1).forced).toBe(true);
});

test("a forced act on one's own turn still spends", () => {
  const fight = new Skirmish().duel();
  fight.start("a", "b");
  fight.attack("a", "b", {}, { force: true });
  expect(fight.refusal(attackOf("a", "b"))).toBe("no-actions");
});

test.each([
  { name: "a large attacker's line", command: attackOf("drake", [18, 11]), caught: ["east"] },
  {
    name: "the GM's line at a large target",
    command: { type: "damage", target: "drake", from: [16, 11], profile: "5 fire | line 6" },
    caught: ["drake", "east"],
  },
  {
    name: "a large attacker's lingering cone",
    command: attackOf("drake", "east", { weapon: "gas" }),
    caught: ["east", "north-east"],
  },
])("$name runs from nearest square to nearest square, as its preview shows", ({ command, caught }) => {
  const fight = new Fight(vitality);
  const gas = { id: "gas", name: "Gas", profile: "5 poison | cone 3, lingers 2" };
  fight.add(
    "drake",
    [10, 10],
    { vitality: 40, wounds: 10 },
    { size: 3, weapons: [...armed("5 fire | line 6").weapons, gas] },
  );
  fight.add("east", [13, 11], { vitality: 40, wounds: 10 });
  fight.add("north-east", [13, 10], { vitality: 40, wounds: 10 });
  expect(previewStrike(fight.knowledge(), command).caught.map(({ id }) => id)).toEqual(caught);
  fight.play(command);
  const { combatants } = fight.view();
  expect(Object.keys(combatants).filter((id) => combatants[id].band !== "unhurt")).toEqual(caught);
});
