import { seededDice } from "../dice/seeded-dice.ts";

// The party roams west of a wall down x = 10. The vault, to the east, is shut.

function drawOf(seed) {
  const dice = seededDice(seed);
  const number = (from, to) => from + dice.roll(to - from + 1) - 1;
  return { number, pick: (list) => list[number(0, list.length - 1)], flag: () => number(0, 1) === 1 };
}

function creature({ typical }, id, at, more) {
  const weapons = [{ id: "w", ...typical.weapon, range: 30 }];
  return { type: "add", id, name: id, at, sheet: typical.sheet, weapons, ...more };
}

/** What the party may come to see, by `seed`. By `secretSeed`, one part of the vault's wall may be a secret door. */
export function vaultScene(ruleset, seat, seed, secretSeed) {
  const [open, secret] = [drawOf(seed), drawOf(secretSeed)];
  const entrance = secret.flag() && { door: true, secret: true, locked: secret.flag() };
  return [
    { type: "editScene", width: 20, height: 10, sight: "party", dark: open.flag() },
    { type: "wall", id: "north", from: [10, 0], to: [10, 4] },
    { type: "wall", id: "entrance", from: [10, 4], to: [10, 5], ...entrance },
    { type: "wall", id: "south", from: [10, 5], to: [10, 10] },
    { type: "wall", id: "inner", from: [open.number(2, 8), 0], to: [open.number(2, 8), 6.5], door: open.flag() },
    { type: "wall", id: "long", from: [7, 8], to: [secret.number(12, 20), 8] },
    creature(ruleset, "hero", [1, 1], { controller: seat, light: open.number(0, 3) }),
    creature(ruleset, "guard", [9, 2]),
  ];
}

/** What the GM does in the vault: `count` commands, some of which are refused. */
export function vaultSecrets(ruleset, seed, count) {
  const { number, pick, flag } = drawOf(seed);
  const square = () => [number(12, 19), number(0, 9)];
  const id = () => `secret-${number(0, 2)}`;
  const kinds = [
    () => creature(ruleset, id(), square(), { light: number(0, 9) }),
    () => ({ type: "wall", id: id(), from: square(), to: square(), ...pick([{}, { door: true }, { low: true }]) }),
    () => ({ type: "door", wall: id(), open: flag() }),
    () => ({ type: "removeWalls", walls: [id()] }),
    () => ({ type: "editWall", wall: "entrance", locked: flag() }),
    () => ({ type: "light", id: id(), at: square(), radius: number(1, 12) }),
    () => ({ type: "removeLight", light: id() }),
    () => ({ type: "ground", difficult: flag(), boxes: [[square(), square()]] }),
    () => ({ type: "fog", covered: flag(), boxes: [[square(), square()]] }),
    () => ({ type: "move", actor: id(), to: square() }),
    () => ({ type: "attack", actor: id(), weapon: "w", target: id() }),
    () => ({ type: "damage", at: square(), profile: pick(profilesOf(ruleset)) }),
  ];
  return Array.from({ length: count }, () => pick(kinds)());
}

function profilesOf({ sample }) {
  return sample.commands.flatMap(({ weapons = [] }) => weapons.map(({ profile }) => profile));
}

/** What a player might try, exploring and feeling for the vault. */
export function vaultProbes(seed, count) {
  const { number, pick, flag } = drawOf(seed);
  const id = () => `secret-${number(0, 2)}`;
  const kinds = [
    () => ({ type: "move", to: [number(0, 9), number(0, 9)] }),
    () => ({ type: "move", to: [9, number(3, 5)] }),
    () => ({ type: "move", to: [number(10, 19), number(0, 9)] }),
    () => ({ type: "attack", weapon: "w", target: pick(["guard", id()]) }),
    () => ({ type: "door", wall: pick(["inner", "entrance", id()]), open: flag() }),
  ];
  return Array.from({ length: count }, () => {
    const command = { ...pick(kinds)(), actor: "hero" };
    return number(1, 6) === 1 ? { type: "ask", command } : command;
  });
}
