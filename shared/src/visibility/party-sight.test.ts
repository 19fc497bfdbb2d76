import { describe, expect, test } from "vitest";
import { playersPicture } from "../preview/players-picture.ts";
import { crimsonBlues } from "../rulesets/crimson-blues/index.ts";
import { rulesets } from "../rulesets/index.ts";
import { attackOf, gm, spectator } from "../testing/fight.ts";
import { House } from "../testing/house.ts";

const open = { open: true };
const dark = { dark: true };

test.each(rulesets)(
  "in $name a door shows the room behind it, which is then remembered without its creatures",
  (ruleset) => {
    const house = new House({ ruleset });
    house.monster("ghoul", [8, 4]);
    house.hero();
    expect(house.everything(spectator)).not.toContain("ghoul");
    house.door(true);
    expect([house.inView(), house.squares([8, 4])]).toEqual([["ghoul", "a"], ["seen"]]);
    house.door(false);
    expect([house.inView(), house.squares([8, 4])]).toEqual([["a"], ["remembered"]]);
    expect(house.refusal(attackOf("a", "ghoul"), house.ann)).toBe("not-found");
  },
);

describe("the party's eyes", () => {
  test("are the free characters until a seat has one, and those are always seen", () => {
    const house = new House();
    house.monster("a", [1, 1], { playable: true });
    house.monster("b", [9, 1], { playable: true });
    expect(house.squares([1, 2], [9, 2])).toEqual(["seen", "seen"]);
    house.play({ type: "claim", target: "a" }, house.ann);
    expect([house.squares([1, 2], [9, 2]), house.inView()]).toEqual([
      ["seen", "remembered"],
      ["a", "b"],
    ]);
  });

  test.each([
    { what: "down", command: { type: "set", target: "a", status: "down" }, squares: ["seen", "seen"] },
    { what: "dead", command: { type: "set", target: "a", status: "dead" }, squares: ["remembered", "remembered"] },
    { what: "blinded", command: { type: "condition", target: "a", name: "blinded" }, squares: ["seen", "remembered"] },
    {
      what: "on a scene with a short range",
      command: { type: "editScene", sightRange: 1 },
      squares: ["seen", "remembered"],
    },
  ])("one that is $what has its neighbour and the square beyond as $squares", ({ command, squares }) => {
    const house = new House();
    house.hero();
    house.play(command);
    expect(house.squares([3, 3], [2, 4])).toEqual(squares);
  });

  test("a large one sees from each of its squares", () => {
    const house = new House({ door: open });
    house.hero([3, 3], { size: 2 });
    expect(house.squares([19, 4])).toEqual(["seen"]);
  });
});

test("a player cannot put a new eye on ground that the party has not seen", () => {
  const house = new House();
  house.hero();
  house.play({ type: "settings", settings: { playersAdd: true } });
  const summon = (at) => house.refusal({ type: "add", name: "Imp", at, sheet: house.ruleset.typical.sheet }, house.ann);
  expect([summon([8, 4]), summon([3, 4])]).toEqual(["forbidden", undefined]);
});

test("a player's first character waits for the GM to say where it comes in, and sees nothing until then", () => {
  const house = new House();
  house.monster("ghoul", [8, 4]);
  const add = { type: "add", name: "Vera", at: [8, 4], sheet: house.ruleset.typical.sheet };
  for (const more of [{ id: "ghoul" }, { hidden: true }, { light: 9 }])
    expect(house.refusal({ type: "ask", command: { ...add, ...more } }, house.ann)).toBe("forbidden");
  house.play({ type: "ask", command: add }, house.ann);
  const [[request, { arrival }]] = Object.entries(house.view(gm).requests);
  expect([arrival, house.inView()]).toEqual([true, []]);
  expect(house.refusal({ type: "allow", request, at: [8, 4] })).toBe("blocked");
  house.play({ type: "allow", request, at: [2, 2] });
  expect(Object.values(house.view(house.ann).combatants)).toMatchObject([{ name: "Vera", at: [2, 2] }]);
  expect(house.everything(house.ann)).not.toContain("ghoul");
});

