import { expect, test } from "vitest";
import { gapsIn } from "./wall-gaps.ts";

test.each([
  { gap: "a short one in the dark", resumes: [2.2, 2.2], explored: [], closed: 1 },
  { gap: "a short one that the party has seen", resumes: [2.2, 2.2], explored: [[1, 1, 1]], closed: 0 },
  { gap: "one as wide as a doorway", resumes: [2.5, 2.5], explored: [], closed: 0 },
  { gap: "none", resumes: [1.7, 1.7], explored: [], closed: 0 },
])("of the gaps in a wall, $gap gives $closed to draw closed", ({ resumes, explored, closed }) => {
  const walls = [
    { from: [0, 0], to: [1.7, 1.7] },
    { from: resumes, to: [5, 5] },
  ];
  expect(gapsIn(walls, explored)).toHaveLength(closed);
});
