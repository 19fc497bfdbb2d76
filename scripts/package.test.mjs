import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Metadata } from "@colyseus/schema";
import { build } from "esbuild";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { button, phone, useBrowser } from "../client/src/testing/browser.ts";
import { combatant, seatedAs } from "../client/src/testing/tables.ts";
import { newRoom } from "../server/src/testing/rooms.ts";
import { ServerProcess, scratchFolder } from "../server/src/testing/servers.ts";
import * as stateClasses from "../shared/src/protocol/room-state.ts";
import { root } from "./bundle.mjs";

const home = scratchFolder();
const versionIn = (folder) => JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8")).version;
// npm hands its own project's settings to the scripts that it runs, and they would lead back to the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|config_local)/.test(name)),
);

async function run(program, args, cwd = home) {
  const { stdout } = await promisify(execFile)(program, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

function script(name, text) {
  writeFileSync(join(home, name), text);
  return name;
}

const doc = (name) => readFileSync(join(root, "docs", name), "utf8");
const manual = doc("adding-a-game.md") + doc("local-rules.md");
let server;
let packed;

beforeAll(async () => {
  [packed] = JSON.parse(await run("npm", ["pack", "--json", "--pack-destination", home], root));
  script("package.json", '{ "private": true, "type": "module" }');
  // Compiling SQLite takes minutes, so the checkout's binding is put into the same version of its package.
  const sqlite = "node_modules/better-sqlite3";
  const quickly = ["--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"];
  // A project may have a `ws` of its own, which Colyseus then uses; and schema-codegen needs an older TypeScript.
  const others = [`better-sqlite3@${versionIn(sqlite)}`, "ws@8.19.0", "typescript@6"];
  await run("npm", ["install", ...quickly, "--save-exact", `./${packed.filename}`, ...others]);
  const binding = join(sqlite, "build/Release/better_sqlite3.node");
  cpSync(join(root, binding), join(home, binding));
  cpSync(join(home, "node_modules/affray/examples"), home, { recursive: true });
  // Nothing is installed where this copy lies.
  const game = join(scratchFolder(), "snowballs.mjs");
  cpSync(join(home, "snowballs.mjs"), game);
  server = await ServerProcess.start({ command: join(home, "node_modules/.bin/affray"), args: ["--game", game] });
}, 300_000);
const site = useBrowser({ startServer: () => server });

test("the tarball holds the build and no source", async () => {
  expect(packed.files.map(({ path }) => path).filter((path) => !/^(dist|examples)\/|^[^/]+$/.test(path))).toEqual([]);
  expect(await run(join(home, "node_modules/.bin/affray"), ["--version"])).toBe(`${versionIn(".")}\n`);
});

test("affray serve serves the web client and the API's page", async () => {
  for (const page of ["/", "/api/docs"]) {
    const html = await (await fetch(server.url + page)).text();
    const [, path] = /<script[^>]* src="([^"]+)"/.exec(html);
    const response = await fetch(new URL(path, server.url + page));
    expect([response.status, response.headers.get("content-type")]).toEqual([
      200,
      expect.stringContaining("javascript"),
    ]);
  }
});

test("affray serve serves the tokens' icons", async () => {
  expect(await (await fetch(`${server.url}/icons/wolf-head.svg`)).text()).toMatch(/^<svg .*<path /);
});

test.each([
  { program: process.execPath, example: "bot.mjs" },
  { program: "sh", example: "bot.sh" },
])("the quick start's $example wins its fight", async ({ program, example }) => {
  const text = readFileSync(join(home, example), "utf8");
  expect(doc("integrating.md")).toContain(text);
  expect(text.split("\n").length).toBeLessThan(40);
  expect(await run(program, [example, server.url])).toMatch(/Imani .*Knuckles for \d+.*(down|dead)/);
});

