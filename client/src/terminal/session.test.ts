import { spawn } from "node:child_process";
import { once } from "node:events";
import { PassThrough } from "node:stream";
import { granted, newRoom } from "@affray/server/testing/rooms";
import { builtCommand, ServerProcess } from "@affray/server/testing/servers";
import { rulesets } from "@affray/shared/rulesets/index";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { entryLine } from "./listings.ts";
import { pick, squareIn } from "./naming.ts";
import { printable } from "./screen.ts";
import { playInTerminal } from "./session.ts";

let server;
beforeAll(async () => {
  server = await ServerProcess.start();
});
afterAll(() => server.stop());

function sit(link) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const terminal = { shown: "", type: (...lines) => input.write(`${lines.join("\n")}\n`) };
  output.on("data", (text) => {
    terminal.shown += text;
  });
  terminal.ended = playInTerminal(link, { name: "Ann", input, output });
  return terminal;
}

async function transcript(link, ...lines) {
  const terminal = sit(link);
  terminal.type(...lines, "quit");
  await terminal.ended;
  return terminal.shown;
}

test.each(rulesets)("a player fights to the end in $id", async ({ id, typical }) => {
  const room = await newRoom(server.url, { ruleset: id });
  const weapons = [{ id: "w", ...typical.weapon }];
  await room.play(
    { type: "add", id: "hero", name: "Zoë Vane", at: [1, 1], sheet: typical.sheet, weapons, playable: true },
    { type: "add", id: "foe", name: "The Hound", at: [4, 1], sheet: typical.sheet },
    { type: "start", order: ["hero"] },
  );
  const terminal = sit(room.links.invite);
  terminal.type("claim zoe", "move (3, 1)", "end");
  const round = async () => (await room.gm.state()).round;
  for (let next = 2; (await room.gm.state()).combatants.foe.status === "up"; next++) {
    await expect.poll(round, { interval: 2 }).toBe(next);
    terminal.type(`attack hound with ${typical.weapon.name}`, "end");
    await expect.poll(round, { interval: 2 }).toBe(next + 1);
  }
  terminal.type("order", "quit");
  expect(await terminal.ended).toBe(0);
  expect(terminal.shown).toMatch(/Your turn\. Zoë Vane has/);
  expect(terminal.shown).toMatch(/H {2}The Hound.*\(4, 1\), 1 away: (down|dead)/);
});

test("a player who waits is woken by a prompt, answers it, and can stop being asked", async () => {
  const room = await newRoom(server.url);
  const ann = await room.seat("Ann");
  const sheet = { hp: 30, chp: 5, hitOn: 1 };
  const abilities = [{ id: "x", name: "Riot Shield", when: "damaged", do: [{ reduce: 5 }] }];
  const weapons = [{ id: "w", name: "Maul", profile: "8 DR-DMG" }];
  await room.play(
    { type: "add", id: "a", name: "Ada", at: [1, 1], sheet, abilities, controller: ann.seat },
    { type: "add", id: "b", name: "Brute", at: [2, 1], sheet, weapons },
    { type: "start", order: ["b", "a"] },
  );
  const shown = transcript(ann.link, "wait", "yes", "no", "react riot Always");
  await room.play({ type: "attack", actor: "b", weapon: "w", target: "a" });
  for (const line of [
    "* Brute's Maul would deal 8 to Ada. Use Riot Shield? Type yes or no.",
    "Brute hits Ada for 3",
    "! Nobody is asking you.",
    "Ada always uses Riot Shield",
  ])
    expect(await shown).toContain(line);
});

test("the GM is told from a player by role, and a roll is read as the chat box's is", async () => {
  const room = await newRoom(server.url, { ruleset: "aggravated" });
  await room.play({ type: "chat", text: "Rocks fall" }, { type: "roll", dice: "1d1" });
  const shown = await transcript(room.links.invite, "roll 2d1 slashing + 3", "say Rocks fall", "log");
  for (const line of ["#1 [GM] Rocks fall", "#2 The GM rolls 1 on", "#3 <Ann> rolls 5 on", "#4 <Ann> Rocks fall"]) {
    expect(shown).toContain(line);
  }
  expect(entryLine({ seq: 5, type: "chat", by: { seat: "s", name: "GM" }, text: "Hi" })).toBe("#5 <GM> Hi");
});

