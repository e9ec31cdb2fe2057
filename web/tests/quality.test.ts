import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "@playwright/test";
import { native, openAnt, openWith, ROOT } from "./support.ts";

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 1280],
  ["light", 390],
  ["dark", 390],
] as const) {
  test(`axe finds no serious fault, ${colorScheme} at ${width} pixels`, async ({ page }, info) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await openAnt(page);
    for (const name of ["Cube", "Explain", "Golf", "Share"]) {
      await page.getByRole(name === "Share" ? "button" : "tab", { name, exact: true }).click();
      const { violations } = await new AxeBuilder({ page }).analyze();
      const serious = violations.filter(
        ({ impact }) => impact === "serious" || impact === "critical",
      );
      expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      await page.screenshot({ path: info.outputPath(`${name}.png`), fullPage: true });
    }
  });
}

test("the keyboard alone reaches the editor, the tools and the cases", async ({ page }) => {
  await openAnt(page);
  const reached = new Set<string>();
  for (let presses = 0; presses < 40; presses++) {
    await page.keyboard.press("Tab");
    reached.add(
      await page.evaluate(
        () => document.activeElement?.id || (document.activeElement?.ariaLabel ?? ""),
      ),
    );
  }
  expect([...reached]).toEqual(
    expect.arrayContaining(["share", "Program", "inputs", "tab-cube", "Test cases", "cases"]),
  );
  await page.locator("#tab-cube").press("ArrowLeft");
  await expect(page.locator("#golf")).toBeVisible();
});

test("the first load is under 1.2 MB gzipped, and all from the site", async ({
  page,
  baseURL,
  request,
}) => {
  const addresses = new Set<string>();
  page.context().on("request", (it) => addresses.add(it.url()));
  await openAnt(page);
  await page.evaluate(() => document.fonts.ready);
  expect([...addresses].filter((it) => !it.startsWith(`${baseURL}`))).toEqual([]);
  expect([...addresses].join()).toMatch(/\.wasm/);
  let bytes = 0;
  for (const address of addresses)
    bytes += gzipSync(await (await request.get(address)).body()).length;
  console.log(`The first load is ${bytes} bytes gzipped.`);
  expect(bytes).toBeLessThan(1_200_000);
});

test("the search module is fetched by a search and not before, and again after a failure", async ({
  page,
  request,
}) => {
  const module = readFileSync(join(ROOT, "web/generated/search/core_bg.wasm"));
  const isSearch = async (address: string): Promise<boolean> =>
    module.equals(await (await request.get(address)).body());
  const fetched: string[] = [];
  page.context().on("request", (it) => it.url().endsWith(".wasm") && fetched.push(it.url()));
  await openWith(page, "dup mul", "", "2 -> 4\n3 -> 9\n7 -> 49\n");
  await expect(page.locator("#tally")).toHaveText("3 of 3 pass");
  await page.getByRole("tab", { name: "Golf" }).click();
  expect(await Promise.all(fetched.map(isSearch))).toEqual([false]);

  await page.route("**/*.wasm", (route) => route.abort(), { times: 1 });
  await page.locator("#search").click();
  await expect(page.locator("#golf-error")).toContainText("could not be loaded");
  await page.locator("#search").click();
  await expect(page.locator("#golf-status")).toHaveText("Found 1 byte.");
  expect(await Promise.all(fetched.map(isSearch))).toEqual([false, true, true]);
  console.log(`The search module is ${gzipSync(module).length} bytes gzipped.`);
});

test("the bundled font has every glyph", async ({ page }) => {
  const bytes = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
  const path = test.info().outputPath("all.antb");
  writeFileSync(path, bytes);
  const glyphs = native("antgolf", ["convert", path, "--to", "glyphs"]).replaceAll("\n", "");
  expect([...glyphs]).toHaveLength(255);
  await openAnt(page);
  await page.locator("#output").evaluate((it, text) => (it.textContent = text), glyphs);
  await page.evaluate(() => document.fonts.ready);
  const tools = await page.context().newCDPSession(page);
  const { root } = await tools.send("DOM.getDocument");
  await tools.send("CSS.enable");
  const { nodeId } = await tools.send("DOM.querySelector", {
    nodeId: root.nodeId,
    selector: "#output",
  });
  const { fonts } = await tools.send("CSS.getPlatformFontsForNode", { nodeId });
  expect(fonts.map((font) => [font.isCustomFont, font.glyphCount])).toEqual([[true, 255]]);
});
