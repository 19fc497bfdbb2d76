import { defineConfig } from "vite";

export default defineConfig({
  // The page's content security policy allows no font in a data: URL.
  build: { outDir: "../dist/web", emptyOutDir: true, target: "es2023", assetsInlineLimit: 0 },
  worker: { format: "es" },
});
