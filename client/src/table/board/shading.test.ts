import { barriersOf } from "@affray/shared/board/terrain";
import { expect, test } from "vitest";
import { glowOf, shadeOf } from "./shading.ts";

const corridor = { width: 12, height: 1, explored: [[0, 0, 8]], inSight: [[0, 0, 5]], isSheer: false };

function coverAt(shading, ...places) {
  const { width, height, data } = shadeOf(shading);
  return places.map((x) => data[((height >> 1) * width + Math.floor((x * width) / shading.width)) * 4 + 3]);
}

test("what is in sight is clear, what is remembered is dim, and the rest is wholly covered from its very edge", () => {
  const [seen, remembered, fading, edge, unknown] = coverAt(corridor, 2.5, 7.5, 8.8, 9, 11);
  expect([seen, edge, unknown]).toEqual([0, 255, 255]);
  expect(remembered).toBeGreaterThan(100);
  expect(fading).toBeGreaterThan(remembered);
  expect(fading).toBeLessThan(255);
  expect(coverAt({ ...corridor, isSheer: true }, 11)[0]).toBeLessThan(160);
});

test("a pool of light fades with distance, and stops at a wall", () => {
  const wall = { from: [4, 0], to: [4, 1], door: false, window: false, open: false, low: false };
  const terrain = { ...corridor, diagonals: "equal", difficult: [], ...barriersOf([wall]) };
  const [far, near, flame, , behind] = glowOf(terrain, [{ at: [2, 0], size: 1, radius: 3 }]);
  expect([flame, behind]).toEqual([1, 0]);
  expect(far).toBeLessThan(near);
});
