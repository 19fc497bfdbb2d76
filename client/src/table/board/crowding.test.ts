import { expect, test } from "vitest";
import { fittedName, isInRiderSpot, plateWidth, riderSpotsOf } from "./crowding.ts";

test.each([
  { name: "Marsh Hound 3", neighbour: { at: [9, 5] }, shown: "Marsh Hound 3" },
  { name: "Marsh Hound 3", neighbour: { at: [6, 5] }, shown: "Marsh… 3" },
  { name: "Marsh Hound 3", neighbour: { at: [6, 6] }, shown: "Marsh Hound 3" },
  { name: "Marsh Hound 3", neighbour: { at: [5, 5], aboard: "it" }, shown: "Marsh Hound 3" },
  { name: "Sergeant Okoro", neighbour: { at: [6, 4], size: 2 }, shown: "Sergeant Ok…" },
  { name: "Warden of the Lower Gate 12", neighbour: { at: [9, 9] }, shown: "Warden of the… 12" },
])("$name at (5, 5), with a neighbour $neighbour, is $shown", ({ name, neighbour, shown }) => {
  const figure = { id: "it", at: [5, 5], size: 1 };
  expect(fittedName(name, 5.2 * plateWidth(figure, [figure, { id: "other", size: 1, ...neighbour }]))).toBe(shown);
});

test.each([
  { size: 1, riders: 1 },
  { size: 1, riders: 3 },
  { size: 2, riders: 2 },
  { size: 2, riders: 7 },
])("$riders riders each have a place of their own on a vehicle of size $size", ({ size, riders }) => {
  const crew = Array.from({ length: riders }, (_, index) => ({ id: `r${index}`, at: [4, 4], size: 1, aboard: "car" }));
  const riderSpots = [...riderSpotsOf([...crew, { id: "car", at: [4, 4], size }]).values()];
  expect(riderSpots).toHaveLength(riders);
  for (const riderSpot of riderSpots) {
    const middle = riderSpot.at.map((edge) => edge + riderSpot.side / 2);
    expect(riderSpots.filter((each) => isInRiderSpot(each, middle))).toEqual([riderSpot]);
    expect(Math.max(...riderSpot.at) + riderSpot.side).toBeLessThan(4 + size);
  }
});
