import { expect, test } from "vitest";
import { Skirmish } from "../testing/skirmish.ts";

const mark = (rounds) => ({ type: "condition", target: "c", name: "Prone", rounds });

/** The turn at whose start c's marker ends. */
function endOfMark(fight) {
  for (let count = 0; count < 20; count++) {
    const [turn] = fight.turns(1);
    if (!fight.conditions("c").prone) return turn;
  }
}

test.each([
  { rounds: 1, ends: "2 b" },
  { rounds: 3, ends: "4 b" },
  { rounds: 1, after: { type: "set", target: "b", status: "dead" }, ends: "2 c" },
  { rounds: 2, after: { type: "remove", target: "b" }, ends: "3 c" },
  { rounds: 1, after: { type: "reorder", target: "b", before: null }, ends: "2 c" },
  { rounds: 1, after: { type: "delay", actor: "b", after: "c" }, ends: "2 c" },
])("$rounds rounds from b's first turn, after $after.type, end at $ends", ({ rounds, after, ends }) => {
  const fight = new Skirmish().squad("a", "b", "c");
  fight.start("a", "b", "c");
  fight.endTurn();
  fight.play(mark(rounds));
  if (after) fight.play(after);
  expect(endOfMark(fight)).toBe(ends);
});

test("what began in free play counts as begun in the first turn", () => {
  const fight = new Skirmish().squad("a", "b", "c");
  fight.play(mark(1));
  fight.start("b", "a", "c");
  expect(fight.combatant("c").conditions.prone.rounds).toBe(1);
  expect(endOfMark(fight)).toBe("2 b");
});

test("finishing keeps what is left of a duration", () => {
  const fight = new Skirmish().squad("a", "c");
  fight.start("a", "c");
  fight.play(mark(3));
  fight.turns(3);
  fight.play({ type: "finish" });
  fight.start("c", "a");
  expect(endOfMark(fight)).toBe("3 c");
});

test.each([
  { first: 3, second: 1, ends: "4 a" },
  { first: 1, second: 1, ends: "2 c" },
  { first: 1, second: undefined, ends: undefined },
  { first: undefined, second: 1, ends: undefined },
])("of $first rounds from a's turn and $second from c's, the later end stays", ({ first, second, ends }) => {
  const fight = new Skirmish().squad("a", "c");
  fight.start("a", "c");
  fight.play(mark(first));
  fight.endTurn();
  fight.play(mark(second));
  expect(endOfMark(fight)).toBe(ends);
});

test("a turn starts with expiry, then ticks, then clouds, each oldest first", () => {
  const fight = new Skirmish().squad("a");
  fight.start("a");
  fight.damage([1, 0], "NDM | AOE-CR/LD (1 DMG)");
  fight.damage([0, 1], "NDM | AOE-CR/LD (1 DMG)");
  fight.damage([1, 1], "NDM | AOE-CR/SD (1 DMG)");
  fight.damage("a", "NDM | SBL++ | BLD++ | STN");
  const { ledger } = fight.endTurn();
  const titles = ["Stunned", "Severe Bleeding", "Bleeding", "Cloud at (1, 0)", "Cloud at (0, 1)"];
  expect(ledger.map(({ title }) => title)).toEqual(titles);
});

test("one that dies as its turn starts is passed over", () => {
  const fight = new Skirmish().squad("a");
  fight.add("truck", [5, 5], { res: 1 });
  fight.start("a", "truck");
  fight.damage("truck", "NDM | BRN+");
  expect(fight.turns(1)).toEqual(["2 a"]);
});
