import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** This file is two folders below the package's root, both as source and inside the bundle. */
const root = new URL("../../", import.meta.url);

export const webClientFolder: string = fileURLToPath(new URL("dist/web/", root));

/** A worker thread's script, which always runs from the build. */
export function workerScript(name: string): URL {
  return new URL(`dist/server/${name}.js`, root);
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(new URL("package.json", root), "utf8")).version;
}
