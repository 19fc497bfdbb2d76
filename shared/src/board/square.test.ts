import { expect, test } from "vitest";
import { distance, gap, isOnBoard, squaresCrossed } from "./square.ts";

test.each([
  { dx: 0, dy: 0, alternating: 0, equal: 0 },
  { dx: 1, dy: 1, alternating: 1, equal: 1 },
  { dx: 2, dy: 2, alternating: 3, equal: 2 },
  { dx: -3, dy: 3, alternating: 4, equal: 3 },
  { dx: 2, dy: -7, alternating: 8, equal: 7 },
])("$dx across and $dy down is $alternating squares, or $equal with equal diagonals", ({ dx, dy, ...want }) => {
  for (const rule of ["alternating", "equal"]) expect(distance([9, 9], [9 + dx, 9 + dy], rule)).toBe(want[rule]);
});

test.each([
  { x: 6, y: 6, size: 1, away: 0 },
  { x: 8, y: 6, size: 1, away: 1 },
  { x: 9, y: 9, size: 1, away: 3 },
  { x: 1, y: 6, size: 2, away: 3 },
  { x: 3, y: 3, size: 10, away: 0 },
])("size $size at ($x, $y) is $away from size 3 at (5, 5)", ({ x, y, size, away }) => {
  const pair = [
    { at: [5, 5], size: 3 },
    { at: [x, y], size },
  ];
  expect(gap(...pair, "alternating")).toBe(away);
  expect(gap(...pair.reverse(), "alternating")).toBe(away);
});

test.each([
  { at: [38, 28], size: 2, fits: true },
  { at: [39, 28], size: 2, fits: false },
  { at: [0, -1], size: 1, fits: false },
])("size $size at $at fits a 40 x 30 board: $fits", ({ at, size, fits }) => {
  expect(isOnBoard({ at, size }, { width: 40, height: 30 })).toBe(fits);
});

test.each([
  { to: [2, 2], crosses: "0,0 1,1 2,2" },
  { to: [2, 1], crosses: "0,0 1,0 1,1 2,1" },
  { to: [3, 1], crosses: "0,0 1,0 2,1 3,1" },
  { to: [0, 2], crosses: "0,0 0,1 0,2" },
])("the line to $to crosses $crosses, and no square that it only grazes", ({ to, crosses }) => {
  expect(squaresCrossed([0, 0], to).join(" ")).toBe(crosses);
});
