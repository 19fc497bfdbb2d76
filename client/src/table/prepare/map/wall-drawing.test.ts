import { expect, test } from "vitest";
import { drawing, enclosing, moved, moving, onWall } from "./wall-drawing.ts";

const plain = { door: false, window: false };
const top = { id: "top", from: [0, 0], to: [6, 0], ...plain };
const right = { id: "right", from: [6, 0], to: [6, 4], ...plain };
const inWords = (commands) =>
  commands.map(({ walls, wall, from, to, door }) =>
    walls ? `erase ${walls}` : `${wall ? `move ${wall}` : door ? "door" : "wall"} ${from} ${to}`,
  );
const snap = (point) => point.map(Math.round);

test.each([
  { from: [3, 0], to: [2, 0], gives: ["erase top", "wall 0,0 2,0", "wall 3,0 6,0", "door 3,0 2,0"] },
  { from: [5, 0], to: [7, 0], gives: ["erase top", "wall 0,0 5,0", "door 5,0 7,0"] },
  { from: [6, 0], to: [7, 0], gives: ["door 6,0 7,0"] },
  { from: [2, -1], to: [2, 1], gives: ["door 2,-1 2,1"] },
])("a door from $from to $to takes the place of just the wall that it lies along", ({ from, to, gives }) => {
  expect(inWords(drawing([top, right], { from, to }, { ...plain, door: true }))).toEqual(gives);
});

test("a room beside another adds no wall over the door that they share", () => {
  const door = { id: "door", from: [6, 1], to: [6, 2], door: true, window: false };
  expect(inWords(enclosing([door], { from: [6, 0], to: [9, 2] }))).toEqual([
    "wall 6,0 9,0",
    "wall 9,0 9,2",
    "wall 9,2 6,2",
    "wall 6,1 6,0",
  ]);
});

test("a corner takes its walls with it, and a wall held by its middle slides alone", () => {
  expect(inWords(moved([top, right], [5.9, 0.1], [7.2, 0.9], snap))).toEqual(["wall 0,0 7,1", "wall 7,1 6,4"]);
  expect(inWords(moved([top, right], [3, 0.1], [3.2, 2], snap))).toEqual(["wall 0,2 6,2"]);
});

const doorway = [
  { id: "left", from: [0, 0], to: [2, 1], ...plain },
  { id: "door", from: [2, 1], to: [4, 2], door: true, window: false },
  { id: "rest", from: [4, 2], to: [10, 5], ...plain },
];

test.each([
  {
    name: "along its slanted wall",
    to: [7.1, 3.4],
    gives: ["move door 6,3 8,4", "erase rest", "wall 4,2 6,3", "wall 8,4 10,5", "wall 2,1 4,2"],
  },
  {
    name: "by less than its width",
    to: [4, 2],
    gives: ["move door 3.2,1.6 5.2,2.6", "erase rest", "wall 5.2,2.6 10,5", "wall 2,1 3.2,1.6"],
  },
  { name: "out of its wall", to: [3, 5.5], gives: ["move door 2,5 4,6", "wall 2,1 4,2"] },
  { name: "nowhere", to: [3.1, 1.5], gives: ["move door 2,1 4,2"] },
])("a door that slides $name leaves no hole, and has no wall behind it", ({ to, gives }) => {
  expect(inWords(moving(doorway, moved(doorway, [3, 1.5], to, snap)))).toEqual(gives);
});

test("a door drawn roughly along a slanted wall is set in it", () => {
  const slant = [{ id: "slant", from: [0, 0], to: [10, 5], ...plain }];
  const [from, to] = [
    [2.9, 1.3],
    [4.9, 2.7],
  ].map((point) => onWall(slant, point, snap(point)));
  expect(inWords(drawing(slant, { from, to }, { ...plain, door: true }))).toEqual([
    "erase slant",
    "wall 0,0 2.8,1.4",
    "wall 5.2,2.6 10,5",
    "door 2.8,1.4 5.2,2.6",
  ]);
});
