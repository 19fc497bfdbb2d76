// Builds the server and the web client into dist/. With --if-stale, only when a source has changed since.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { root, serverBundle } from "./bundle.mjs";

const dist = join(root, "dist");
const stampFile = join(dist, ".built-from");

function filesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile())
    .map((file) => join(file.parentPath, file.name));
}

function stampOfSources() {
  const sources = ["shared", "server", "client", "scripts"]
    .flatMap((folder) => filesIn(join(root, folder)))
    .map((file) => relative(root, file))
    .filter((file) => !/\.test\.|[\\/](testing|node_modules)[\\/]/.test(file));
  const hash = createHash("sha256");
  for (const file of [...sources.sort(), "package.json"]) hash.update(file).update(readFileSync(join(root, file)));
  return hash.digest("hex");
}

function compress(file) {
  const text = readFileSync(file);
  writeFileSync(`${file}.gz`, gzipSync(text, { level: 9 }));
  writeFileSync(`${file}.br`, brotliCompressSync(text, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }));
}

const stamp = stampOfSources();
const isFresh = existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp;
if (!(isFresh && process.argv.includes("--if-stale"))) {
  console.error("Building Affray...");
  const [esbuild, vite] = await Promise.all([import("esbuild"), import("vite")]);
  const [{ metafile }] = await Promise.all([
    esbuild.build(serverBundle(dist)),
    vite.build({ root: join(root, "client"), logLevel: "warn" }),
  ]);
  // An earlier build's chunks have other names, and would be packed too.
  const built = new Set(Object.keys(metafile.outputs).map((file) => join(root, file)));
  for (const file of ["server", "lib"].flatMap((folder) => filesIn(join(dist, folder))))
    if (!built.has(file)) rmSync(file);
  for (const file of filesIn(join(dist, "web"))) if (/\.(js|css|html|svg)$/.test(file)) compress(file);
  copyFileSync(join(root, "shared/src/protocol/room-state.ts"), join(dist, "room-state.ts"));
  writeFileSync(stampFile, stamp);
}