describe("in the dark", () => {
  test.each([
    { by: "nothing", seen: false },
    { by: "its darkvision", hero: { darkvision: 4 }, seen: true },
    { by: "too little darkvision", hero: { darkvision: 3 }, seen: false },
    { by: "its own torch", hero: { light: 4 }, seen: true },
    { by: "the other's torch", ghoul: { light: 1 }, seen: true },
    { by: "a lamp", lamp: [8, 6], seen: true },
    { by: "a lamp behind a wall", lamp: [4, 7], seen: false },
    { by: "a third one's torch", third: {}, seen: true },
    { by: "a hidden one's torch", third: { hidden: true }, seen: false },
  ])("an eye with $by sees a creature 4 away: $seen", ({ hero, ghoul, lamp, third, seen }) => {
    const house = new House({ scene: dark, door: open });
    house.hero([4, 4], hero);
    house.monster("ghoul", [8, 4], ghoul);
    if (lamp) house.play({ type: "light", at: lamp, radius: 6 });
    if (third) house.monster("third", [8, 8], { light: 4, ...third });
    expect(house.inView().includes("ghoul")).toBe(seen);
  });

  test("a lamp is shown once its square is explored, and can be moved and put out", () => {
    const house = new House({ scene: dark });
    house.hero();
    house.play({ type: "light", id: "lamp", at: [9, 4], radius: 1 });
    expect(house.everything(house.ann)).not.toContain("lamp");
    house.door(true);
    expect(house.view(house.ann).lights).toEqual({ lamp: { scene: "main", at: [9, 4], radius: 1 } });
    house.play({ type: "light", id: "lamp", at: [14, 4], radius: 1 });
    expect(house.squares([9, 4], [14, 4])).toEqual(["remembered", "seen"]);
    house.play({ type: "removeLight", light: "lamp" });
    expect([house.view(house.ann).lights, house.squares([14, 4])]).toEqual([{}, ["remembered"]]);
  });
});

test("smoke is seen from outside, and hides what is in it and behind it", () => {
  const house = new House({ ruleset: crimsonBlues, door: open });
  house.hero();
  house.monster("ghoul", [18, 4]);
  house.damage([12, 4], "NDM | AOE-PBR/SD (SMK)");
  const [{ squares }] = Object.values(house.view(house.ann).areas);
  expect([house.inView(), house.squares([10, 4], [11, 4])]).toEqual([["a"], ["seen", "remembered"]]);
  expect(squares).toContainEqual([4, 11, 11]);
});

test("painted fog and Hide hide on top of sight, and players are not sent the fog's outline", () => {
  const house = new House();
  house.hero();
  house.monster("fogged", [0, 0]);
  house.monster("hidden", [2, 2], { hidden: true });
  house.play({
    type: "fog",
    covered: true,
    boxes: [
      [
        [0, 0],
        [0, 0],
      ],
      [
        [9, 0],
        [9, 9],
      ],
    ],
  });
  expect([house.inView(), house.squares([0, 0]), house.view(house.ann).scenes.main.fog]).toEqual([
    ["a"],
    ["unknown"],
    [],
  ]);
});

