import fc from "fast-check";
import { expect, test } from "vitest";
import { Barriers } from "../board/walls.ts";
import { siteIn } from "../mechanics/placing.ts";
import { House } from "../testing/house.ts";
import { WorkBudget } from "../work-budget.ts";
import { spawnCommands } from "./spawn.ts";

const down = (x) => ({ from: [x, 0], to: [x, 6] });
const across = (y) => ({ from: [0, y], to: [6, y] });

function placed(size, walls, standing = []) {
  const ogre = { name: "Ogre", size, sheet: {}, weapons: [], items: [], abilities: [], resources: [] };
  const adds = spawnCommands([ogre], { width: 6, height: 6, toMovement: new Barriers(walls) }, standing, [2, 2]);
  return adds.error?.message ?? adds[0].at;
}

test.each([
  { where: "beside walls", size: 2, walls: [down(2), down(4), across(4)], at: [2, 2] },
  { where: "in a corner", size: 1, walls: [down(3), across(3)], at: [2, 2] },
  { where: "in a corridor of its own width", size: 2, walls: [down(1), down(3), down(4), down(5)], at: [1, 1] },
  { where: "in the only room that it fits", size: 3, walls: [down(1), down(3), across(2), across(3)], at: [3, 3] },
])("a creature of size $size, sent to (2, 2), stands $where", ({ size, walls, at }) => {
  expect(placed(size, walls)).toEqual(at);
});

test("a large creature is not moved off a wall onto someone, and is refused where it fits nowhere", () => {
  expect(
    placed(
      3,
      [down(3), across(3)],
      [
        { at: [0, 0], size: 1 },
        { at: [5, 0], size: 1 },
        { at: [5, 5], size: 1 },
      ],
    ),
  ).toEqual([0, 3]);
  expect(placed(4, [down(3)])).toBe("The 6 x 6 board has no room for Ogre.");
});

test("a creature stays on its side's side of a wall, though a square behind it is as near", () => {
  expect(placed(1, [down(2), across(2)], [{ at: [2, 2], size: 1 }])).toEqual([3, 2]);
});

function arrive(house, ...creatures) {
  const { state } = house;
  const lists = { sheet: house.ruleset.typical.sheet, weapons: [], items: [], abilities: [], resources: [] };
  const newcomers = creatures.map((each, index) => ({ id: `n${index}`, name: `N${index}`, ...lists, ...each }));
  const commands = spawnCommands(newcomers, siteIn(state, house.view().scene, new WorkBudget()), [
    ...state.combatants.values(),
  ]);
  if (!commands.error) house.play({ type: "batch", commands });
  return commands;
}

test("whoever comes, on whatever side, characters join the party and foes stay out of its sight", () => {
  const side = fc.constantFrom("", "Guests", "Foes");
  const newcomer = fc.record({ side, playable: fc.boolean(), size: fc.integer({ min: 1, max: 2 }) });
  const start = fc.tuple(fc.nat(4), fc.nat(9));
  fc.assert(
    fc.property(fc.array(newcomer, { minLength: 1, maxLength: 5 }), start, fc.boolean(), (all, at, isPlayed) => {
      const house = new House();
      house.monster("ghoul", [8, 4], { side: "Foes" });
      house.monster("a", at, { side: "Party", ...(isPlayed ? { controller: house.ann.seat } : { playable: true }) });
      const creatures = all.map((each) => (each.playable && each.side ? { ...each, side: "Visitors" } : each));
      const adds = arrive(house, ...creatures);
      expect(adds.map(({ at: [x] }) => x < 5)).toEqual(all.map(({ playable }) => playable));
      expect(house.inView()).toEqual(["a", ...adds.filter(({ playable }) => playable).map(({ id }) => id)]);
      expect(house.squares([6, 4])).toEqual(["unknown"]);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("the first character starts where it sees no foe, of those there or those that come with it", () => {
  const house = new House();
  house.monster("ghoul", [8, 4]);
  arrive(house, {}, { playable: true });
  expect(house.inView()).toEqual(["n1"]);
});

test("a character with no side takes the party's, and an ally stands with the party", () => {
  const house = new House();
  house.hero([4, 4], { side: "Wardens" });
  expect(arrive(house, { playable: true }, { side: "Wardens" })[0].side).toBe("Wardens");
  expect(house.inView()).toEqual(["a", "n0", "n1"]);
});

test("a character is refused rather than put behind a wall, and a foe with nowhere to hide stands in sight", () => {
  const house = new House();
  house.hero();
  expect(arrive(house, { playable: true, size: 6 }).error.message).toContain("on ground that the party knows");
  house.play({ type: "removeWalls", walls: ["north", "d", "south"] });
  arrive(house, {});
  expect(house.inView()).toEqual(["a", "n0"]);
});

test("a straggler who is brought with no square named joins the free characters", () => {
  const house = new House();
  const { scene } = house.view();
  house.monster("ghoul", [1, 1]);
  house.monster("a", [9, 4], { playable: true });
  house.play({ type: "addScene", id: "inn", name: "Inn", width: 5, height: 5 });
  house.monster("b", [1, 1], { playable: true, scene: "inn" });
  house.play({ type: "goToScene", scene, bring: ["b"] });
  expect(house.inView()).toEqual(["a", "b"]);
});
