import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { importTable } from "@affray/client/connection/http-api";
import { seededDice } from "@affray/shared/dice/seeded-dice";
import { LocalTable } from "@affray/shared/local-table";
import { rulesets } from "@affray/shared/rulesets/index";
import { expect, onTestFinished, test } from "vitest";
import { readConfig } from "../config.ts";
import { linesIn, sealed } from "../testing/archives.ts";
import { connect, granted, newRoom } from "../testing/rooms.ts";
import { affray, ServerProcess, scratchFolder } from "../testing/servers.ts";
import { faultIn } from "./checking.ts";
import { loadGames } from "./games.ts";

const examples = new URL("../../../examples/", import.meta.url);
const snowballs = readFileSync(new URL("snowballs.mjs", examples), "utf8");

/** The path of the first file, in a folder that holds them all. */
function written(files) {
  const folder = scratchFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return join(folder, Object.keys(files)[0]);
}

function variant(members, preamble = "") {
  const game = `import { snowballs } from "./snowballs.mjs"; import * as rules from "affray/rules"; ${preamble}
    export default { ...snowballs, ${members} };`;
  return written({ "game.mjs": game, "snowballs.mjs": snowballs });
}

test.each(rulesets)("$name passes the checks that a module must", (ruleset) => {
  expect(faultIn(ruleset)).toBeUndefined();
});

