// No edit is ever lost, and looking at something makes no draft.

import { expect, type Page, test } from "@playwright/test";
import {
  dataLines,
  draftsInMenu,
  editor,
  expectProgram,
  fillStorage,
  lines,
  native,
  openAnt,
  openExample,
  openWith,
  paste,
  spell,
} from "./support.ts";

const LUHN = "luhn/golfed.antw";

async function append(page: Page, text: string): Promise<void> {
  await editor(page, "Program").press("ControlOrMeta+End");
  await page.keyboard.type(text);
}

for (const first of ["the first", "the second"]) {
  test(`two tabs on one draft both keep their work, when ${first} types first`, async ({
    page,
    context,
  }) => {
    await openWith(page, "1 inc");
    const other = await context.newPage();
    await other.goto("./");
    await expectProgram(other, "1 inc");
    if (first === "the first") await append(page, " 22");
    await append(other, " 3");
    await expect(draftsInMenu(page)).toHaveCount(first === "the first" ? 1 : 2);
    await Promise.all([page.reload(), other.reload()]);
    await expectProgram(page, first === "the first" ? "1 inc 22" : "1 inc");
    await expectProgram(other, "1 inc 3");
    await expect(draftsInMenu(page)).toHaveCount(2);
  });
}

test("looking makes no draft", async ({ page }) => {
  await openAnt(page);
  await openExample(page, LUHN);
  const words = await lines(page, "Program");
  await page.locator("#cases button").nth(2).click();
  await spell(page, "Glyphs");
  await expect(page.locator("#notice")).toContainText("no comments");
  await spell(page, "Words");
  await expectProgram(page, words);
  await page.locator("#undo").click();
  await page.locator("#open").focus();
  await expect(draftsInMenu(page)).toHaveCount(0);
});

test("drafts of the second release open whole, and none makes way for another", async ({
  page,
}) => {
  const stored = dataLines("frozen/draft.json").join("");
  await openAnt(page);
  await page.evaluate((stored) => {
    for (let n = 0; n < 60; n++) localStorage.setItem(`antgolf/draft/m${n}`, stored);
  }, stored);
  await page.goto("about:blank");
  await page.goto("./");
  await expectProgram(page, "3/");
  await expect(page.locator("#tally")).toHaveText("2 of 2 pass");
  await expect(page.locator("#output")).toHaveText("2/3");
  await expect(page.locator("#options-set")).toHaveText("tolerance, timeout");
  await spell(page, "Words");
  await expectProgram(page, "3 div # a third");
  await page.locator("#new").click();
  await append(page, "1");
  await expect(draftsInMenu(page)).toHaveCount(61);
});

test("a draft is called by its program until it is named, and is deleted only on a yes", async ({
  page,
}) => {
  await openWith(page, "");
  await append(page, "dup add");
  await expect(draftsInMenu(page)).toContainText(["dup add ·"]);
  await page.locator("#manage").click();
  await page.getByRole("textbox", { name: "Name" }).fill("<b>twice</b>");
  await page.keyboard.press("Escape");
  await append(page, " 1");
  await page.reload();
  await expect(draftsInMenu(page)).toContainText(["<b>twice</b> ·"]);
  await page.locator("#manage").click();
  page.once("dialog", (it) => void it.dismiss());
  await page.getByRole("button", { name: "Delete" }).click();
  await expect(draftsInMenu(page)).toHaveCount(1);
  page.once("dialog", (it) => void it.accept());
  await page.getByRole("button", { name: "Delete" }).click();
  await expect(draftsInMenu(page)).toHaveCount(0);
  await expectProgram(page, "");
});

test("with storage full, the page says so in view, asks before leaving, and keeps the edit", async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await openWith(page, "1 inc");
  await page.locator("#new").click();
  await append(page, "2 dec");
  await fillStorage(page);
  await paste(page, editor(page, "Test cases"), "1 -> 2\n");
  await page.locator("footer").scrollIntoViewIfNeeded();
  await expect(page.locator("#unstored")).toBeInViewport();
  page.once("dialog", (it) => void it.dismiss());
  await page.locator("#open").selectOption(`example:${LUHN}`);
  await expect(page.locator("#open")).toHaveValue(/^draft:/);
  page.on("dialog", (it) => void it.accept());
  await openExample(page, LUHN);
  await page.goBack();
  await page.reload();
  await expect(editor(page, "Test cases")).toHaveText("1 -> 2");
  await expect(draftsInMenu(page)).toContainText(["2 dec · not stored", "1 inc"]);

  await page.getByRole("button", { name: "Make room" }).click();
  await page.getByRole("button", { name: "Delete" }).last().click();
  await expect(page.locator("#unstored")).toBeHidden();
});

test("a table's options go with it, and undo brings all back, after a reload too", async ({
  page,
}) => {
  await openAnt(page);
  await openExample(page, LUHN);
  const [title, words] = [await page.title(), await lines(page, "Program")];
  await paste(page, editor(page, "Test cases"), "1 -> 1\n2 -> 4\n3 -> 9");
  await paste(page, editor(page, "Program"), "inc");
  await expect(page.locator("#tally")).toHaveText("0 of 3 pass");
  await page.reload();
  await expectProgram(page, "inc");
  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.press("ControlOrMeta+z");
  await expectProgram(page, words);
  await expect(page).toHaveTitle(title);
  await expect(page.locator("#options-set")).toHaveText("compare");
  await expect(page.locator("#tally")).toHaveAttribute("data-status", "pass");
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await expect(page.locator("#tally")).toContainText("of 3 pass");
});

for (const isLink of [false, true]) {
  test(`what is typed before the engine loads is kept, at ${isLink ? "a link" : "the plain address"}`, async ({
    page,
  }) => {
    let load = (): void => undefined;
    const allowed = new Promise<void>((resolve) => (load = resolve));
    await page.route("**/*.wasm", (route) => allowed.then(() => route.continue()));
    await page.goto(
      isLink ? native("antgolf", ["link", "--site", "./", "-w", "9 dec"]).trim() : "./",
    );
    await append(page, "6 7 mul");
    load();
    await expect(page.locator("#output")).toHaveText(isLink ? "8" : "42");
    await expect(draftsInMenu(page)).toContainText(["6 7 mul"]);
  });
}

test("arrow keys on the menu open nothing until Enter", async ({ page }) => {
  await openWith(page, "1 inc");
  const entries = await page.evaluate(() => history.length);
  await page.locator("#open").focus();
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("ArrowDown");
  expect(await page.evaluate(() => history.length)).toBe(entries);
  await expectProgram(page, "1 inc");
  await page.keyboard.press("Enter");
  await expect.poll(() => page.evaluate(() => history.length)).toBe(entries + 1);
});
