import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../", import.meta.url));

const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/** esbuild's options for the server. A packed root cannot import its own workspaces, so they are bundled in. */
export function serverBundle(folder) {
  return {
    absWorkingDir: root,
    entryPoints: {
      affray: "server/src/cli/affray.ts",
      "sqlite-worker": "server/src/store/sqlite-worker.ts",
    },
    outdir: join(folder, "server"),
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    external: Object.keys(dependencies),
    logLevel: "warning",
  };
}
