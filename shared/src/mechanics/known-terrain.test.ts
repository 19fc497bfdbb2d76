import fc from "fast-check";
import { expect, test } from "vitest";
import { previewMove } from "../preview/rehearsal.ts";
import { vitality } from "../rulesets/vitality/index.ts";
import { armed, attackOf, Fight } from "../testing/fight.ts";
import { Skirmish } from "../testing/skirmish.ts";

const grenade = { id: "grenade", name: "Grenade", profile: "NDM | AOE-PBR/SD (3 DR-DMG)", range: 12 };

/** Ann's "a" at (1, 4) and "b" at (10, 4), with fog over the columns 4 to 8 between them. */
function fogBank(...unknown) {
  const fight = new Skirmish();
  const weapons = [...armed("5 DR-DMG", { range: 12 }).weapons, grenade];
  const items = [{ id: "dart", name: "Dart", amount: "5", range: 12, uses: 1 }];
  fight.soldier("a", [1, 4], { controller: fight.ann.seat, weapons, items });
  fight.soldier("b", [10, 4]);
  fight.play({
    type: "fog",
    covered: true,
    boxes: [
      [
        [4, 0],
        [8, 29],
      ],
    ],
  });
  for (const command of unknown) fight.play(command);
  return fight;
}

const wall = { type: "wall", from: [6, 1], to: [6, 9] };
const row = (first, last) => Array.from({ length: last - first + 1 }, (_, step) => [first + step, 4]);

test.each([{ to: [6, 4] }, { path: row(2, 6) }])(
  "a move by %j walks up to an unknown wall, and pays for that",
  (way) => {
    const fight = fogBank(wall);
    fight.start("a");
    const { text } = fight.play({ type: "move", actor: "a", ...way }, fight.ann);
    expect(text).toBe("a moves 4 squares, but something unseen is in the way.");
    expect(fight.combatant("a")).toMatchObject({ at: [5, 4], spent: { squares: 4 } });
    expect(fight.play({ type: "move", actor: "a", to: [6, 4] }, fight.ann).text).toMatch(/^a tries to move, but/);
    expect(fight.combatant("a")).toMatchObject({ at: [5, 4], spent: { squares: 4 } });
  },
);

test("the GM's move is steered round a fogged wall, and one that the GM allows is not", () => {
  const fight = fogBank(wall);
  fight.start("b", "a");
  fight.play({ type: "ask", command: { type: "move", actor: "a", to: [7, 4] } }, fight.ann);
  fight.play({ type: "allow", request: Object.keys(fight.view().requests)[0] });
  expect(fight.combatant("a").at).toEqual([5, 4]);
  fight.play({ type: "move", actor: "a", to: [7, 4], force: true });
  expect(fight.combatant("a").at).toEqual([7, 4]);
});

test.each([
  { name: "a friend", other: (fight) => ({ controller: fight.ann.seat }), ends: [4, 4] },
  { name: "a creature under fog", other: () => ({}), ends: [5, 4] },
])("with $name before the unknown wall, the move ends at $ends", ({ other, ends }) => {
  const fight = fogBank(wall);
  fight.soldier("c", [5, 4], other(fight));
  fight.play({ type: "move", actor: "a", to: [7, 4] }, fight.ann);
  expect(fight.combatant("a").at).toEqual(ends);
});

test.each([
  { name: "a shot at a wall", unknown: wall, command: attackOf("a", "b") },
  {
    name: "a shot at smoke",
    unknown: { type: "damage", at: [6, 4], profile: "NDM | SMK" },
    command: attackOf("a", "b"),
  },
  { name: "a grenade", unknown: wall, command: attackOf("a", [10, 4], { weapon: "grenade" }) },
  { name: "a healing dart", unknown: wall, command: { type: "heal", actor: "a", item: "dart", target: "b" } },
])("$name under fog is not refused, but spent", ({ unknown, command }) => {
  const fight = fogBank(unknown, { type: "set", target: "b", pools: { hp: 20 } });
  fight.start("a");
  expect(fight.play(command, fight.ann).text).toMatch(/something unseen (is )?in the way/);
  expect([fight.hp("b"), fight.combatant("a").spent.actions]).toEqual([20, 1]);
});

test("a grenade goes off where an unknown wall stops it", () => {
  const fight = fogBank(wall);
  fight.soldier("before", [5, 5]);
  fight.soldier("behind", [6, 5]);
  fight.play(attackOf("a", [10, 4], { weapon: "grenade" }), fight.ann);
  expect([fight.hp("before"), fight.hp("behind")]).toEqual([47, 50]);
});

