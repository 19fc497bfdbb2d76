import { expect, test } from "vitest";
import { armed, attackOf, gm, spectator } from "../testing/fight.ts";
import { Skirmish } from "../testing/skirmish.ts";

const sheet = { hp: 5, chp: 1 };
const add = { type: "add", name: "New", at: [9, 9], sheet };
const nonsense = armed("sharp");

test.each([
  { fits: "too-large and invalid", command: { ...add, name: "x".repeat(81), at: "here" } },
  { fits: "too-large and not-found", command: { type: "damage", target: "nobody", profile: "201d6 DMG" } },
  { fits: "invalid and not-found", command: { type: "condition", target: "nobody", name: "sleepy" } },
  { fits: "invalid and forbidden", command: { type: "remove" }, as: "ann" },
  { fits: "invalid and not-your-turn", command: attackOf("b", [1, 1]) },
  { fits: "not-found and bad-profile", command: { type: "damage", target: "nobody", profile: "sharp" } },
  { fits: "not-found and bad-profile", command: { ...add, ...nonsense, controller: "nobody" } },
  { fits: "not-found and not-your-turn", command: attackOf("b", "a", { weapon: "none" }) },
  { fits: "forbidden and not-your-turn", command: attackOf("b", "a"), as: "ann" },
  { fits: "bad-profile and blocked", command: { ...add, ...nonsense, at: [0, 0] } },
  { fits: "not-your-turn and cannot-act", command: attackOf("down", "a") },
  { fits: "no-actions and out-of-range", command: attackOf("a", "down") },
  { fits: "no-actions and blocked", command: { type: "move", actor: "a", to: [-9, 0] } },
  { fits: "blocked and conflict", command: { ...add, id: "b", at: [0, 0] } },
  { fits: "forbidden whatever it names", command: { type: "remove", target: "nobody" }, as: "ann" },
  { fits: "forbidden whatever it names", command: attackOf("nobody", "a", { force: true }), as: "ann" },
  { fits: "forbidden whatever it names", command: attackOf("b", "a", { weapon: "none" }), as: "ann" },
  { fits: "forbidden whatever it names", command: { type: "heal", target: "nobody", amount: 0 }, as: "ann" },
  { fits: "forbidden whatever it names", command: { type: "endTurn", actor: "nobody" }, as: "spectator" },
])("$command.type that is $fits gives the first", ({ fits, command, as }) => {
  const fight = new Skirmish().duel();
  fight.soldier("down", [30, 0]);
  fight.play({ type: "set", target: "down", status: "down" });
  fight.start("a", "b", "down");
  fight.attack("a", "b");
  expect(fight.refusal(command, { ann: fight.ann, spectator }[as] ?? gm)).toBe(fits.split(" ")[0]);
});

test.each([
  { command: null, says: 'A command is a JSON object with a "type".' },
  { command: { type: "atack" }, says: 'This game has no command "atack"; the nearest is "attack".' },
  { command: { type: "remove" }, says: '"target" is missing.' },
  { command: { type: "remove", targt: "a" }, says: 'The input has no field "targt"; the nearest is "target".' },
  { command: { ...add, at: [1.5, 2] }, says: '"at.0" must be a whole number.' },
  { command: { ...add, sheet: { ...sheet, arm: -1 } }, says: '"sheet.arm" must be at least 0.' },
  { command: { type: "rest", length: "nap" }, says: '"length" must be one of short, long.' },
])("a malformed command is told: $says", ({ command, says }) => {
  expect(new Skirmish().send(command).error).toEqual({ code: "invalid", message: says });
});

test.each(["__proto__", "constructor", "toString", "0"])("%s is an id like any other", (id) => {
  const fight = new Skirmish({ markers: [id] }).squad("a");
  expect(fight.refusal({ type: id })).toBe("invalid");
  expect(fight.refusal(attackOf("a", id))).toBe("not-found");
  expect(fight.refusal(attackOf("a", "a", { weapon: id }))).toBe("not-found");
  expect(fight.refusal({ type: "heal", target: "a", amount: 1, pool: id })).toBe("invalid");
  fight.soldier(id, [1, 1]);
  fight.wall([9, 9], [9, 10], { id });
  fight.start(id, "a");
  fight.attack(id, id);
  fight.play({ type: "condition", target: id, name: id });
  const { combatants, turn } = JSON.parse(JSON.stringify(fight.view()));
  expect([turn, new Map(Object.entries(combatants)).get(id).pools.hp.value]).toEqual([id, 45]);
  expect(Object.values(fight.conditions(id))).toEqual([1]);
  expect(fight.refusal({ ...add, id })).toBe("conflict");
});
