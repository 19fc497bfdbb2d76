import { seededDice } from "@affray/shared/dice/seeded-dice";
import { expect, test } from "vitest";
import { boardFor, findGrid } from "./grid-fit.ts";

/** A noisy picture of 600 x 400 pixels, with one thick wall and, if `side` is given, a faint grid. */
function pictureOf({ side, corner = [0, 0], ink = -25 }) {
  const [width, height] = [600, 400];
  const dice = seededDice(7);
  const isOnLine = (at, from) =>
    side && Math.floor((at + 1.75 - from) / side) !== Math.floor((at - 0.75 - from) / side);
  const data = new Uint8ClampedArray(width * height * 4);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    const line = isOnLine(x, corner[0]) || isOnLine(y, corner[1]) ? ink : 0;
    data.fill(Math.abs(x - 211) < 4 ? 0 : 100 + dice.roll(60) + line, pixel * 4, pixel * 4 + 3);
  }
  return { data, width, height };
}

test.each([
  { side: 50, corner: [0, 0] },
  { side: 20, corner: [0, 0], ink: 25 },
  { side: 37.4, corner: [11, 23] },
])("a grid of $side pixels from $corner is found", (drawn) => {
  const { side, corner } = findGrid(pictureOf(drawn));
  expect(side).toBeCloseTo(drawn.side, 0.5);
  for (const axis of [0, 1]) expect(Math.abs(corner[axis] - drawn.corner[axis])).toBeLessThan(2);
});

test("no grid is made up for a picture that has none", () => {
  expect(findGrid(pictureOf({}))).toBeUndefined();
});

test.each([
  { corner: [0, 0], board: [20, 10], at: [0, 0] },
  { corner: [8.5, 4.5], board: [20, 10], at: [-0.25, -0.25] },
  { corner: [1.5, -0.5], board: [20, 10], at: [0.25, 0.25] },
  { corner: [1, 1], board: [21, 11], at: [0.5, 0.5] },
])("a grid through $corner makes a board of $board", ({ corner, board, at }) => {
  expect(boardFor({ id: "map", x: 3, y: 3, width: 40, height: 20 }, { corner, side: 2 })).toEqual({
    width: board[0],
    height: board[1],
    image: { id: "map", x: at[0], y: at[1], width: 20, height: 10 },
  });
});
