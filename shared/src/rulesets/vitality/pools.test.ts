import { expect, test } from "vitest";
import { Fight } from "../../testing/fight.ts";
import { vitality } from "./index.ts";

const hit = (profile) => ({ type: "damage", target: "b", profile });
const heal = (amount, more) => ({ type: "heal", target: "b", amount, ...more });
const rest = (length) => ({ type: "rest", length, rolls: { damage: [4] } });
const set = (fields) => ({ type: "set", target: "b", ...fields });
const start = { type: "start", order: ["b"] };
const knockOut = [hit("10 fire"), hit("1 fire | nonlethal")];
const bane = hit("4 slashing | iron");

test.each([
  ["Wounds take what Vitality cannot", {}, [hit("14 fire")], "0/5 up"],
  ["half its Wounds is wounded", {}, [hit("15 fire")], "0/4 up wounded"],
  ["no Wounds is dying, never dead", {}, [hit("99 fire"), hit("99 fire")], "0/0 down wounded dying"],
  ["healing does not spill over", {}, [hit("99 fire"), heal(99)], "10/0 down wounded dying"],
  ["a Wound healed gets it up", {}, [hit("99 fire"), heal(1, { pool: "wounds" })], "0/1 up wounded"],
  ["nonlethal damage stops at Vitality", {}, [hit("99 fire | nonlethal")], "0/9 up"],
  ["nonlethal damage with no Vitality left knocks out", {}, knockOut, "0/9 down unconscious"],
  ["unless it is all resisted", { resistances: ["cold 5"] }, [hit("10 fire"), hit("5 cold | nonlethal")], "0/9 up"],
  ["healing wakes", {}, [...knockOut, heal(1)], "1/9 up"],
  [
    "so does the GM",
    {},
    [...knockOut, { type: "condition", target: "b", name: "unconscious", remove: true }],
    "0/9 up",
  ],
  ["death is the GM's call", {}, [hit("99 fire"), set({ status: "dead" })], "0/0 dead wounded"],
  ["a correction settles the conditions", {}, [hit("99 fire"), set({ pools: { wounds: 9 } })], "0/9 up"],
  ["a short rest gives 1d8 + con", { con: 2 }, [hit("12 fire"), rest("short")], "6/7 up"],
  ["and never hurts", { con: -5 }, [hit("3 fire"), rest("short")], "7/9 up"],
  ["a long rest gives all Vitality and a Wound", {}, [hit("12 fire + 1 bleed"), rest("long")], "10/8 up"],
  ["but no Wound to a vampire", { traits: ["vampire"] }, [hit("12 fire"), rest("long")], "10/7 up"],
  [
    "a ghost resists only the mundane",
    { traits: ["ghost"] },
    [hit("9 slashing"), hit("3 slashing | magical")],
    "7/9 up",
  ],
  [
    "magic neither heals the baned nor stops their bleeding",
    { traits: ["fey"] },
    [bane, hit("1 bleed"), heal(3, { magical: true })],
    "6/9 up baned persistent-bleed",
  ],
  ["a long rest ends baned", { traits: ["fey"] }, [bane, rest("long")], "10/9 up"],
  ["regeneration comes before ticks", { regeneration: 5 }, [hit("1 fire + 3 bleed"), start], "7/9 up persistent-bleed"],
  ["the baned do not regenerate", { regeneration: 5, traits: ["fey"] }, [bane, start], "6/9 up baned"],
  ["nor do the downed", { regeneration: 5 }, [...knockOut, start], "0/9 down unconscious"],
])("%s", (_rule, sheet, commands, expected) => {
  const fight = new Fight(vitality);
  fight.add("b", [0, 0], { vitality: 10, wounds: 9, ...sheet });
  for (const command of commands) fight.play(command);
  const pools = Object.values(fight.pools("b")).join("/");
  expect([pools, fight.combatant("b").status, ...Object.keys(fight.conditions("b"))].join(" ")).toBe(expected);
});
