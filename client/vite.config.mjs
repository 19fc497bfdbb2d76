import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const noTransitions = fileURLToPath(new URL("src/table/board/no-transitions.ts", import.meta.url));
const unusedSdk = fileURLToPath(new URL("src/connection/unused-sdk.ts", import.meta.url));

/** Whether the table's page imports this module, directly or through others, and not on demand. */
function isLoadedWithTable(id, graph) {
  const reached = new Set([id]);
  for (const each of reached) for (const importer of graph.getModuleInfo(each).importers) reached.add(importer);
  return [...reached].some((each) => each.endsWith("/table-page.tsx"));
}

// Left alone, a player's first load is cut up by who else uses each part, and small pieces compress badly.
const groups = [
  // Whole, so that jitless.ts runs before any schema is declared.
  { name: "start", tags: ["$initial"] },
  {
    debugName: "core",
    test: /(shared[\\/]src|client[\\/]src[\\/]connection)[\\/]/,
    name: (id, graph) => (isLoadedWithTable(id, graph) ? "core" : null),
  },
];

export default defineConfig({
  // The page's content security policy allows no font in a data: URL.
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    target: "es2023",
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: { output: { codeSplitting: { groups } } },
  },
  // Where storage is blocked, the Colyseus SDK looks here for a place for logins, which we do not use, and it throws.
  define: { "globalThis.indexedDB": "undefined" },
  resolve: {
    alias: [
      { find: /^d3-(transition|interpolate)$/, replacement: noTransitions },
      { find: /^\.\/(Auth|transport\/H3Transport|input\/RoomInput)\.mjs$/, replacement: unusedSdk },
    ],
  },
  worker: { format: "es" },
});
