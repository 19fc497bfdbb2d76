import { expect, test } from "vitest";
import { validate } from "../../validation.ts";
import { baseMov, poolsOf, sheetSchema } from "./sheet.ts";

test.each([
  { sheet: { hp: 20, chp: 3 }, max: { hp: 20, chp: 3 }, mov: 5 },
  { sheet: { str: 5, end: 9, dex: 7 }, max: { hp: 15, chp: 4 }, mov: 3 },
  { sheet: { str: 5, end: 9, dex: 7, hp: 8, mov: 0 }, max: { hp: 8, chp: 4 }, mov: 0 },
  { sheet: { res: 30 }, max: { res: 30 }, mov: 5 },
])("$sheet has $max and MOV $mov", ({ sheet, max, mov }) => {
  const read = validate(sheetSchema, sheet);
  expect(Object.fromEntries(Object.entries(poolsOf(read)).map(([id, pool]) => [id, pool.max]))).toEqual(max);
  expect(baseMov(read)).toBe(mov);
});

test.each([
  { sheet: { chp: 3 }, says: '"hp" is missing' },
  { sheet: { hp: 9, end: 1 }, says: '"chp" is missing' },
  { sheet: { vehicle: {} }, says: '"res" is missing' },
  { sheet: { res: 9, hp: 9 }, says: '"hp" is not for vehicles' },
  { sheet: { hp: 9, chp: 3, armor: 1 }, says: 'the nearest is "arm"' },
])("$sheet is refused: $says", ({ sheet, says }) => {
  expect(validate(sheetSchema, sheet).error).toEqual({ code: "invalid", message: expect.stringContaining(says) });
});
