import { expect, test } from "@playwright/test";
import { dataLines, editor, native, openWith } from "./support.ts";

test("a shared link runs, and the post has it", async ({ page, browser }) => {
  await openWith(page, "3 div", "2", "1 -> 0.333\n2 -> 0.667\n");
  await page.locator("#options summary").click();
  await page.locator("[data-option=tolerance] input").fill("0.001");
  await expect(page.locator("#tally")).toHaveText("2 of 2 pass");
  await page.locator("#share").click();
  await page.locator("#copy-post").click();
  const post = await page.evaluate(() => navigator.clipboard.readText());
  expect(post).toMatch(/^# Antgolf, 2 bytes/);
  for (const link of [
    await page.locator("#link").inputValue(),
    /<(http[^>]*)>/.exec(post)?.[1] ?? "",
  ]) {
    const reader = await browser.newPage();
    await reader.goto(link);
    await expect(reader.locator("#output")).toHaveText("2/3");
    await expect(reader.locator("#tally")).toHaveText("2 of 2 pass");
    await reader.close();
  }
});

test("the binary's links open, in a page of its version", async ({ page, baseURL }) => {
  await page.goto(
    native("antgolf", ["link", "--site", `${baseURL}`, "-w", "add", "-1/3", "1"]).trim(),
  );
  await expect(page.locator("#output")).toHaveText("2/3");
  await expect(page.locator("#version")).toHaveText(
    native("antgolf", ["--version"]).replace("antgolf ", "v"),
  );
  const entry = "golf/ant-cube/entries/no-builtin.antw";
  const post = native("antgolf", ["post", "golf/ant-cube", entry, "--site", `${baseURL}`]);
  await page.goto(/Try it online!\]\(<(.*)>\)/.exec(post)?.[1] ?? "");
  await expect(page.locator("#tally")).toHaveText("15 of 15 pass");
});

test("links of the second release still open", async ({ page }) => {
  const rows = ["frozen/links.tsv", "frozen/second/links.tsv"].flatMap(dataLines);
  expect(rows.length).toBeGreaterThan(2);
  for (const [fragment = "", output = "", tally = ""] of rows.map((row) => row.split("\t"))) {
    await page.goto(`./#${fragment}`);
    await expect(page.locator("#output")).toHaveText(output);
    await expect(page.locator("#tally")).toHaveText(tally);
  }
});

test("a draft outlives a reload, a link and a damaged link", async ({ page }) => {
  await openWith(page, "dup add # mine", "4");
  await expect(page.locator("#output")).toHaveText("8");
  await page.reload();
  await expect(editor(page, "Program")).toHaveText("dup add # mine");

  const link = native("antgolf", ["link", "--site", "./", "-w", "inc", "1"]).trim();
  await page.goto(link.slice(0, -5));
  await expect(page.getByRole("alert")).toContainText("cut off or damaged");
  await page.goto(link);
  await expect(page.locator("#output")).toHaveText("2");
  await editor(page, "Program").fill("dec");
  await expect(page.locator("#output")).toHaveText("0");
  await page.locator("#open").selectOption({ index: 2 });
  await expect(editor(page, "Program")).toHaveText("dup add # mine");
});
