import { seededDice } from "../dice/seeded-dice.ts";

// The right half of the board ends under fog. What the players will see stays in the top left quarter.
const fogEverything = { type: "fog", covered: true };
const liftLeftHalf = {
  type: "fog",
  covered: false,
  boxes: [
    [
      [0, 0],
      [19, 29],
    ],
  ],
};

function drawOf(seed) {
  const dice = seededDice(seed);
  const number = (from, to) => from + dice.roll(to - from + 1) - 1;
  return { number, pick: (list) => list[number(0, list.length - 1)] };
}

function creature({ typical }, id, at, more) {
  return { type: "add", id, name: id, at, sheet: typical.sheet, weapons: [{ id: "w", ...typical.weapon }], ...more };
}

/** Each thread is a list of steps that keep their order, and each step is commands that stay together. */
function openThreads(ruleset, seat, draw) {
  return [
    [[fogEverything], [liftLeftHalf]],
    [[creature(ruleset, "hero", [1, 1])], [{ type: "assign", target: "hero", controller: seat }]],
    [[creature(ruleset, "guard", [3, 3])], [{ type: "place", target: "guard", at: [draw.number(4, 9), 2] }]],
    [[{ type: "wall", id: "gate", from: [2, 5], to: [draw.number(3, 9), 5], door: true }]],
  ];
}

function secretThreads(ruleset, draw) {
  return Array.from({ length: draw.number(0, 8) }, (_, index) => {
    const id = `secret-${index}`;
    const row = 15 + index;
    const [inTheOpen, underFog] = [draw.number(0, 19), draw.number(22, 35)].map((x) => [x, row]);
    const add = creature(ruleset, id, inTheOpen, { name: `Secret ${draw.number(1, 999)}` });
    const wall = { type: "wall", id, from: underFog, to: [underFog[0] + 2, draw.number(0, 29)], door: index % 2 === 0 };
    const hurt = { type: "damage", target: id, profile: ruleset.typical.weapon.profile };
    const [hide, undo, redo] = [{ type: "hide", target: id }, { type: "undo" }, { type: "redo" }];
    return draw.pick([
      [[add], [hurt], [hide]],
      [[add], [{ type: "place", target: id, at: underFog }], [{ type: "condition", target: id, name: "Marked" }]],
      [[add], [{ type: "assign", target: id, controller: null }], [hide, undo, redo]],
      [[add], [hide], [{ type: "reveal", target: id }, undo]],
      [[add, undo]],
      [[add], [{ type: "remove", target: id }]],
      [[wall]],
      [[{ ...wall, from: inTheOpen }], [{ type: "editWall", wall: id, from: underFog }]],
      [[{ type: "addScene", id, name: add.name }], [{ ...add, scene: id }]],
      [[{ type: "addScene", id, name: add.name }, { type: "goToScene", scene: id }, undo]],
    ]);
  });
}

/**
 * A GM's preparation, in a random order. For one `seed`, every `secretSeed` leaves the same in the players' sight:
 * `hero`, who is the seat's, `guard` and `gate`. All else has an id from `secret-0` to `secret-7`.
 */
export function randomPreparation(ruleset, seat, seed, secretSeed) {
  const draw = drawOf(secretSeed);
  const open = shuffledTogether(openThreads(ruleset, seat, drawOf(seed)), drawOf(seed));
  return shuffledTogether([open, ...secretThreads(ruleset, draw)], draw).flat();
}

function shuffledTogether(threads, draw) {
  const steps = [];
  for (let left = threads; left.length > 0; left = left.filter(({ length }) => length > 0))
    steps.push(draw.pick(left).shift());
  return steps;
}

/** What a player might try afterwards, feeling for the secrets. None of it rolls a die. */
export function randomProbes(seed) {
  const draw = drawOf(seed);
  return Array.from({ length: 12 }, () => {
    const target = `secret-${draw.number(0, 7)}`;
    return draw.pick([
      { type: "move", actor: "hero", to: [draw.number(0, 19), draw.number(0, 29)] },
      { type: "move", actor: "hero", to: [draw.number(0, 19), draw.number(15, 22)] },
      { type: "attack", actor: "hero", weapon: "w", target },
      { type: "door", actor: "hero", wall: target, open: true },
      { type: "claim", target },
      { type: "endTurn", actor: target },
    ]);
  });
}