describe("a move", () => {
  test("explores from each square, stops where an enemy comes into sight, and keeps what is left", () => {
    const house = new House({ scene: dark, door: open });
    house.hero([0, 4], { light: 2 });
    house.monster("ghoul", [8, 4]);
    house.start("a");
    expect(house.walk([9, 4]).text).toBe("a moves 6 squares, and stops on seeing an enemy.");
    expect([house.combatant("a").spent.squares, house.squares([2, 2])]).toEqual([6, ["remembered"]]);
    house.walk([9, 4]);
    expect(house.combatant("a").at).toEqual([9, 4]);
  });

  test.each([
    { what: "an ally", more: { side: "Wardens" }, ends: [11, 4] },
    { what: "someone hidden", more: { hidden: true }, ends: [11, 4] },
    { what: "an enemy", more: { side: "Ghouls" }, ends: [7, 4] },
  ])("past $what ends at $ends", ({ more, ends }) => {
    const house = new House({ scene: dark, door: open });
    house.hero([4, 4], { side: "Wardens" });
    house.monster("other", [8, 5], more);
    house.walk([11, 4]);
    expect(house.combatant("a").at).toEqual(ends);
  });

  test("never ends on a creature that it finds on the way", () => {
    const house = new House({ scene: dark, door: open });
    house.hero([4, 4], { side: "Wardens" });
    house.monster("friend", [8, 4], { side: "Wardens" });
    house.walk([8, 4]);
    expect(house.combatant("a").at).toEqual([7, 4]);
  });

  test("of a monster is told only as far as it was seen", () => {
    const house = new House({ door: open });
    house.hero([0, 4]);
    house.monster("ghoul", [12, 0]);
    house.play({ type: "move", actor: "ghoul", to: [12, 9] });
    const { text, cues } = house.log(house.ann).at(-1);
    expect([text, cues[0].squares, house.inView()]).toEqual([
      "ghoul moves.",
      [
        [12, 3],
        [12, 4],
        [12, 5],
      ],
      ["a"],
    ]);
  });
});

test("a shot from out of sight comes from someone, with no line", () => {
  const house = new House({ scene: dark, door: open });
  house.hero();
  house.monster("ghoul", [12, 4]);
  house.attack("ghoul", "a");
  expect(house.log(house.ann).at(-1)).toMatchObject({ text: expect.stringMatching(/^Someone/), cues: [] });
  expect(house.everything(house.ann)).not.toContain("ghoul");
});

describe("doors", () => {
  test("one that is out of sight stays as it was last seen, though the GM's other edits show", () => {
    const house = new House({ scene: dark });
    house.hero();
    house.walk([0, 4]);
    const before = house.everything(house.ann);
    house.door(true, gm);
    expect([house.everything(house.ann), house.wall("d").open]).toEqual([before, false]);
    house.play({ type: "wall", id: "new", from: [3, 3], to: [4, 3] });
    expect(house.wall("new")).toBeDefined();
    house.walk([4, 4]);
    house.walk([0, 4]);
    house.door(false, gm);
    expect(house.wall("d").open).toBe(true);
  });

  test("a locked one tells of its lock only when it is tried, and opens for the GM", () => {
    const house = new House({ door: { locked: true } });
    house.hero([0, 4]);
    const command = { type: "door", wall: "d", open: true, actor: "a" };
    house.play({ type: "ask", command }, house.ann);
    expect(house.refusal(command, house.ann)).toBe("out-of-range");
    expect(house.everything(house.ann) + JSON.stringify(house.wall("d"))).not.toContain("locked");
    house.walk([4, 4]);
    expect(house.refusal(command, house.ann)).toBe("blocked");
    house.door(true, gm);
    expect(house.wall("d").open).toBe(true);
  });

  test.each([
    { how: "opens it", command: { type: "door", wall: "d", open: true } },
    { how: "clears the secret", command: { type: "editWall", wall: "d", secret: false } },
  ])("a secret one is a wall until the GM $how, and a door from then on", ({ command }) => {
    const house = new House({ door: { secret: true } });
    house.hero();
    expect(house.wall("d").door).toBe(false);
    expect(house.refusal({ type: "door", wall: "d", open: true, actor: "a" }, house.ann)).toBe("invalid");
    house.play(command);
    house.door(!house.wall("d").open);
    house.door(!house.wall("d").open);
    expect(house.wall("d").door).toBe(true);
  });
});

