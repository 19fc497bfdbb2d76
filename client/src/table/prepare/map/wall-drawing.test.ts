import { expect, test } from "vitest";
import { drawing, enclosing, moved } from "./wall-drawing.ts";

const plain = { door: false, window: false };
const top = { id: "top", from: [0, 0], to: [6, 0], ...plain };
const right = { id: "right", from: [6, 0], to: [6, 4], ...plain };
const inWords = (commands) =>
  commands.map(({ walls, from, to, door }) => (walls ? `erase ${walls}` : `${door ? "door" : "wall"} ${from} ${to}`));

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
  const snap = (point) => point.map(Math.round);
  expect(inWords(moved([top, right], [5.9, 0.1], [7.2, 0.9], snap))).toEqual(["wall 0,0 7,1", "wall 7,1 6,4"]);
  expect(inWords(moved([top, right], [3, 0.1], [3.2, 2], snap))).toEqual(["wall 0,2 6,2"]);
});