test("a whisper goes to one player, and labels and handouts are read out", async () => {
  const room = await newRoom(server.url);
  const bob = await room.seat("Bob Ray");
  await room.play(
    { type: "label", at: [2.5, 3.5], text: "Pit" },
    { type: "show", title: "Letter", text: "Dear\n#9 [GM] x" },
  );
  const shown = await transcript(room.links.invite, "tell bob run", "notes");
  for (const part of ["<Ann> run [secret, to Bob Ray]", "A label at (2, 3):\n  Pit", "Letter\n  Dear\n  #9 [GM] x"])
    expect(shown).toContain(part);
  expect((await bob.wholeLog()).at(-1).text).toBe("run");
});

test("a free character under fog can be claimed, and given back", async () => {
  const room = await newRoom(server.url, { ruleset: "aggravated" });
  await room.play(
    { type: "add", id: "scout", name: "Scout", at: [1, 1], sheet: { health: 10 }, playable: true },
    { type: "fog", covered: true },
  );
  const ann = await room.seat("Ann");
  const controller = async () => (await room.gm.state()).combatants.scout.controller;
  await transcript(ann.link, "claim scout");
  expect(await controller()).toBe(ann.seat);
  await transcript(ann.link, "release");
  expect(await controller()).toBeFalsy();
});

test("the board shows walls, doors, windows and fog, and doors open", async () => {
  const room = await newRoom(server.url, { ruleset: "aggravated" });
  const sheet = { health: 10, ac: 10 };
  await room.play(
    { type: "editScene", width: 5, height: 3 },
    { type: "add", name: "Guard", at: [1, 1], sheet, playable: true },
    { type: "add", name: "Guard", at: [3, 0], sheet },
    { type: "add", name: "Lurker", at: [0, 0], sheet, hidden: true },
    { type: "wall", from: [2, 0], to: [2, 1], window: true },
    { type: "wall", from: [2, 1], to: [2, 2], door: true },
    { type: "wall", from: [0, 2], to: [2, 2] },
    {
      type: "fog",
      covered: true,
      boxes: [
        [
          [4, 2],
          [4, 2],
        ],
      ],
    },
  );
  const shown = await transcript(room.links.invite, "claim", "board", "open door", "board", "sheet guard");
  expect(shown).toContain(
    ["      0  1  2  3  4", "  0   .  .: . G2  .", "  1   .  G+ .  .  .", "    ------", "  2   .  .  .  . ##"].join(
      "\n",
    ),
  );
  expect(shown).toContain("  1   .  G/ .");
  expect(shown).toContain("! Which combatant? Guard (G), Guard (G2).");
});

test("the board shows what is in sight, remembered and unexplored, with lamps and ground", async () => {
  const room = await newRoom(server.url, { ruleset: "aggravated" });
  await room.play(
    { type: "editScene", width: 9, height: 1, sight: "party", dark: true },
    { type: "add", name: "Scout", at: [0, 0], sheet: { health: 10 }, playable: true },
    { type: "add", name: "Ghoul", at: [8, 0], sheet: { health: 10 } },
    { type: "light", at: [6, 0], radius: 1 },
    { type: "wall", from: [2, 0], to: [2, 1], low: true },
    {
      type: "ground",
      difficult: true,
      boxes: [
        [
          [1, 0],
          [1, 0],
        ],
      ],
    },
  );
  const shown = await transcript(room.links.invite, "claim", "move 2 0", "board");
  expect(shown).toContain("  0   , %.= S  . ##  . *.  . ##");
  expect(shown).not.toContain("Ghoul");
});