test.each([
  ["", "const a = ;", /game\.mjs:1:\d+: Unexpected ";"/],
  ["", 'import "node:fs";', /game\.mjs:1:\d+: It cannot import "node:fs"\. A game also runs in browsers/],
  ["", 'import { z } from "zod";', /cannot import "zod".*"affray\/rules" \(which has z\)/],
  ["", 'import "https://example.org/dice.js";', /cannot import "https:/],
  ["rest: (name) => import(name)", "", /"import" expression will not be bundled/],
  ["", 'import "./gone.mjs";', /Could not resolve ".\/gone.mjs"/],
  ["", 'import { refuze } from "affray/rules";', /"affray\/rules" for import "refuze". Did you mean .*"refuse"/],
  ["", "await 1;", /cannot use await outside a function/],
  ["name: process.env.NAME", "", /reading 'env'/],
  ["sheetSchema: rules.z.date()", "", /has no z\.date\. It has any, array/],
  ["strike: undefined, heal: undefined", "", /game\.mjs: The ruleset lacks strike, heal\./],
  ["settle: 3", "", /settle: must be a function/],
  ["startTrun() {}", "", /no member "startTrun"; the nearest is "startTurn"/],
  ["sheetSchema: {}", "", /sheetSchema: must be a schema made with z/],
  ["settingsSchema: rules.z.object({})", "", /must extend coreSettingsSchema/],
  ["settingsSchema: rules.coreSettingsSchema.extend({ wind: rules.z.int() })", "", /sound default: .*wind/],
  ['styles: [{ name: "S", description: "", settings: { hitOn: "six" } }]', "", /A style is refused: .*hitOn/],
  ['id: "wawn"', "", /The id "wawn" is taken by W\.A\.W\.N/],
  ['id: ""', "", /game\.mjs: id: /],
  ["typical: { ...snowballs.typical, sheet: { warmth: 0 } }", "", /typical sheet or weapon is refused: .*warmth/],
  ['typical: { ...snowballs.typical, weapon: { name: "Ice", profile: "hard" } }', "", /typical sheet or weapon/],
  ['pools: [{ id: "heat", label: "Heat" }]', "", /poolsOf gives "warmth", which is not in pools/],
  ['sample: { name: "S", commands: [{ type: "remove", target: "x" }] }', "", /Its sample is refused: /],
  ['commands: [{ ...snowballs.commands[0], schema: rules.commandSchema("move", {}) }]', "", /a command "move"/],
  ["rollAttack: () => dye", "", /dye is not defined/],
  ['blurb: "x" + long', `const long = "${"x".repeat(2 ** 20)}";`, /may come to 1 MB/],
])("faulty module %# is refused with the reason", async (members, preamble, reason) => {
  await expect(loadGames([variant(members, preamble)])).rejects.toThrow(reason);
});

test("a module must be a file that exports a game of its own", async () => {
  await expect(loadGames([join(scratchFolder(), "gone.mjs")])).rejects.toThrow(/There is no game module .*gone\.mjs/);
  await expect(loadGames([scratchFolder()])).rejects.toThrow("is not a file");
  await expect(loadGames([written({ "a.mjs": "export const a = {};" })])).rejects.toThrow("exports no ruleset");
  await expect(loadGames([variant(""), variant("")])).rejects.toThrow('The id "snowballs" is taken');
});

test("a module may be TypeScript, import its own files, and export several games", async () => {
  const game = `import { wawn, type Ruleset } from "affray/rules"; import names from "./names.json";
    export const [one, two]: Ruleset[] = names.map((id) => ({ ...wawn, id })); export default one;`;
  const { added } = await loadGames([written({ "my game.ts": game, "names.json": '["one", "two"]' }), variant("")]);
  expect(added.map(({ id }) => id)).toEqual(["one", "two", "snowballs"]);
});

test("a ruleset may have members of its own", async () => {
  const { added } = await loadGames([variant("version: 2, typeColours: {}, healer() {}")]);
  expect(added).toMatchObject([{ id: "snowballs" }]);
});

test("a module built on d20Ruleset has its own damage types and pools", async () => {
  const { added } = await loadGames([fileURLToPath(new URL("star-grit.mjs", examples))]);
  const table = new LocalTable(added[0], seededDice(1));
  table.send({ type: "add", id: "drone", name: "Drone", at: [0, 0], sheet: { grit: 12, resistances: ["energy 2"] } });
  table.send({ type: "damage", target: "drone", profile: "10 laser" });
  expect(table.view().combatants.drone.pools).toMatchObject({ shield: { value: 0 }, grit: { value: 9 } });
});

test("the variable lists modules as people separate them, and an option's path is taken whole", () => {
  const filesOf = (AFFRAY_GAME) => readConfig({ AFFRAY_GAME }).gameFiles;
  const both = [join(process.cwd(), "a.mjs"), join(process.cwd(), "b c.mjs")];
  for (const between of [",", " , ", delimiter]) expect(filesOf(`a.mjs${between}./b c.mjs,a.mjs,`)).toEqual(both);
  expect(filesOf(["a,b.mjs"])).toEqual([join(process.cwd(), "a,b.mjs")]);
});

test("the command refuses with the game's own line, and makes no data folder", async () => {
  const [file, data] = [variant("rollAttack: () => rules.diceOf(1, 6).nothing.face"), join(scratchFolder(), "data")];
  const { code, said } = await affray({ env: {} }, "serve", "--port", "0", "--data", data, "--game", file);
  expect(said.replace(/:\d+: /, ": ")).toBe(
    `affray: ${file}:2: Cannot read properties of undefined (reading 'face')\n`,
  );
  expect([code, existsSync(data)]).toEqual([1, false]);
});

test("a table outlasts its game's absence, and a changed module is fetched afresh", async () => {
  const file = written({ "snowballs.mjs": snowballs, "notes.txt": "private" });
  const server = await ServerProcess.start({ env: { AFFRAY_GAME: file } });
  onTestFinished(() => server.stop());
  async function restart(AFFRAY_GAME) {
    await server.stop();
    server.env.AFFRAY_GAME = AFFRAY_GAME;
    await server.launch();
  }
  const room = await newRoom(server.url, { ruleset: "snowballs", sample: true });
  await room.play({ type: "start", order: ["ada", "cy"] }, { type: "cocoa", actor: "ada", target: "bo" });
  const before = await granted(room.gm.state());
  const script = await fetch(`${server.url}/games.js`);
  const again = () => fetch(script.url, { headers: { "if-none-match": script.headers.get("etag") } });
  expect([script.headers.get("cache-control"), (await again()).status]).toEqual(["no-cache", 304]);
  expect(await script.text()).not.toMatch(/snowballs\.mjs|private/);
  expect((await fetch(`${server.url}/notes.txt`)).status).toBe(404);

  const exported = await granted(room.gm.exportTable());
  await granted(importTable(server.url, exported));
  const lines = linesIn(Buffer.from(await exported.arrayBuffer()));
  const spoilt = await sealed(JSON.parse(JSON.stringify(lines).replaceAll('"coat":1', '"coat":"wool"')));
  expect((await importTable(server.url, new Blob([spoilt]))).error.message).toContain('"sheet.coat" must be a number');

  const seated = await connect(room.links.gm);
  await restart("");
  await expect.poll(() => seated.ending).toEqual(await room.gm.state());
  expect(seated.ending.error).toEqual({
    code: "conflict",
    message: expect.stringMatching(/plays "snowballs", which this server does not have now\. Nothing is lost/),
  });
  expect((await affray(server, "backup", join(scratchFolder(), "all.affray"))).said).toContain("Backed up 2 tables");

  writeFileSync(file, snowballs.replace("Last one warm wins", "Mind the ice"));
  await restart(file);
  expect(await room.gm.state()).toEqual(before);
  expect(await (await again()).text()).toContain("Mind the ice");
});