test("a door is in reach only by the part of it that is seen", () => {
  const fight = fogBank({ type: "wall", id: "d", door: true, from: [3, 2], to: [8, 2] });
  const open = { type: "door", actor: "a", wall: "d", open: true };
  fight.play({ type: "place", target: "a", at: [7, 2] });
  expect(fight.refusal(open, fight.ann)).toBe("out-of-range");
  fight.play({ type: "place", target: "a", at: [3, 2] });
  expect(fight.refusal(open, fight.ann)).toBeUndefined();
});

test("a door just inside the fog opens from beside it", () => {
  const fight = fogBank({ type: "wall", id: "d", door: true, from: [4.2, 4], to: [4.2, 5] });
  fight.play({ type: "place", target: "a", at: [3, 4] });
  expect(fight.refusal({ type: "door", actor: "a", wall: "d", open: true }, fight.ann)).toBeUndefined();
});

test("a thicket of unknown walls does not use up the work that a move may cause", () => {
  const walls = Array.from({ length: 5_000 }, (_, index) => ({ from: [5.1, 5 + index / 1e4], to: [7.9, 28] }));
  const fight = fogBank({ type: "editScene", walls });
  fight.play({ type: "edit", target: "a", size: 3 });
  const path = Array.from({ length: 599 }, (_, step) => [2 + (step % 2), 5 + (step % 2)]);
  expect(fight.refusal({ type: "move", actor: "a", path: [...path, [3, 5]] }, fight.ann)).toBeUndefined();
});

test("no refusal, request or preview depends on the walls, smoke and creatures under fog", () => {
  const half = (least, most) => fc.integer({ min: least * 2, max: most * 2 }).map((halves) => halves / 2);
  const deep = fc.tuple(half(5, 8), half(0, 9));
  const secret = fc.oneof(
    fc.record({ type: fc.constant("wall"), from: deep, to: deep, door: fc.boolean() }),
    fc.record({
      type: fc.constant("editWall"),
      wall: fc.constant("half-seen"),
      to: fc.tuple(half(5, 8), fc.constant(6)),
    }),
    fc.nat(9).map((y) => ({ type: "add", name: "Lurker", at: [6, y], sheet: { hp: 5 } })),
    fc.nat(9).map((y) => ({ type: "damage", at: [6, y], profile: "NDM | SMK" })),
  );
  const square = fc.tuple(fc.nat(12), fc.nat(9));
  const property = fc.property(
    fc.array(secret, { minLength: 1 }),
    square,
    fc.constantFrom(1, 2),
    (secrets, to, size) => {
      const tables = [[], secrets].map((commands) => {
        const fight = fogBank({ type: "wall", id: "half-seen", from: [2, 6], to: [5, 6], door: true });
        fight.play({ type: "edit", target: "a", size });
        for (const command of commands) fight.send(command);
        fight.start("a");
        return fight;
      });
      const [bare, full] = tables.map((fight) => {
        const commands = [
          { type: "move", actor: "a", to },
          attackOf("a", "b"),
          attackOf("a", to, { weapon: "grenade" }),
          { type: "heal", actor: "a", item: "dart", target: "b" },
          { type: "door", actor: "a", wall: "half-seen", open: true },
        ];
        const preview = previewMove(fight.knowledge(fight.ann), "a", to);
        const answers = commands.flatMap((command) => {
          const asked = fight.send({ type: "ask", command }, fight.ann).error;
          const reason = Object.values(fight.view(fight.ann).requests).map((request) => request.reason);
          const { error } = fight.send(command, fight.ann);
          if (!error) fight.play({ type: "undo" });
          return [asked, reason.sort(), error];
        });
        expect(answers[2]).toEqual(preview.refusal?.error);
        return [preview, answers];
      });
      expect(full).toEqual(bare);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("help through an unknown wall is spent, and cures nothing", () => {
  const fight = new Fight(vitality);
  const ann = fight.seat("Ann");
  const sheet = { vitality: 40, wounds: 10 };
  fight.add("a", [1, 4], sheet, { controller: ann.seat, ...armed("5 cold", { range: 12 }) });
  fight.add("b", [10, 4], sheet);
  fight.damage("b", "1 persistent fire");
  fight.play({
    type: "fog",
    covered: true,
    boxes: [
      [
        [4, 0],
        [8, 29],
      ],
    ],
  });
  fight.play(wall);
  const { text } = fight.play({ type: "counter", actor: "a", weapon: "w", target: "b", against: "fire" }, ann);
  expect([text, fight.conditions("b")]).toEqual(["a finds something unseen in the way.", { "persistent-fire": 1 }]);
});
