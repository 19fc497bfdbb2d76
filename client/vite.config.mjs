import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const noTransitions = fileURLToPath(new URL("src/table/board/no-transitions.ts", import.meta.url));

export default defineConfig({
  // The page's content security policy allows no font in a data: URL.
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    target: "es2023",
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
  // Where storage is blocked, the Colyseus SDK looks here for a place for logins, which we do not use, and it throws.
  define: { "globalThis.indexedDB": "undefined" },
  resolve: { alias: { "d3-transition": noTransitions, "d3-interpolate": noTransitions } },
  worker: { format: "es" },
});
