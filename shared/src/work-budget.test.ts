import { expect, test } from "vitest";
import { crimsonBlues } from "./rulesets/crimson-blues/index.ts";
import { wawn } from "./rulesets/wawn/index.ts";
import { Fight } from "./testing/fight.ts";

const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index));
/** Slivers whose boxes all cover the board, so that no index can tell them apart. */
const thicket = repeat(5_000, (index) => ({ from: [0, 150 + index / 100], to: [150 - index / 100, 300] }));

test.each([
  {
    what: "a wide cloud among thousands of overlapping walls",
    walls: thicket,
    command: { type: "damage", at: [110, 200], profile: "NDM | AOE-LR/LD (SMK)" },
  },
  { what: "a search for a way through them", walls: thicket, command: { type: "move", actor: "a", to: [1, 298] } },
  {
    what: "fog over the largest board, 500 times",
    walls: [],
    command: { type: "batch", commands: repeat(500, () => ({ type: "fog", covered: true })) },
  },
])("$what is refused as too much work, and changes nothing", ({ walls, command }) => {
  const fight = new Fight(crimsonBlues);
  fight.play({ type: "editScene", width: 300, height: 300, walls });
  fight.add("a", [110, 200], { hp: 9, chp: 9 });
  const { state } = fight.checkpoint;
  expect(fight.send(command).error).toEqual({
    code: "too-large",
    message: expect.stringContaining("work of one command"),
  });
  expect(fight.checkpoint.state).toBe(state);
});

const tough = { hp: 999_999, chp: 9 };
const warded = { health: 999_999, resistances: repeat(100, (index) => `all ${index + 1}`) };

test.each([
  { what: "flat amounts", ruleset: crimsonBlues, sheet: tough, profile: `DM.EXP ${"1DR ".repeat(120)}` },
  { what: "modifiers", ruleset: crimsonBlues, sheet: tough, profile: `DM.EXP NDM ${"STN ".repeat(120)}` },
  {
    what: "modifiers on the whole board",
    ruleset: crimsonBlues,
    sheet: tough,
    profile: `ST.EXP NDM ${"STN ".repeat(120)}`,
  },
  { what: "parts", ruleset: wawn, sheet: { health: 999_999 }, profile: `${"1, ".repeat(120)}| burst 30` },
  { what: "defences", ruleset: wawn, sheet: warded, profile: "1 fire + 1 cold | burst 30" },
])("a thousand hits with over a hundred $what each are refused as too much work", ({ ruleset, sheet, profile }) => {
  const fight = new Fight(ruleset);
  for (let index = 0; index < 100; index++) fight.add(`c${index}`, [index % 10, Math.floor(index / 10)], sheet);
  const blast = { type: "damage", at: [5, 5], profile };
  expect(fight.refusal(blast)).toBeUndefined();
  expect(fight.send({ type: "batch", commands: repeat(10, () => blast) }).error?.message).toContain(
    "work of one command",
  );
});

test("a full table's entry grows with what happened, and not with the number of seats", () => {
  function sizeOfBlast(seatCount) {
    const fight = new Fight(crimsonBlues);
    const seats = repeat(seatCount, (index) => fight.seat(`Seat ${index}`).seat);
    for (let index = 0; index < 100; index++) {
      fight.add(
        `c${index}`,
        [index % 10, Math.floor(index / 10)],
        { hp: 99, chp: 9 },
        { controller: seats[index % seatCount] },
      );
    }
    fight.damage([5, 5], "6d6 EXP-DMG | DM.EXP");
    return JSON.stringify(fight.entries.at(-1)).length;
  }
  expect(sizeOfBlast(100)).toBeLessThan(1.2 * sizeOfBlast(2));
});
