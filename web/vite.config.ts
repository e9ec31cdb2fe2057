import { defineConfig } from "vite";
import { examples } from "./examples.ts";

export default defineConfig({
  // Relative addresses, so that the site works under any path.
  base: "./",
  define: { EXAMPLES: JSON.stringify(examples()) },
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 800, license: { fileName: "licences.md" } },
});
