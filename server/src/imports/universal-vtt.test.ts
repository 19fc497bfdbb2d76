import fc from "fast-check";
import { expect, test } from "vitest";
import { pointsOf, twoRooms } from "../testing/uploads.ts";
import { readMapFile } from "./map-file.ts";
import { readUniversalVtt } from "./universal-vtt.ts";

test("a cropped export is moved by its origin and clipped to the board", () => {
  const { walls, notes } = readUniversalVtt({
    resolution: { map_origin: { x: 20.1, y: 10 }, map_size: { x: 4, y: 3 } },
    line_of_sight: [
      pointsOf([15, 11], [22.1, 11], [22.1, 11], [22.1, 30]),
      pointsOf([0, 0], [9, 9]),
      pointsOf([21, 11]),
      [],
    ],
    portals: [{ bounds: pointsOf([24.1, 10], [24.1, 11]), closed: true }],
  });
  expect(walls).toEqual([
    { from: [0, 1], to: [2, 1] },
    { from: [2, 1], to: [2, 3] },
    { from: [4, 0], to: [4, 1], door: true },
  ]);
  expect(notes).toContain("Skipped 1 wall segment off the board.");
});

test("a map that ends partway through a square gets the whole square", () => {
  const { board, extent } = readUniversalVtt({ resolution: { map_size: { x: 4.5, y: 3 } } });
  expect([board.width, extent.width]).toEqual([5, 4.5]);
});

test("a file with a byte order mark, or in UTF-16, reads the same", async () => {
  const text = JSON.stringify(twoRooms());
  const clean = await readMapFile(Buffer.from(text), false);
  expect(clean.layout.walls).toHaveLength(5);
  expect(await readMapFile(Buffer.from(`\uFEFF${text}`), false)).toEqual(clean);
  expect(await readMapFile(Buffer.from(`\uFEFF${text}`, "utf16le"), false)).toEqual(clean);
});

test("a file with nothing but faults is refused at the first", () => {
  const faults = Array(200_000).fill({});
  expect(readUniversalVtt(twoRooms({ line_of_sight: [[], faults] })).error.message).toBe(
    '"line_of_sight.1.0.x" is missing.',
  );
  expect(readUniversalVtt(twoRooms({ portals: faults })).error.message).toBe('"portals.0.bounds" is missing.');
});

test("every wall that is kept lies on the board and has a length", () => {
  const coordinate = fc.oneof(fc.integer({ min: -2, max: 12 }), fc.double({ min: -1e9, max: 1e9, noNaN: true }));
  const lines = fc.array(fc.array(fc.record({ x: coordinate, y: coordinate })));
  const property = fc.property(lines, (line_of_sight) => {
    const { walls } = readUniversalVtt(twoRooms({ line_of_sight }), false);
    const isOff = ([x, y]) => !(x >= 0 && y >= 0 && x <= 10 && y <= 8);
    expect(walls.filter(({ from, to }) => isOff(from) || isOff(to) || `${from}` === `${to}`)).toEqual([]);
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
});

test("any bytes, and a map with anything in any field, give a map or a refusal", async () => {
  const field = fc.constantFrom(
    "resolution",
    "line_of_sight",
    "objects_line_of_sight",
    "portals",
    "lights",
    "image",
    "error",
  );
  const spoiled = fc
    .tuple(field, fc.jsonValue())
    .map(([key, value]) => Buffer.from(JSON.stringify(twoRooms({ [key]: value }))));
  const property = fc.asyncProperty(fc.oneof(fc.uint8Array(), spoiled), async (bytes) => {
    const read = await readMapFile(bytes, true);
    expect(read.layout?.board.width ?? read.error.code).toBeOneOf([10, "invalid"]);
  });
  await fc.assert(property, { seed: 3, numRuns: 300 });
});