describe("what is explored", () => {
  function explored() {
    const house = new House();
    house.hero();
    house.door(true);
    house.door(false);
    return house;
  }

  test("goes with undo, and comes back with redo", () => {
    const house = explored();
    for (const type of ["undo", "undo"]) house.play({ type });
    expect(house.squares([8, 4])).toEqual(["unknown"]);
    for (const type of ["redo", "redo"]) house.play({ type });
    expect(house.squares([8, 4])).toEqual(["remembered"]);
  });

  const image = { id: "map-1", x: 0, y: 0, width: 20, height: 10 };
  test.each([
    { after: "forget", commands: [{ type: "forget" }], is: "unknown" },
    { after: "new walls", commands: [{ type: "editScene", walls: [{ from: [5, 0], to: [5, 10] }] }], is: "unknown" },
    { after: "a new map", commands: [{ type: "editScene", image }], is: "unknown" },
    {
      after: "being cut off the board",
      commands: [6, 20].map((width) => ({ type: "editScene", width })),
      is: "unknown",
    },
    { after: "a new name", commands: [{ type: "editScene", name: "Crypt" }], is: "remembered" },
    { after: "an undone forget", commands: [{ type: "forget" }, { type: "undo" }], is: "remembered" },
    {
      after: "a visit elsewhere",
      commands: [
        { type: "addScene", id: "b", name: "B" },
        ...["b", "main"].map((scene) => ({ type: "goToScene", scene })),
      ],
      is: "remembered",
    },
  ])("is $is after $after", ({ commands, is }) => {
    const house = explored();
    for (const command of commands) house.play(command);
    expect(house.squares([8, 4], [1, 1])).toEqual([is, "seen"]);
  });

  test("holds nothing that a batch showed in one step and hid in the next", () => {
    const house = new House();
    house.hero();
    house.monster("ghoul", [8, 4]);
    const place = (at) => ({ type: "place", target: "a", at });
    house.play({ type: "batch", commands: [place([9, 9]), { type: "study", target: "ghoul" }, place([1, 1])] });
    expect(house.squares([8, 4])).toEqual(["unknown"]);
    expect(house.everything(house.ann)).not.toContain("ghoul");
  });

  test("holds a walk that follows a forget in one batch", () => {
    const house = explored();
    house.door(true);
    const move = (to) => ({ type: "move", actor: "a", to });
    const commands = [{ type: "forget" }, { type: "ground", difficult: true }, move([6, 4]), move([0, 0])];
    house.play({ type: "batch", commands });
    expect(house.squares([6, 0])).toEqual(["remembered"]);
  });

  test("does not make a step's entry any larger", () => {
    const sizes = [false, true].map((hasRoamed) => {
      const house = new House({ scene: { width: 100, height: 200, sightRange: 6 } });
      house.hero([20, 100]);
      for (let y = 100; hasRoamed && y < 200; y += 20) for (const x of [90, 10]) house.walk([x, y]);
      house.play({ type: "place", target: "a", at: [40, 40] });
      house.walk([41, 40]);
      house.walk([42, 40]);
      const { changes, projection } = house.entries.at(-1);
      return JSON.stringify([changes, projection]).length;
    });
    expect(sizes[1]).toBe(sizes[0]);
  });
});

test("a step stores nothing of what a distant companion has in sight", () => {
  const stored = [false, true].map((hasCompanion) => {
    const house = new House({ scene: { width: 100, height: 100, sightRange: 6 } });
    house.hero([20, 20]);
    if (hasCompanion) house.monster("b", [80, 80], { controller: house.ann.seat });
    house.walk([21, 20]);
    house.walk([22, 20]);
    expect(house.squares([81, 80])).toEqual([hasCompanion ? "seen" : "unknown"]);
    return house.entries.at(-1).changes;
  });
  expect(stored[1]).toEqual(stored[0]);
});

