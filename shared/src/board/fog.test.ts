import { expect, test } from "vitest";
import { partsOutsideFog } from "./fog.ts";
import { regionWhere } from "./region.ts";

const fog = regionWhere({ left: 2, top: 2, right: 5, bottom: 5 }, () => true);

test.each([
  { name: "clear of it", from: [0, 0], to: [8, 0], shown: ["0,0 8,0"] },
  { name: "along its edge", from: [2, 2], to: [6, 2], shown: ["2,2 6,2"] },
  { name: "under it", from: [3, 3], to: [5, 3], shown: [] },
  { name: "running into it", from: [0, 4], to: [4, 4], shown: ["0,4 2,4"] },
  { name: "right through it", from: [8, 8], to: [0, 0], shown: ["8,8 6,6", "2,2 0,0"] },
])("with fog from (2, 2) to (5, 5), a wall $name shows as $shown", ({ from, to, shown }) => {
  const parts = partsOutsideFog({ from, to }, fog, { width: 10, height: 10 });
  expect(parts.map((part) => `${part.from} ${part.to}`)).toEqual(shown);
});
