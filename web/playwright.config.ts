import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const PORT = 4174;
const executablePath =
  process.env.CHROMIUM ??
  execSync("command -v chromium || command -v chromium-browser || command -v google-chrome")
    .toString()
    .trim();

export default defineConfig({
  testDir: "tests",
  workers: 1,
  // On a busy machine, `fill` can race with the editor's handling of focus.
  retries: 1,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  projects: [
    { name: "tests", testMatch: "*.test.ts" },
    { name: "bench", testMatch: "*.bench.ts" },
  ],
  // The site is served under a path, as on most static hosts.
  webServer: {
    command: `vite preview --host 127.0.0.1 --port ${PORT} --strictPort --base /some/path/`,
    url: `http://127.0.0.1:${PORT}/some/path/`,
  },
  use: {
    baseURL: `http://127.0.0.1:${PORT}/some/path/`,
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: { executablePath, args: ["--disable-quic"] },
  },
});
