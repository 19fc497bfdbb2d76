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

/** Light rooms on dark rock, with walls round them. They are laid out in squares of `step` pixels. */
function dungeonOf({ seed, step, wall, side }) {
  const [width, height] = [700, 500];
  const dice = seededDice(seed);
  const steps = (most) => step * dice.roll(Math.floor(most / step));
  const rooms = Array.from({ length: 3 + (seed % 8) }, () => [
    steps(480),
    steps(320),
    50 + steps(160),
    50 + steps(120),
  ]);
  const data = new Uint8ClampedArray(width * height * 4).fill(70);
  for (const [left, top, across, down] of rooms) {
    for (let y = top; y < top + down; y++) {
      for (let x = left; x < left + across; x++) {
        const isWall = Math.min(x - left, y - top, left + across - 1 - x, top + down - 1 - y) < wall;
        const ink = side && (x % side < 2 || y % side < 2) ? -40 : 0;
        data.fill(isWall ? 10 : 190 + dice.roll(seed % 2 ? 1 : 20) + ink, (y * width + x) * 4, (y * width + x) * 4 + 3);
      }
    }
  }
  return { data, width, height };
}

test.each([0, 2])("rooms with walls %i pixels thick are no grid, unless one is drawn on their floors", (wall) => {
  for (let seed = 1; seed <= 4; seed++) {
    for (const step of [1, 10, 50])
      expect(findGrid(dungeonOf({ seed, step, wall })), `seed ${seed} step ${step}`).toBeUndefined();
    expect(findGrid(dungeonOf({ seed, step: 25, wall, side: 25 }))?.side ?? 0, `grid seed ${seed}`).toBeCloseTo(25, 0);
  }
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