test("affray/rules explains, resolves and gives odds with no server", async () => {
  const [, code] = /```js\n(import [^\n]* from "affray\/rules";\n.*?)```/s.exec(doc("local-rules.md"));
  const lines = (await run(process.execPath, [script("rules.mjs", code)])).trimEnd().split("\n");
  expect(lines[0]).toContain("2d6");
  expect(lines).toContainEqual(expect.stringMatching(/^ {2}Takes \d+/));
  expect(Number(lines.at(-1))).toBeCloseTo(7);
});

test("affray/server serves a game written with affray/rules", async () => {
  const serving = `
    import { startServer } from "affray/server";
    import { snowballs } from "./snowballs.mjs";
    console.log("It is ready:", (await startServer({ rulesets: [snowballs] })).url);`;
  const own = await ServerProcess.start({ command: join(home, script("serve.mjs", serving)) });
  onTestFinished(() => own.stop());
  const room = await newRoom(own.url, { ruleset: "snowballs" });
  const { text } = await room.play(
    { type: "add", id: "bear", name: "Bear", at: [1, 0], sheet: { warmth: 3 } },
    { type: "damage", target: "bear", profile: "1d4", rolls: { damage: [4] } },
  );
  expect(text).toContain("for 4 (down)");
  const { rulesets } = await (await fetch(`${own.url}/api/rulesets`)).json();
  expect(rulesets.map(({ id, sheet }) => [id, sheet.required])).toEqual([["snowballs", ["warmth"]]]);
});

test("a browser plays the game that --game adds: odds, its own command, the overlay and autoplay", async () => {
  const player = await site.open("/", phone);
  await button(player.getByRole("listitem", { name: "Snowballs" }), "Try a sample fight").waitFor();

  const room = await newRoom(server.url, { ruleset: "snowballs", sample: true });
  await player.goto((await seatedAs(room, "ada")).link);
  await room.play({ type: "start", order: ["ada", "bo", "cy", "di"] });
  await button(player, /Snowball/).tap();
  await button(player, "Next target").tap();
  await player.getByRole("region", { name: "Odds" }).getByText("50%").first().waitFor();
  await button(player, "Attack").tap();
  await button(player, /Ada (hits|misses)/).waitFor();

  await room.play({ type: "undo" }, { type: "set", target: "bo", pools: { warmth: 1 } });
  await button(player, "More actions").tap();
  await button(player, /Pour cocoa/).tap();
  await player.getByLabel("For", { exact: true }).selectOption("Bo");
  await button(player, "Pour cocoa").tap();
  await button(player, /Ada pours cocoa for Bo/).waitFor();
  expect((await combatant(room, "bo")).pools.warmth.value).toBeGreaterThan(1);

  await button(player, "More actions").tap();
  await button(player, /Autoplay/).tap();
  await button(player, "Play this turn").tap();
  await expect.poll(async () => (await room.gm.state()).turn).toBe("bo");

  await player.goto(`/overlay/${room.id}#${room.tokens.spectator}`);
  await player.locator(".overlay-order").getByText("Ada").waitFor();
});

test("the manual's custom command is the example's", () => {
  const [, code] = /```js\n(const cocoaSchema.*?)```/s.exec(manual);
  expect(readFileSync(join(home, "snowballs.mjs"), "utf8")).toContain(code);
});

test("affray/client and affray/rules bundle for a browser", async () => {
  const stdin = {
    contents: 'export * from "affray/client"; export { LocalTable } from "affray/rules";',
    resolveDir: home,
  };
  const { metafile } = await build({
    stdin,
    bundle: true,
    write: false,
    format: "esm",
    platform: "browser",
    metafile: true,
  });
  const [{ imports, exports }] = Object.values(metafile.outputs);
  expect(imports).toEqual([]);
  expect(exports).toEqual(expect.arrayContaining(["joinTable", "LocalTable"]));
});