describe("while nobody watches", () => {
  const place = (at) => ({ type: "place", target: "a", at });
  const move = (to) => ({ type: "move", actor: "a", to });
  const door = (isOpen) => ({ type: "door", wall: "d", open: isOpen, actor: "a" });
  const shutOff = { type: "wall", from: [6, 0], to: [6, 10] };
  test.each([
    { gm: "places a character there and back", commands: [place([9, 4]), place([4, 4])], is: "unknown" },
    {
      gm: "tries the door while it stands there",
      commands: [place([9, 4]), { ...door(true), actor: undefined }, place([0, 0])],
      is: "unknown",
    },
    { gm: "opens the door and then draws a wall", commands: [door(true), shutOff], is: "unknown" },
    {
      gm: "opens the door and then makes it dark",
      commands: [door(true), { type: "editScene", ...dark }],
      is: "unknown",
    },
    {
      gm: "walks it in and out, and then draws a wall",
      commands: [door(true), move([9, 4]), move([0, 0]), shutOff],
      is: "unknown",
    },
    {
      gm: "blinds it there",
      commands: [place([6, 4]), { type: "condition", target: "a", name: "blinded" }],
      is: "remembered",
    },
    {
      gm: "fills the room with smoke",
      commands: [place([6, 4]), { type: "damage", at: [9, 4], profile: "| burst 1, lingers 3, smoke" }],
      is: "remembered",
    },
    {
      gm: "gives it a condition there, and places it back",
      commands: [place([6, 4]), { type: "condition", target: "a", name: "prone" }, place([4, 4])],
      is: "unknown",
    },
    { gm: "walks it in and out", commands: [door(true), move([9, 4]), move([0, 0])], is: "remembered" },
  ])("if the GM $gm, the far room is $is", ({ commands, is }) => {
    const house = new House({ isWatched: false });
    house.hero();
    for (const command of commands) house.play(command);
    expect(house.squares([9, 4])).toEqual([is]);
  });

  test("the party keeps what it had been shown", () => {
    const house = new House();
    house.hero([9, 4]);
    house.isWatched = false;
    for (const command of [{ type: "editScene", name: "Crypt" }, place([1, 1]), shutOff]) house.play(command);
    expect(house.squares([9, 4])).toEqual(["remembered"]);
  });
});

test("a long walk over the largest board, past a thousand lamps, is neither refused nor cut short", () => {
  const lights = Array.from({ length: 1_000 }, (_, index) => ({
    at: [(index * 9) % 300, Math.floor(index * 0.3)],
    radius: 6,
  }));
  const house = new House({ scene: { width: 300, height: 300, dark: true, lights } });
  house.hero([10, 150]);
  house.walk([160, 150]);
  expect(house.combatant("a").at).toEqual([160, 150]);
});

test("the GM's switch to the players' picture has just what a spectator has of the board", () => {
  const house = new House({ scene: dark, door: { secret: true } });
  house.hero([4, 4], { light: 2 });
  house.monster("near", [3, 3]);
  house.monster("far", [9, 4]);
  house.play({ type: "wall", id: "gate", from: [3, 6], to: [4, 6], door: true, locked: true });
  for (const at of [
    [4, 5],
    [9, 9],
  ])
    house.play({ type: "light", at, radius: 1 });
  house.play({ type: "ground", difficult: true });
  house.play({
    type: "fog",
    covered: true,
    boxes: [
      [
        [0, 0],
        [9, 0],
      ],
    ],
  });
  house.play({ type: "removeLight", light: Object.keys(house.view(spectator).lights)[0] });
  house.walk([1, 1]);
  house.play({ type: "door", wall: "gate", open: true });
  const boardOf = ({ view: { scenes, lights, combatants }, walls }) => [scenes, lights, Object.keys(combatants), walls];
  expect(boardOf(playersPicture(house.knowledge()))).toEqual(boardOf(house.knowledge(spectator)));
});
