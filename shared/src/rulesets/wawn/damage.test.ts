import { expect, test } from "vitest";
import { armed, Fight, gm, spectator } from "../../testing/fight.ts";
import { wawn } from "./index.ts";

const hit = (profile) => ({ type: "damage", target: "b", profile });
const heal = (amount, more) => ({ type: "heal", target: "b", amount, ...more });
const condition = (name, remove) => ({ type: "condition", target: "b", name, remove });
const start = { type: "start", order: ["b"] };
const turn = { type: "endTurn", rolls: { check: [1, 1] } };
const reveal = { type: "reveal", target: "b" };
const longRest = { type: "rest", length: "long" };
const wary = { contingencies: [{ below: 8, heal: 5 }] };

function played(sheet, commands) {
  const fight = new Fight(wawn);
  const ann = fight.seat("Ann");
  fight.add("b", [0, 0], { health: 20, deathAt: 5, ...sheet }, { controller: ann.seat });
  for (const command of commands) fight.play(command);
  /** "15/20 10/10 up": Health, Psyche, status and conditions. */
  function summary(member) {
    const { pools, status, conditions } = fight.combatant("b", member);
    return [
      ...Object.values(pools).map(({ value, max }) => `${value}/${max}`),
      status,
      ...Object.keys(conditions),
    ].join(" ");
  }
  return { truth: summary(gm), seen: summary(ann) };
}

test.each([
  ["each pool takes its own types", {}, [hit("3 force + 4 mental + 2")], "15/20 6/10 up"],
  ["force is not physical", { resistances: ["physical 3"] }, [hit("4 force + 4 slashing + 4")], "11/20 10/10 up"],
  ["a weakness with no number adds half", { weaknesses: ["fire", "fire 2"] }, [hit("7 fire")], "10/20 10/10 up"],
  [
    "one to a material adds half of the first type",
    { weaknesses: ["silver"] },
    [hit("4 slashing + 4 piercing | silver")],
    "10/20 10/10 up",
  ],
  ["Non-Affinity is a weakness too", { weaknesses: ["non-affinity 2"] }, [hit("1 fire, 3")], "14/20 10/10 up"],
  ["0 is down but not dying", {}, [hit("10 psychic"), start], "20/20 0/10 down"],
  ["the dying lose 1 a turn", {}, [hit("21 fire + 12 psychic"), start], "-2/20 -3/10 down dying"],
  ["until they die", {}, [hit("23 fire"), start, turn], "-5/20 10/10 dead"],
  ["any healing steadies", {}, [hit("23 fire"), heal(1), start], "-2/20 10/10 down"],
  ["so can the GM", {}, [hit("23 fire"), condition("dying", true), hit("1 psychic"), start], "-3/20 9/10 down"],
  ["until the pool falls again", {}, [hit("23 fire"), heal(1), hit("1 fire")], "-3/20 10/10 down dying"],
  ["getting up takes both pools", {}, [hit("20 fire + 10 psychic"), heal(4)], "4/20 0/10 down"],
  ["cruel takes its share of each pool", {}, [hit("3 fire + 4 cold + 5 psychic | 50% cruel")], "13/17 5/8 up"],
  ["max stays at 1", {}, [hit("22 fire | cruel")], "-2/1 10/10 down dying"],
  ["cruel follows a floor", {}, [hit("10 fire"), hit("50 fire | polite, nonlethal, cruel")], "1/11 10/10 up"],
  [
    "restoration gives max back",
    {},
    [hit("9 fire + 2 psychic | cruel"), heal(4, { restoration: true })],
    "15/20 8/10 up",
  ],
  ["a short rest does nothing", {}, [hit("9 fire | cruel"), { type: "rest", length: "short" }], "11/11 10/10 up"],
  [
    "true damage allows no save and keeps its precision",
    { immunities: ["precision"], saves: { will: 99 } },
    [hit("4 psychic + 2 precision | true, burst 1, will 5")],
    "20/20 4/10 up",
  ],
  [
    "damage that is all resisted wakes nobody",
    { resistances: ["9/-"] },
    [condition("asleep"), hit("3")],
    "20/20 10/10 up asleep",
  ],
  ["a contingency fires once", wary, [hit("12 fire"), hit("1 fire"), hit("9 fire")], "3/20 10/10 up"],
  ["and again after a long rest", wary, [hit("13 fire"), longRest, hit("22 fire")], "3/20 10/10 up"],
  ["but not for the dead", wary, [hit("25 fire")], "-5/20 10/10 dead"],
])("%s", (_rule, sheet, commands, expected) => {
  expect(played(sheet, commands)).toEqual({ truth: expected, seen: expected });
});

