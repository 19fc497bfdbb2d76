import { defineConfig } from "vite";

export default defineConfig({
  build: { outDir: "../dist/web", emptyOutDir: true, target: "es2023" },
  worker: { format: "es" },
});
