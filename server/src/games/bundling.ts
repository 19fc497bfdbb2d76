import { resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { toolkitNames } from "@affray/shared/game-modules/script";
import { build, type Message, type Plugin } from "esbuild";

export interface Bundle {
  /** An expression whose value is a `GamesScript`. */
  code: string;
  sourceMap: string;
}

const toolkit = "affray/rules";
const handedOver = "affrayRules";
/** Hidden on the server too, so that a game which needs them fails there first. */
const nodeGlobals = ["process", "Buffer", "global", "__dirname", "__filename"];

const onlyToolkit: Plugin = {
  name: "imports",
  setup(bundler) {
    bundler.onResolve({ filter: /^[^.]/ }, ({ path, importer }) => {
      if (importer === "<stdin>") return undefined;
      if (path === toolkit) return { path, namespace: "package" };
      const allowed = `A game also runs in browsers, so it may import only "${toolkit}" (which has z) and its own files, by relative paths.`;
      return { errors: [{ text: `It cannot import "${path}". ${allowed}` }] };
    });
    // Naming each export lets the bundler refuse a misspelt one.
    bundler.onLoad({ filter: /^/, namespace: "package" }, () => ({
      contents: `export const { ${toolkitNames.join(", ")} } = ${handedOver};`,
    }));
  },
};

function isFailure(error: unknown): error is { errors: Message[] } {
  return error instanceof Error && "errors" in error && Array.isArray(error.errors);
}

function inWords({ text, location, notes }: Message): string {
  const isInGame = location && location.file !== "<stdin>";
  const place = isInGame ? `${resolve(location.file)}:${location.line}:${location.column + 1}: ` : "";
  const guess = notes.map((note) => /^Did you mean.*\?/.exec(note.text)?.[0]).find(Boolean);
  const reason = text.startsWith("Top-level await") ? "A game cannot use await outside a function" : text;
  return place + reason.replace(`package:${toolkit}`, toolkit) + (guess ? `. ${guess}` : "");
}

/** Joins the modules and the files that they import into one script. It throws the faults, a line each. */
export async function bundleGames(files: readonly string[]): Promise<Bundle> {
  const imports = files.map((file, index) => `import * as module${index} from ${JSON.stringify(file)};`);
  const contents = `${imports.join("")} export default [${files.map((_, index) => `module${index}`)}];`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: process.cwd() },
    absWorkingDir: process.cwd(),
    bundle: true,
    format: "iife",
    globalName: "gameModules",
    banner: { js: `(function (${handedOver}, ${nodeGlobals}) { "use strict";` },
    footer: { js: "return gameModules.default; })" },
    target: "es2023",
    // Anyone may fetch the script, and the bundler's comments would name the operator's folders.
    minifyWhitespace: true,
    outfile: "games.js",
    write: false,
    sourcemap: "external",
    sourceRoot: pathToFileURL(process.cwd() + sep).href,
    sourcesContent: false,
    plugins: [onlyToolkit],
    logLevel: "silent",
    logOverride: {
      "empty-import-meta": "error",
      "import-is-undefined": "error",
      "unsupported-dynamic-import": "error",
      "unsupported-require-call": "error",
    },
  }).catch((error: unknown) => {
    throw isFailure(error) ? new Error(error.errors.map(inWords).join("\n")) : error;
  });
  const textOf = (name: string): string => outputFiles.find(({ path }) => path.endsWith(name))?.text ?? "";
  return { code: textOf("games.js"), sourceMap: textOf("games.js.map") };
}
