import { expect, test } from "vitest";
import { limits } from "./limits.ts";
import { wawn } from "./rulesets/wawn/index.ts";
import { Fight } from "./testing/fight.ts";
import { Skirmish } from "./testing/skirmish.ts";

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const batch = (count, make) => ({ type: "batch", commands: many(count, make) });
const recruit = (index) => ({
  type: "add",
  name: "R",
  at: [index % 25, 5 + Math.floor(index / 25)],
  sheet: { hp: 9, chp: 9 },
});
const row = (length) => ({ from: [0, 20], to: [Math.min(300, length), 20] });
const smoke = () => ({ type: "damage", at: [30, 5], profile: "NDM | SMK" });
const bleed = () => ({ type: "condition", target: "a", name: "bleeding" });
const damage = (profile) => ({ type: "damage", target: "a", profile });

test.each([
  { limit: "combatants", of: (count) => batch(count - 1, recruit) },
  { limit: "clouds", of: (count) => batch(count, smoke) },
  { limit: "conditions", of: (count) => batch(count, bleed) },
  { limit: "scenes", of: (count) => batch(count - 1, () => ({ type: "addScene", name: "S" })) },
  { limit: "batchCommands", of: (count) => batch(count, () => ({ type: "rest", length: "short" })) },
  { limit: "walls", of: (count) => ({ type: "editScene", walls: many(count, (x) => ({ from: [x, 1], to: [x, 2] })) }) },
  {
    limit: "foggedWallSquares",
    of: (squares) => ({
      type: "batch",
      commands: [
        { type: "editScene", width: 300, walls: many(Math.ceil(squares / 300), (index) => row(squares - 300 * index)) },
        {
          type: "fog",
          covered: true,
          boxes: [
            [
              [9, 9],
              [9, 9],
            ],
          ],
        },
      ],
    }),
  },
  { limit: "boardSide", of: (width) => ({ type: "editScene", width }) },
  {
    limit: "pathSquares",
    of: (count) => ({ type: "move", actor: "a", path: many(count, (step) => [1 - (step % 2), 0]) }),
  },
  { limit: "dice", of: (count) => damage(`100d6 DMG | AOE-CR/SD (${count - 100}d6 DMG)`) },
  { limit: "dieSides", of: (sides) => damage(`1d${sides} DMG`) },
  { limit: "profileLength", of: (length) => damage("1 DMG".padEnd(length)) },
  { limit: "nameLength", of: (length) => ({ type: "edit", target: "a", name: "x".repeat(length) }) },
  { limit: "chatLength", of: (length) => ({ type: "chat", text: "x".repeat(length) }) },
])("$limit: the limit is allowed, and one more is refused by name", ({ limit, of }) => {
  const fight = new Skirmish().squad("a");
  const { error } = fight.send(of(limits[limit] + 1));
  expect(error.code).toBe("too-large");
  expect(error.message.replaceAll(",", "")).toContain(String(limits[limit]));
  expect(fight.refusal(of(limits[limit]))).toBeUndefined();
});

test.each(["1 EXP-DMG | SH.EXP", "NDM | AOE-LR/SD (1 DMG)", "NDM | ST.EXP | STN"])(
  "one command resolves at most 5,000 hits of %s",
  (profile) => {
    const fight = new Skirmish();
    fight.play(batch(400, recruit));
    const { error } = fight.send(batch(13, () => ({ type: "damage", at: [12, 12], profile })));
    expect(error).toMatchObject({ code: "too-large", message: expect.stringContaining("5,000 hits") });
  },
);

test("a sheet's defences are counted over all its lists, and one too many is refused by name", () => {
  const fight = new Fight(wawn);
  const resistances = many(limits.defences, () => "fire 1");
  const add = (more) => ({ type: "add", name: "R", at: [0, 0], sheet: { health: 9, resistances, ...more } });
  const { error } = fight.send(add({ immunities: ["cold"] }));
  expect(error).toMatchObject({ code: "too-large", message: expect.stringContaining("100 defences") });
  expect(fight.refusal(add())).toBeUndefined();
});
