// Writes the package's type declarations to dist/types. Running from a checkout does not need them.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";
import { libraries, root } from "./bundle.mjs";

const types = join(root, "dist/types");
const emitted = mkdtempSync(join(tmpdir(), "affray-types-"));
const copied = new Set();

/** Copies a module's declarations, and those that they import. A packed root has no workspaces to import by name. */
function copy(module) {
  if (copied.has(module)) return;
  copied.add(module);
  const folder = posix.dirname(module);
  const text = readFileSync(join(emitted, `${module}.d.ts`), "utf8").replace(
    /(?<=from "|import\(")(?:@affray\/(\w+)\/([^"]+)|(\.[^"]+)\.[jt]s)(?=")/g,
    (_, workspace, path, relative) => {
      const imported = relative ? posix.join(folder, relative) : `${workspace}/src/${path}`;
      copy(imported);
      return `./${posix.relative(folder, imported)}.js`;
    },
  );
  const file = join(types, `${module}.d.ts`);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

try {
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "-p", join(root, "tsconfig.types.json"), "--outDir", emitted], {
    stdio: ["ignore", process.stderr, process.stderr],
  });
  rmSync(types, { recursive: true, force: true });
  for (const source of Object.values(libraries)) copy(source.replace(/\.ts$/, ""));
} finally {
  rmSync(emitted, { recursive: true, force: true });
}
