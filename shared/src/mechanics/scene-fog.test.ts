import fc from "fast-check";
import { expect, test } from "vitest";
import { contains, regionWhere } from "../board/region.ts";
import { Skirmish } from "../testing/skirmish.ts";
import { fogAfterEdit } from "./scene-fog.ts";

const image = { id: "map-a", x: 0, y: 0, width: 8, height: 1 };

/** A corridor of eight squares, of which the last four are under fog. */
function corridor() {
  const fight = new Skirmish();
  fight.play({ type: "editScene", width: 8, height: 1, image });
  fight.play({
    type: "fog",
    covered: true,
    boxes: [
      [
        [4, 0],
        [7, 0],
      ],
    ],
  });
  return fight;
}

const drawn = ({ width, fog }) => Array.from({ length: width }, (_, x) => (contains(fog, [x, 0]) ? "#" : ".")).join("");

test.each([
  { edit: "a new name", edits: [{ name: "Hall" }], fog: "....####" },
  { edit: "the same map again", edits: [{ image }], fog: "....####" },
  { edit: "larger squares", edits: [{ width: 4, image: { ...image, width: 4 } }], fog: "..##" },
  { edit: "a nudge", edits: [{ image: { ...image, x: -0.25 } }], fog: "...#####" },
  { edit: "another map", edits: [{ image: { ...image, id: "map-b" } }], fog: "########" },
  { edit: "a map of walls alone", edits: [{ image: null, walls: [{ from: [1, 0], to: [1, 1] }] }], fog: "########" },
  { edit: "no map, and then one", edits: [{ image: null }, { image: { ...image, x: -4 } }], fog: "########" },
  { edit: "a board cut short and let out again", edits: [{ width: 3 }, { width: 8 }], fog: "...#####" },
])("after $edit, the fog is $fog", ({ edits, fog }) => {
  const fight = corridor();
  for (const edit of edits) fight.play({ type: "editScene", ...edit });
  expect(drawn(fight.view().scenes.main)).toBe(fog);
});

test("a scene with no fog gets none from a new map", () => {
  const fight = new Skirmish();
  fight.play({ type: "editScene", width: 50, image });
  expect(fight.view().scenes.main.fog).toEqual([]);
});

test("a monster that a smaller board pushes out of the fog stays unseen", () => {
  const fight = corridor();
  fight.soldier("ghoul", [7, 0]);
  fight.play({ type: "editScene", width: 4 });
  expect([fight.view(fight.ann).combatants, fight.combatant("ghoul").at]).toEqual([{}, [3, 0]]);
});

test("however a map is lined up again, no point of it that was hidden comes into view", () => {
  const quarters = (min, max) => fc.integer({ min: min * 4, max: max * 4 }).map((count) => count / 4);
  const side = fc.integer({ min: 1, max: 8 });
  const place = fc.record({ x: quarters(-2, 2), y: quarters(-2, 2), width: quarters(1, 9), height: quarters(1, 9) });
  const scene = fc.record({ width: side, height: side, image: place });
  const shares = Array.from({ length: 23 }, (_, index) => (index + 0.3183) / 23);
  const isSeen = ({ width, height, image, fog }, u, v) => {
    const [x, y] = [Math.floor(image.x + u * image.width), Math.floor(image.y + v * image.height)];
    return x >= 0 && y >= 0 && x < width && y < height && !contains(fog, [x, y]);
  };
  const property = fc.property(scene, scene, fc.array(fc.nat(63), { maxLength: 9 }), (from, to, covered) => {
    const bounds = { left: 0, top: 0, right: from.width - 1, bottom: from.height - 1 };
    const before = { ...from, fog: regionWhere(bounds, ([x, y]) => [0, ...covered].includes(y * 8 + x)) };
    const after = { ...to, fog: fogAfterEdit(before, to, false) };
    expect(shares.some((u) => shares.some((v) => isSeen(after, u, v) && !isSeen(before, u, v)))).toBe(false);
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});