const unhurt = "20/20 10/10 up";

test.each([
  ["0 brings no decay", {}, [hit("20 | silent"), start], "0/20 10/10 up", unhurt],
  ["Psyche below 0 is Depraved", {}, [hit("11 psychic | silent"), start], "20/20 -2/10 up depraved", unhurt],
  ["decay ends at 0", {}, [hit("22 | silent"), heal(2)], "0/20 10/10 up", unhurt],
  ["the GM's Decayed is secret too", {}, [condition("decayed")], `${unhurt} decayed`, unhurt],
  ["it respects a floor", {}, [hit("99 | silent, nonlethal, cruel")], "0/1 10/10 up", unhurt],
  ["a shared sheet resists it", { resistances: ["all 3"] }, [hit("5 | silent")], "18/20 10/10 up", unhurt],
  ["known damage is mended first", {}, [hit("8 | silent"), hit("5"), heal(3)], "10/20 10/10 up", "18/20 10/10 up"],
  ["then silent damage", {}, [hit("8 | silent"), hit("5"), heal(7)], "14/20 10/10 up", unhurt],
  ["polite damage hides it", {}, [hit("22 | silent"), hit("6 | polite")], "-2/20 10/10 up decayed", "14/20 10/10 up"],
  ["so does damage to the other pool", {}, [hit("20 | silent"), hit("1 psychic")], "0/20 9/10 up", "20/20 9/10 up"],
  [
    "it cannot keep anyone down",
    {},
    [hit("20"), hit("4 | silent"), heal(2)],
    "-2/20 10/10 up decayed",
    "2/20 10/10 up",
  ],
  [
    "persistent damage is kept apart from the known",
    {},
    [hit("5 persistent fire | silent"), hit("1 persistent fire"), start, condition("persistent-fire", true), turn],
    "9/20 10/10 up persistent-fire",
    "19/20 10/10 up",
  ],
])("silent damage: %s", (_rule, sheet, commands, truth, seen) => {
  expect(played(sheet, commands)).toEqual({ truth, seen });
});

test.each([
  ["a known blow that downs", {}, [hit("3 psychic, 19 | silent"), hit("2")], "-1/20 7/10 down dying"],
  ["a nonlethal one too", {}, [hit("22 | silent"), hit("1 | nonlethal")], "-2/20 10/10 down dying"],
  ["going down in the other pool", {}, [hit("22 | silent"), hit("10 psychic")], "-2/20 0/10 down dying"],
  ["death", {}, [hit("25 | silent")], "-5/20 10/10 dead"],
  ["the GM's word", {}, [hit("6 | silent, cruel"), { type: "set", target: "b", status: "dead" }], "14/14 10/10 dead"],
  ["reveal, which downs", {}, [hit("22 | silent"), reveal], "-2/20 10/10 down dying"],
  [
    "reveal, of persistent damage",
    {},
    [hit("1 bleed"), hit("3 bleed | silent"), reveal, start],
    "17/20 10/10 up persistent-bleed",
  ],
])("silent damage is made known by %s", (_rule, sheet, commands, expected) => {
  expect(played(sheet, commands)).toEqual({ truth: expected, seen: expected });
});

test("a dealer's player sees the silent hit, but neither the true pools nor the decay", () => {
  const fight = new Fight(wawn);
  const [ann, bob] = [fight.seat("Ann"), fight.seat("Bob")];
  fight.add("a", [0, 0], { health: 9 }, { controller: bob.seat, ...armed("12 cold | silent, true") });
  fight.add("b", [1, 0], { health: 9 }, { controller: ann.seat });
  const before = [ann, spectator].map((member) => fight.everything(member));
  expect(fight.play({ type: "attack", actor: "a", weapon: "w", target: "b" }, bob).text).toBe("a hits b for 12.");
  expect([ann, spectator].map((member) => fight.everything(member))).toEqual(before);
  expect(fight.pools("b", bob).health).toBe(9);
  expect(fight.everything(bob)).not.toMatch(/decayed/i);
  expect(fight.combatant("b").pools.health).toEqual({ value: -3, max: 9, apparent: { value: 9, max: 9 } });
});

test("a contingency with a note fires in the open and prompts only the GM", () => {
  const fight = new Fight(wawn);
  fight.add("b", [0, 0], { health: 9, contingencies: [{ below: 9, note: "It teleports home." }] });
  expect(fight.damage("b", "1").text).toContain("For the GM: It teleports home.");
  expect(fight.log(spectator).at(-1).text).toBe("b is hit for 1. b's contingency fires.");
  expect(fight.everything(spectator)).not.toContain("teleports");
});
