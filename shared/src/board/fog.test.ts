import { expect, test } from "vitest";
import { partsOutsideFog } from "./fog.ts";
import { regionWhere } from "./region.ts";

const fog = regionWhere({ left: 2, top: 2, right: 5, bottom: 5 }, () => true);

test.each([
  { name: "clear of it", from: [0, 0], to: [8, 0], shown: ["0,0 8,0"] },
  { name: "along its edge", from: [2, 2], to: [6, 2], shown: ["2,2 6,2"] },
  { name: "under it", from: [3, 3], to: [5, 3], shown: [] },
  { name: "running into it", from: [0, 4], to: [4, 4], shown: ["0,4 2,4"] },
  { name: "right through it", from: [8, 3], to: [0, 3], shown: ["8,3 6,3", "2,3 0,3"] },
  { name: "just inside it, across the way in", from: [2.2, 3], to: [2.2, 5], shown: ["2.2,3 2.2,5"] },
  { name: "through the centres of its first squares", from: [2.5, 3], to: [2.5, 5], shown: ["2.5,3 2.5,5"] },
  { name: "past the centres of its first squares", from: [2.8, 3], to: [2.8, 5], shown: [] },
  { name: "across the way in from the far side", from: [5.8, 3], to: [5.8, 5], shown: ["5.8,3 5.8,5"] },
])("with fog from (2, 2) to (5, 5), a wall $name shows as $shown", ({ from, to, shown }) => {
  const parts = partsOutsideFog({ from, to }, fog, { width: 10, height: 10 });
  expect(parts.map((part) => `${part.from} ${part.to}`)).toEqual(shown);
});

test("a door that is too narrow for any step is seen from beside it", () => {
  const door = { from: [2.45, 3.7], to: [2.45, 4.3] };
  expect(partsOutsideFog({ ...door, door: true }, fog, { width: 10, height: 10 })).toEqual([door]);
});

test("what is shown of a wall does not tell how far it runs on under fog", () => {
  const beyond = regionWhere({ left: 3, top: 0, right: 39, bottom: 39 }, () => true);
  const shown = (length) =>
    JSON.stringify(
      partsOutsideFog({ from: [0.1, 0.3], to: [0.1 + 3 * length, 0.3 + length] }, beyond, { width: 40, height: 40 }),
    );
  expect(new Set([2, 3, 5, 7, 11, 13].map(shown)).size).toBe(1);
});
