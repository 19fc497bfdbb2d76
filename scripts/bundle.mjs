import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../", import.meta.url));

const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/** The command, and what it runs in threads and processes of their own. */
const programs = {
  affray: "server/src/cli/affray.ts",
  "sqlite-worker": "server/src/store/sqlite-worker.ts",
  "upload-worker": "server/src/files/imports/upload-worker.ts",
  "forecast-worker": "server/src/forecasts/forecast-worker.ts",
  "tunnel-keeper": "server/src/tunnel/tunnel-keeper.ts",
  "import-worker": "server/src/files/archive/import-worker.ts",
};

/** The package's exports. A chunk holds only what all its importers use, so the first two also run in a browser. */
export const libraries = {
  client: "client/src/connection/index.ts",
  rules: "shared/src/index.ts",
  server: "server/src/index.ts",
};

function into(folder, sources) {
  return Object.entries(sources).map(([name, source]) => ({ in: source, out: `${folder}/${name}` }));
}

/** esbuild's options for all but the web client. A packed root cannot import its own workspaces, so they are bundled in. */
export function serverBundle(folder) {
  return {
    absWorkingDir: root,
    entryPoints: [...into("server", programs), ...into("lib", libraries)],
    outdir: folder,
    chunkNames: "lib/shared-[hash]",
    metafile: true,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    external: Object.keys(dependencies),
    logLevel: "warning",
  };
}
