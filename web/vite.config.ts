import { defineConfig } from "vite";
import { examples } from "./read-examples.ts";

const all = examples();

export default defineConfig({
  // Addresses are relative, so that the site works under any path.
  base: "./",
  define: {
    EXAMPLE_LABELS: JSON.stringify(Object.fromEntries(all.map(({ id, label }) => [id, label]))),
    FIRST: JSON.stringify(all.find(({ id }) => id === "ant-cube/builtin.ant")),
  },
  plugins: [
    {
      name: "examples",
      generateBundle(): void {
        this.emitFile({ type: "asset", fileName: "examples.json", source: JSON.stringify(all) });
      },
    },
  ],
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 800, license: { fileName: "licences.md" } },
});
