import { expect, test } from "vitest";
import { bearingOf } from "./doors.ts";

test.each([
  { from: [5, 2], to: [6, 2], size: 1, bearing: "North" },
  { from: [4, 2], to: [5, 2], size: 1, bearing: "North-west" },
  { from: [6, 2], to: [6, 3], size: 1, bearing: "East" },
  { from: [6, 3], to: [7, 3], size: 1, bearing: "South-east" },
  { from: [5, 4], to: [7, 4], size: 2, bearing: "South" },
])("from (5, 2), a door from $from to $to lies $bearing", ({ from, to, size, bearing }) => {
  expect(bearingOf({ parts: [{ from, to }] }, { at: [5, 2], size })).toBe(bearing);
});
