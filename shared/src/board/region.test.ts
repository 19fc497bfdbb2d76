import fc from "fast-check";
import { expect, test } from "vitest";
import { contains, regionWhere, without } from "./region.ts";

const bounds = { left: 0, top: 0, right: 7, bottom: 3 };
const masks = fc.array(fc.boolean(), { minLength: 32, maxLength: 32 });
const inMask =
  (mask) =>
  ([x, y]) =>
    mask[y * 8 + x];

test("a region contains just the squares that it was made from", () => {
  const property = fc.property(masks, fc.nat(7), fc.nat(3), (mask, x, y) => {
    expect(contains(regionWhere(bounds, inMask(mask)), [x, y])).toBe(inMask(mask)([x, y]));
  });
  fc.assert(property, { seed: 1 });
});

test("one region without another is the squares in the first and not in the second", () => {
  const property = fc.property(masks, masks, (kept, taken) => {
    const expected = regionWhere(bounds, (square) => inMask(kept)(square) && !inMask(taken)(square));
    expect(without(regionWhere(bounds, inMask(kept)), regionWhere(bounds, inMask(taken)))).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
