// Serves the web client from Vite, with the server behind it. Both reload when a source changes.
import { spawn } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { context } from "esbuild";
import { createServer } from "vite";
import { root, serverBundle } from "./bundle.mjs";

const dist = join(root, "dist");
// What is built here is not what the stamp describes.
rmSync(join(dist, ".built-from"), { force: true });

const bundler = await context(serverBundle(dist));
await bundler.rebuild();
await bundler.watch();

const port = process.env.PORT ?? "2567";
const server = spawn(
  process.execPath,
  [
    "--watch",
    "--watch-preserve-output",
    join(dist, "server/affray.js"),
    "serve",
    "--port",
    port,
    ...process.argv.slice(2),
  ],
  {
    stdio: ["ignore", "ignore", "inherit"],
  },
);

const target = `http://127.0.0.1:${port}`;
const web = await createServer({
  root: join(root, "client"),
  server: {
    proxy: {
      "/api": { target },
      "/icons": { target },
      "/games.js": { target },
      "^/[\\w-]+/[\\w-]+\\?sessionId=": { target, ws: true },
    },
  },
});
await web.listen();
web.printUrls();

process.once("exit", () => server.kill());
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit());