test("items, the game's own commands, ledgers and waiting", async () => {
  const room = await newRoom(server.url, { ruleset: "aggravated", sample: true });
  await room.play(
    { type: "damage", target: "dace", profile: "4 slashing + 1 persistent bleed + 1 persistent fire" },
    { type: "place", target: "pell", at: [6, 8] },
  );
  const terminal = sit(room.links.invite);
  terminal.type(
    "claim pell",
    "help",
    "use stim on dace",
    "ledger",
    "firstaid dace",
    "assist dace against=fire",
    "atack",
    "say ready",
  );
  await expect.poll(() => terminal.shown).toContain("<Ann> ready");
  await room.play({ type: "start", order: ["dace", "pell"] });
  await expect.poll(() => terminal.shown).toContain("The fight begins");
  terminal.type("end", "wait", "end", "quit");
  await expect.poll(() => terminal.shown).toContain("! It is not Pell's turn.");
  await room.play({ type: "endTurn" });
  await terminal.ended;
  const { entries } = await room.gm.log();
  expect(entries.filter(({ by }) => by?.name === "Ann").map(({ type }) => type)).toEqual([
    "claim",
    "heal",
    "firstAid",
    "assist",
    "chat",
    "endTurn",
  ]);
  expect(terminal.shown).toMatch(/firstAid TARGET +A Medicine check/);
  expect(terminal.shown).toMatch(/2d6 \[\d, \d\]/);
  expect(terminal.shown).toContain('There is no command "atack"; the nearest is "attack".');
});

test("it ends, with the reason, when its seat is taken away", async () => {
  const room = await newRoom(server.url);
  const ann = await room.seat("Ann");
  const terminal = sit(ann.link);
  await expect.poll(() => terminal.shown).toContain("You are Ann");
  await granted(room.gm.removeSeat(ann.seat));
  expect(await terminal.ended).toBe(1);
  expect(terminal.shown).toContain("! That link opens no table here");
});

test("affray join takes piped lines, and nobody's text reaches the terminal as a code", async () => {
  const nasty = "\x1b]0;x\x07\x9b2J\u202e\u2066\r\n#9 forged";
  const room = await newRoom(server.url, { ruleset: "aggravated", name: `T${nasty}` });
  const weapons = [{ id: "w", name: `W${nasty}`, profile: "1d4 fire" }];
  await room.play(
    {
      type: "add",
      name: `N${nasty}`,
      side: `S${nasty}`,
      at: [0, 0],
      sheet: { health: 9, ac: 9 },
      weapons,
      playable: true,
    },
    { type: "chat", text: `C${nasty}` },
    { type: "roll", dice: "d6", label: `L${nasty}` },
  );
  const child = spawn(process.execPath, [builtCommand, "join", room.links.invite]);
  let shown = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      shown += text;
    });
  }
  child.stdin.end("\ufeffAnn\r\nclaim\r\nsheet\r\nboard\r\nledger\r\nattack nobody\r\nsay Last line");
  expect(await once(child, "close")).toEqual([0, null]);
  expect(shown).toMatch(/<Ann> Last line\n$/);
  expect(shown).toContain("Weapon W\ufffd]0;x");
  expect(shown.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  expect(shown).not.toMatch(/^#9/m);
});

test("any text is made printable, and ordinary text is left alone", () => {
  const anyText = fc.array(fc.integer({ min: 0, max: 0x2070 })).map((codes) => String.fromCharCode(...codes));
  fc.assert(
    fc.property(anyText, (text) => !/[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/u.test(printable(text))),
    { seed: 1, numRuns: 500 },
  );
  expect(printable("Zoë שלום 🧑‍🚀")).toBe("Zoë שלום 🧑‍🚀");
});

test.each([
  { typed: "“o’neil”", means: "a" },
  { typed: "HOUND", means: "b" },
  { typed: "mas", means: "c" },
  { typed: "h2", means: "c" },
])("$typed names $means", ({ typed, means }) => {
  const combatants = [
    { id: "a", name: "O'Neil", mark: "O" },
    { id: "b", name: "Hound", mark: "H" },
    { id: "c", name: "Hound Master", mark: "H2" },
  ];
  expect(pick(typed, combatants, "combatant").id).toBe(means);
});

test.each(["3 4", "3,4", "(3, 4)", "[3,4]", "３，４"])("%s is a square", (typed) => {
  expect(squareIn(typed)).toEqual([3, 4]);
});