test.each([
  { language: "csharp", extension: "cs", field: /public [\w:.<>]+ (\w+) =/g },
  { language: "gdscript", extension: "gd", field: /Field\.new\("(\w+)"/g },
  { language: "lua", extension: "lua", field: /^---@field (\w+)/gm },
])("schema-codegen writes the state's classes in $language", async ({ language, extension, field }) => {
  const source = "node_modules/affray/dist/room-state.ts";
  await run(join(home, "node_modules/.bin/schema-codegen"), [source, `--${language}`, "--output", language]);
  const names = Object.keys(stateClasses);
  expect(readdirSync(join(home, language)).sort()).toEqual(names.map((name) => `${name}.${extension}`).sort());
  for (const [name, stateClass] of Object.entries(stateClasses)) {
    const code = readFileSync(join(home, language, `${name}.${extension}`), "utf8");
    expect(Array.from(code.matchAll(field), ([, each]) => each)).toEqual(Object.keys(Metadata.getFields(stateClass)));
    expect(names).toEqual(expect.arrayContaining(code.match(/\w+State\b/g)));
    expect(code).not.toContain("undefined");
  }
});

const consumer = `
import { type Command, isRefusal, joinTable, type View } from "affray/client";
import { LocalTable, type Ruleset, rulesets, seededDice, wawn } from "affray/rules";
import { startServer } from "affray/server";

const table = await joinTable("link", { name: "Ann" });
if (isRefusal(table)) throw new Error(table.error.message);
table.on("entry", ({ seq }) => seq.toFixed());
await table.send({ type: "assist", actor: "a", target: "b", against: "fire" });
await table.send({ type: "fromOutside", anything: 1 });
// @ts-expect-error
await table.send({ type: "firstAid", actor: "a" });
// @ts-expect-error
await table.send({ type: "move", actor: "a", too: [1, 2] });
// @ts-expect-error
export const counter: Command = { type: "counter", actor: "a", weapon: 3 };
// @ts-expect-error
export const round: string = table.view.round;
export const view: View = new LocalTable(wawn, seededDice(1)).view();
// @ts-expect-error
export const unfinished: Ruleset = { id: "mine" };
(await startServer({ rulesets: [...rulesets, { ...wawn, id: "mine" }] })).url.trim();
`;

/** Compiles only if the package has each thing that the manual declares, takes those arguments and gives that result. */
function signatures() {
  const declared = Array.from(manual.matchAll(/```ts\n(.*?)```/gs), ([, code]) => code.replace(/\/\/.*/g, "")).join("");
  const interfaces = Array.from(declared.matchAll(/^interface (\w+)/gm), ([, name]) => name);
  return `
    import type * as rules from "affray/rules";
    import type { ${[...new Set(declared.match(/\b[A-Z]\w+/g))]} } from "affray/rules";
    declare namespace manual { ${declared.replace(/^interface /gm, "interface Told")} }
    type Fits<Told, Real> = [Told, Real] extends [(...told: infer A) => infer R, (...real: infer B) => infer S]
      ? [A, S] extends [B, R] ? true : false
      : [Real] extends [Told] ? true : false;
    type Untrue<Told, Real> = {
      [Name in keyof Told]: Name extends keyof Real ? (Fits<Told[Name], Real[Name]> extends true ? never : Name) : Name;
    }[keyof Told];
    type None<Names extends never> = Names;
    export type Checks = [
      None<Untrue<typeof manual, typeof rules>>,
      ${interfaces.map((name) => `None<Untrue<manual.Told${name}, ${name}>>`)},
    ];`;
}

test.each([
  ["nodenext", "nodenext"],
  ["preserve", "bundler"],
])("the types, and the manual's signatures, hold under module %s", async (module, moduleResolution) => {
  const compilerOptions = { module, moduleResolution, target: "es2023", strict: true, noEmit: true, types: [] };
  const files = [script("consumer.ts", consumer), script("signatures.ts", signatures())];
  script("tsconfig.json", JSON.stringify({ compilerOptions, files }));
  expect(await run(process.execPath, [join(root, "node_modules/typescript/bin/tsc")])).toBe("");
});
