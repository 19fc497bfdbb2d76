import { describe, expect, test } from "vitest";
import { oddsOf } from "../preview/odds.ts";
import { previewMove, previewStrike } from "../preview/rehearsal.ts";
import { crimsonBlues } from "../rulesets/crimson-blues/index.ts";
import { rulesets } from "../rulesets/index.ts";
import { attackOf } from "../testing/fight.ts";
import { House } from "../testing/house.ts";

const low = (x, top = 4, bottom = 5) => ({ type: "wall", from: [x, top], to: [x, bottom], low: true });
const ground = (...box) => ({ type: "ground", difficult: true, boxes: [box] });

/** Ann's "a" at (6, 4) and "b" at (16, 4). */
function range(options) {
  const house = new House(options);
  house.hero([6, 4]);
  house.monster("b", [16, 4]);
  return house;
}

const chanceToHit = (house) => oddsOf(house.knowledge(house.ann), attackOf("a", "b")).combatants[0].hit;

test.each(rulesets)("in $name a low wall makes a hit less likely, and the ledger names it", (ruleset) => {
  const house = range({ ruleset });
  const bare = chanceToHit(house);
  house.play(low(16));
  expect(bare - chanceToHit(house)).toBeCloseTo(ruleset === crimsonBlues ? 1 / 6 : 2 / 20, 1);
  house.play(attackOf("a", "b"), house.ann);
  expect(house.ledger(house.ann)).toContain("Cover (a low wall)");
});

test.each([
  { between: "a low wall that touches the target", wall: low(16), cover: "a low wall" },
  { between: "a low wall beside the attacker", wall: low(7) },
  { between: "a low wall behind the target", wall: low(17) },
  { between: "a larger creature", other: { size: 2 }, cover: "other" },
  { between: "a larger wreck", other: { size: 2 }, status: "dead", cover: "other" },
  { between: "a creature of the same size", other: {} },
  { between: "a larger one that is hidden", other: { size: 2, hidden: true } },
])("$between gives the cover $cover", ({ wall, other, status, cover }) => {
  const house = range();
  const bare = chanceToHit(house);
  if (wall) house.play(wall);
  if (other) house.monster("other", [10, 4], other);
  if (status) house.play({ type: "set", target: "other", status });
  expect(previewStrike(house.knowledge(house.ann), attackOf("a", "b")).cover).toBe(cover);
  expect(chanceToHit(house) < bare - 0.05).toBe(cover !== undefined);
  house.play(attackOf("a", "b"), house.ann);
  expect(/Cover \((.*?)\)/.exec(house.ledger())?.[1]).toBe(cover);
});

describe("a move", () => {
  test.each([
    {
      over: "difficult ground",
      command: ground([7, 0], [8, 9]),
      cost: 6,
      says: "Difficult ground costs 2 more squares",
    },
    { over: "a low wall", command: low(8, 0, 10), cost: 5, says: "Crossing low walls costs 1 more square" },
    { over: "a patch that it can go round", command: ground([7, 4], [9, 4]), cost: 5, says: "" },
  ])("of 4 over $over costs $cost, as its preview says", ({ command, cost, says }) => {
    const house = range();
    house.play(command);
    house.start("a");
    expect(previewMove(house.knowledge(house.ann), "a", [10, 4]).cost).toBe(cost);
    house.walk([10, 4]);
    expect(house.combatant("a").spent.squares).toBe(cost);
    expect(/\w[\w ]* costs .* squares?/.exec(house.ledger(house.ann))?.[0] ?? "").toBe(says);
  });

  test("onto ground that the party has not seen is not refused, and goes as far as it can pay", () => {
    const house = new House({ scene: { dark: true } });
    house.hero([6, 4], { sheet: { ...house.ruleset.typical.sheet, speed: 2 } });
    house.play(ground([9, 0], [19, 9]));
    house.start("a");
    expect(house.view(house.ann).scenes.main.difficult).toEqual([]);
    house.walk([12, 4]);
    expect(house.combatant("a")).toMatchObject({ at: [10, 4], spent: { squares: 6 } });
  });

  test("through a cloud that is difficult ground costs more", () => {
    const house = new House();
    const web = { id: "web", name: "Web", range: 9, area: "burst 1", lingers: 2, difficult: true };
    house.hero([6, 4], { abilities: [web] });
    house.play({ type: "use", actor: "a", ability: "web", at: [9, 4] });
    house.start("a");
    house.play({ type: "move", actor: "a", path: [7, 8, 9].map((x) => [x, 4]) }, house.ann);
    expect(house.combatant("a").spent.squares).toBe(5);
  });
});
