import { findPath } from "@affray/shared/board/paths";
import { barriersOf } from "@affray/shared/board/terrain";
import fc from "fast-check";
import { expect, test } from "vitest";
import { pointsOf, twoRooms } from "../../testing/uploads.ts";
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
  expect(notes).toEqual(["The file has no image."]);
});

test("a map whose walls all miss its picture says so", () => {
  const { notes } = readUniversalVtt({
    resolution: { map_size: { x: 4, y: 3 } },
    line_of_sight: [pointsOf([15, 11], [22, 11])],
  });
  expect(notes).toContain("All of the file's walls lie outside its picture, so the board has none.");
});

test("a light becomes a lamp on its own side of the walls", () => {
  const light = (x, y, range) => ({ position: { x, y }, range });
  const { lights, notes } = readUniversalVtt({
    resolution: { map_origin: { x: 10, y: 0 }, map_size: { x: 6, y: 4 } },
    line_of_sight: [pointsOf([13.3, 0], [13.3, 4])],
    lights: [light(11.5, 1.5, 4.6), light(13.2, 2.5, 0.3), light(40, 1, 5), light(11, 1, 0), { range: "far" }],
  });
  expect(lights).toEqual([
    { at: [1, 1], radius: 5 },
    { at: [2, 2], radius: 1 },
  ]);
  expect(notes).toContain("Skipped 3 lights with no range, or no place on the board.");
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

const inWords = ({ walls }) => walls.map(({ from, to, ...kind }) => [...Object.keys(kind), from, to].join(" "));

test.each([
  {
    name: "last row",
    size: { x: 10, y: 9.4 },
    line: [
      [5, 0],
      [5, 9.4],
    ],
    goal: [9, 0],
  },
  {
    name: "last column",
    size: { x: 9.2, y: 10 },
    line: [
      [0, 5],
      [9.19, 4],
    ],
    goal: [0, 9],
  },
  {
    name: "last corner",
    size: { x: 9.4, y: 9.4 },
    line: [
      [0, 1],
      [9.4, 9.4],
    ],
    goal: [0, 9],
  },
])("a wall across the map is not passed by the rounded-up $name", ({ size, line, goal }) => {
  const { board, walls } = readUniversalVtt({ resolution: { map_size: size }, line_of_sight: [pointsOf(...line)] });
  expect(
    findPath({ ...board, difficult: [], ...barriersOf(walls), diagonals: "equal" }, { at: [0, 0], size: 1 }, goal),
  ).toBeUndefined();
});

test("a door is cut into a window and a wall, a window into a wall, and a doubled door is one door", () => {
  const portal = (top, bottom, closed) => ({ bounds: pointsOf([5, top], [5, bottom]), closed });
  const portals = [portal(2, 3, true), portal(2, 4, false), portal(3.002, 2, true)];
  expect(inWords(readUniversalVtt(twoRooms({ line_of_sight: [pointsOf([5, 0], [5, 8])], portals })))).toEqual([
    "5,0 5,2",
    "5,4 5,8",
    "door 5,2 5,3",
    "window 5,3.002 5,4",
  ]);
});

test("doors and walls heaped on one another are refused", () => {
  const spokes = Array.from({ length: 5_000 }, (_, index) => pointsOf([0, index / 1_000], [10, 8 - index / 1_000]));
  const heap = twoRooms({ line_of_sight: spokes, portals: spokes.map((bounds) => ({ bounds })) });
  expect(readUniversalVtt(heap).error.code).toBe("too-large");
});

test("an Arkenforge map has its walls among its props, and a door that is not closed is open", () => {
  const { line_of_sight, ...rest } = twoRooms();
  const map = readUniversalVtt({ ...rest, software: "Arkenforge", objects_line_of_sight: line_of_sight }, false);
  expect(inWords(map)).toEqual(["5,0 5,2", "5,3 5,5", "5,6 5,8", "door 5,2 5,3", "door open 5,5 5,6"]);
  expect(map.notes).toEqual(["The file has no image."]);
});

test.each(["cave.png", "C:\\Maps\\The Cave.JPG", "https://example.com/cave.webp?v=2"])(
  "a map whose image is %s gives its walls and a note",
  async (image) => {
    const read = await readMapFile(Buffer.from(JSON.stringify(twoRooms({ image }))), false);
    expect([read.image, read.layout.walls.length]).toEqual([undefined, 5]);
    expect(read.notes).toEqual([expect.stringContaining(image)]);
  },
);
