import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Metadata } from "@colyseus/schema";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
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
  server = await ServerProcess.start({ command: join(home, "node_modules/.bin/affray") });
}, 300_000);
afterAll(() => server?.stop());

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
  expect(readFileSync(join(root, "docs/integrating.md"), "utf8")).toContain(text);
  expect(text.split("\n").length).toBeLessThan(40);
  expect(await run(program, [example, server.url])).toMatch(/Imani .*Knuckles for \d+.*(down|dead)/);
});

test("affray/rules explains, resolves and gives odds with no server", async () => {
  const [, code] = /```js\n(import [^\n]* from "affray\/rules";\n.*?)```/s.exec(
    readFileSync(join(root, "docs/integrating.md"), "utf8"),
  );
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

test.each([
  ["nodenext", "nodenext"],
  ["preserve", "bundler"],
])("the types hold under module %s", async (module, moduleResolution) => {
  const compilerOptions = { module, moduleResolution, target: "es2023", strict: true, noEmit: true, types: [] };
  script("tsconfig.json", JSON.stringify({ compilerOptions, files: [script("consumer.ts", consumer)] }));
  expect(await run(process.execPath, [join(root, "node_modules/typescript/bin/tsc")])).toBe("");
});
