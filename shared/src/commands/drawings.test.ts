import fc from "fast-check";
import { expect, test } from "vitest";
import { limits } from "../limits.ts";
import { gm, spectator } from "../testing/fight.ts";
import { Skirmish } from "../testing/skirmish.ts";

const drawings = (fight, member) => Object.values(fight.view(member).drawings);
const idsOf = (fight, member) => Object.keys(fight.view(member).drawings);
const stroke = (...points) => ({ type: "draw", points });
const fog = (covered, ...box) => ({ type: "fog", covered, boxes: [box] });

test("everyone draws, even in a pause; each erases their own, the GM any, and undo passes over it", () => {
  const fight = new Skirmish().duel();
  fight.play({ type: "pause", paused: true });
  fight.play({ ...stroke([1, 1], [1.504, -7]), colour: "red" }, fight.ann);
  const [anns] = idsOf(fight);
  fight.play({ type: "label", at: [3, 3], text: "Pit" }, fight.bob);
  expect(fight.view(spectator).drawings[anns]).toMatchObject({ seat: fight.ann.seat, colour: "red" });
  expect(fight.view(spectator).drawings[anns].parts[0].at(-1)).toEqual([1.5, 0]);
  expect(fight.refusal({ type: "erase", drawings: [anns] }, fight.bob)).toBe("forbidden");
  expect(fight.refusal({ ...stroke([1, 1]), secret: true }, fight.bob)).toBe("forbidden");
  expect(fight.play({ type: "undo" }).text).toBe("Undone: b joins the table.");
  fight.play({ type: "erase", drawings: [anns] }, fight.ann);
  expect(drawings(fight, spectator)).toMatchObject([{ text: "Pit" }]);
  fight.play({ type: "erase", drawings: idsOf(fight) });
  expect(drawings(fight, spectator)).toEqual([]);
});

test("what the GM draws in private, under fog or on another scene leaves no trace for a player", () => {
  const fight = new Skirmish().duel();
  fight.play(fog(true, [10, 0], [39, 29]));
  fight.play({ type: "addScene", id: "crypt", name: "Crypt" });
  const before = fight.everything(fight.ann);
  fight.play({ ...stroke([1, 1], [2, 2]), secret: true });
  fight.play({ ...stroke([1, 1], [2, 2]), scene: "crypt" });
  fight.play({ type: "label", at: [15, 5], text: "Vault" });
  fight.play({ type: "pin", at: [1, 1], text: "A trap" });
  for (const id of idsOf(fight)) expect(fight.refusal({ type: "erase", drawings: [id] }, fight.ann)).toBe("not-found");
  expect(fight.everything(fight.ann)).toBe(before);

  const note = idsOf(fight).find((id) => fight.view().drawings[id].kind === "note");
  fight.play({ type: "editNote", note, secret: false });
  const lifted = fight.play(fog(false, [15, 5], [15, 5]));
  expect(
    drawings(fight, fight.ann)
      .map(({ text }) => text)
      .sort(),
  ).toEqual(["A trap", "Vault"]);
  expect(fight.log(fight.ann).at(-1).changes).toContainEqual(expect.objectContaining({ collection: "drawings" }));
  expect(lifted.changes.map(({ collection }) => collection)).not.toContain("drawings");
});

test("a player is sent just the points of the GM's stroke that lie on known ground", () => {
  const point = fc.tuple(fc.double({ min: -2, max: 42, noNaN: true }), fc.double({ min: -2, max: 32, noNaN: true }));
  const property = fc.property(fc.array(point, { minLength: 1, maxLength: 6 }), (points) => {
    const fight = new Skirmish();
    fight.play(fog(true, [10, 0], [19, 29]));
    fight.play(stroke(...points));
    const shown = drawings(fight, fight.ann).flatMap(({ parts }) => parts);
    expect(shown.flat()).toEqual(drawings(fight, gm)[0].parts[0].filter(([x]) => x < 10 || x >= 20));
    for (const part of shown) expect(new Set(part.map(([x]) => x < 10)).size).toBe(1);
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
});

test("the GM's label shows once the party has explored its square", () => {
  const fight = new Skirmish().duel();
  fight.wall([5, 0], [5, 30], { id: "gate", door: true });
  fight.play({ type: "editScene", sight: "party" });
  fight.play({ type: "label", at: [8.5, 0.5], text: "Vault" });
  expect(fight.everything(fight.ann)).not.toContain("Vault");
  fight.play({ type: "door", wall: "gate", open: true });
  expect(JSON.stringify(fight.log(fight.ann).at(-1).changes)).toContain("Vault");
  fight.play({ type: "door", wall: "gate", open: false });
  expect(drawings(fight, fight.ann)).toMatchObject([{ text: "Vault" }]);
});

test("drawings go and come back with their scene", () => {
  const fight = new Skirmish();
  fight.play({ type: "addScene", id: "crypt", name: "Crypt" });
  fight.play({ type: "pin", at: [1, 1], text: "A trap", scene: "crypt" });
  const steps = [{ type: "undo" }, { type: "redo" }, { type: "removeScene", scene: "crypt" }, { type: "undo" }];
  const told = steps.map((step) => fight.play(step).changes.find(({ collection }) => collection === "drawings").value);
  expect(told.map((value) => value?.text)).toEqual([undefined, "A trap", undefined, "A trap"]);
});

test("strokes and their number have limits, and the GM's do not count against the players'", () => {
  const fight = new Skirmish();
  const zigzag = Array.from({ length: 12 }, (_, index) => [39 * (index % 2), index]);
  expect(fight.refusal(stroke(...zigzag))).toBe("too-large");
  for (let count = 0; count < limits.drawings; count++) fight.play({ ...stroke([1, 1]), secret: true });
  for (let count = 0; count < limits.drawingsPerSeat; count++) fight.play(stroke([1, 1]), fight.ann);
  const codes = [gm, fight.ann, fight.bob].map((member) => fight.refusal(stroke([1, 1]), member));
  expect(codes).toEqual(["too-large", "too-large", undefined]);
});
