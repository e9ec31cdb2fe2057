import { expect, test } from "@playwright/test";
import { editor, focusProgram, openAnt, openWith, paste } from "./support.ts";

const SQUARES = "map dup mul end sum";

test("words show their glyphs, and pasted glyphs their words", async ({ page }) => {
  await openWith(page, "", "10");
  await editor(page, "Program").pressSequentially(SQUARES);
  await expect(page.locator("#other")).toHaveText("M:*]S");
  await expect(page.locator("#bytes")).toHaveText("5 bytes");
  await expect(page.locator("#output")).toHaveText("385");
  await expect(page.locator("#code [class^=is-]").first()).toHaveText("map");
  await paste(page, editor(page, "Program"), "M:+]S");
  await expect(page.locator("#other")).toContainText("dup add");
  await expect(page.locator("#output")).toHaveText("110");
});

test("errors, completion and hover come from the core", async ({ page }) => {
  await openWith(page, "");
  await focusProgram(page);
  await editor(page, "Program").pressSequentially("revers");
  await expect(page.locator("#problems")).toContainText("reverse");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("revers");
  await page.locator(".cm-completionLabel", { hasText: /^reverse$/ }).click();
  await expect(editor(page, "Program")).toHaveText("reverse");
  await page.locator("#code [class^=is-]").hover();
  await expect(page.locator(".hover")).toContainText("→");
});

test("a command is found by name, glyph or meaning, and inserted", async ({ page }) => {
  await openWith(page, "");
  await page.getByRole("tab", { name: "Commands" }).click();
  const names = page.locator("#command-list .name");
  for (const [query, name] of [
    ["is-pri", "is-prime"],
    ["Ж", "ant"],
    ["greatest common", "gcd"],
  ] as const) {
    await page.locator("#query").fill(query);
    await expect(names.first()).toHaveText(name);
  }
  await names.first().click();
  await expect(editor(page, "Program")).toHaveText("gcd");
});

test("a pasted table is read, and judged as the program is typed", async ({ page }) => {
  await openWith(page, "dup add", "", "Input -> Output\n2 -> 4\n3 -> 9\n");
  await expect(page.locator("#reading")).toContainText("2 cases (layout: arrow");
  await expect(page.locator("#tally")).toHaveText("1 of 2 pass");
  await expect(page.locator("#cases .fail .got")).toContainText("6");
  await editor(page, "Program").fill("square");
  await expect(page.locator("#tally")).toHaveText("2 of 2 pass");
});

test("a whole question gives its cases, and two selections settle a misread table", async ({
  page,
}) => {
  const question =
    "Given a whole number, give its square.\n\nThe fewest bytes win.\n\nTest cases\n\n2 -> 4\n3 -> 9\n7 -> 49\n\nGood luck, and have fun.";
  await openWith(page, "square", "", question);
  await expect(page.locator("#tally")).toHaveText("3 of 3 pass");

  await paste(page, editor(page, "Test cases"), "4 from 2\n9 from 3\n49 from 7\n");
  for (const [cell, keys] of [
    ["First output", ["Home", "Shift+ArrowRight"]],
    ["First input", ["End", "Shift+ArrowLeft"]],
  ] as const) {
    for (const key of ["ControlOrMeta+Home", ...keys]) await editor(page, "Test cases").press(key);
    await page.getByRole("button", { name: cell }).click();
  }
  await expect(page.locator("#options-set")).toHaveText("first-output, first-input");
  await expect(page.locator("#tally")).toHaveText("3 of 3 pass");
});

test("an example loads, and its grids are grids", async ({ page }) => {
  await openAnt(page);
  await page.locator("#open").selectOption("example:spiral-matrix/golfed.antw");
  await expect(page).toHaveTitle(/spiral/i);
  await expect(page.locator("#tally")).toHaveAttribute("data-status", "pass");
  await expect(page.locator("#cases .grid").first()).toBeVisible();
});

test("a run is stepped through, with its stack", async ({ page }) => {
  await openWith(page, "dup mul inc", "7");
  await expect(page.locator("#steps .count")).toHaveText("0 / 3");
  for (const stack of ["77", "49", "50"]) {
    await page.locator("#steps").getByLabel("Step forward").click();
    await expect(page.locator("#moment .values")).toHaveText(stack);
  }
});

test("the ant walks step by step, on a scrambled cube too", async ({ page }) => {
  await openAnt(page);
  await page.locator("#path").fill("^^>^");
  const walked = page.locator("#walked code");
  await expect(walked).toHaveText(["w", "r", "r"]);
  await expect(page.locator("#cube-net .sticker")).toHaveCount(54);
  await page.locator("#cube").getByLabel("Step back").click();
  await expect(walked).toHaveText(["w", "r"]);
  await page.locator("#moves").fill("x2");
  await expect(walked).toHaveText(["y", "o", "o"]);
  await page.getByRole("button", { name: "Scramble" }).click();
  await expect(page.locator("#moves")).toHaveValue(/^(\S+ ){19}\S+$/);
});

test("shorten and search find programs, and can be stopped", async ({ page }) => {
  await openWith(page, "dup mul", "", "2 -> 4\n3 -> 9\n7 -> 49\n");
  await page.getByRole("tab", { name: "Golf" }).click();
  await page.locator("#seconds").selectOption("10");
  await page.locator("#shorten").click();
  await expect(page.locator("#golf-status")).toHaveText("Found 1 byte, down from 2.");
  await page.locator("#search").click();
  await expect(page.locator("#golf-status")).toHaveText("Found 1 byte.");
  await page.getByRole("button", { name: "Use square" }).click();
  await expect(editor(page, "Program")).toHaveText("square");

  await paste(page, editor(page, "Test cases"), "1 -> 918273645\n2 -> 17\n3 -> -40412\n");
  await page.locator("#seconds").selectOption("600");
  await page.locator("#search").click();
  await expect(page.locator("#golf-status")).toContainText(/on \d workers/);
  await expect(page.locator("#golf-stage")).toContainText("tried");
  await page.locator("#golf-stop").click();
  await expect(page.locator("#search")).toBeEnabled();
});

test("after a loop, a limit or deep recursion, the next run works", async ({ page }) => {
  await openWith(page, "while 1 do end", "9000");
  await page.locator("#stop").click();
  await expect(page.locator("#run-error")).toHaveText("Stopped.");
  for (const [code, said] of [
    ["while 1 do end 1", /time/],
    ["1000000000 range", /memory/],
    ["inc recurse inc", /deep|depth|recursion|memory/],
  ] as const) {
    await editor(page, "Program").fill(code);
    await expect(page.locator("#run-error")).toContainText(said);
    await editor(page, "Program").fill("if item dec recurse item add else 0");
    await expect(page.locator("#output")).toHaveText("40504500");
  }
});

test("output and tables are text, never markup", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)><b>";
  await openWith(page, "reverse reverse", markup, `"${markup}" -> "${markup}!"\n`);
  await expect(page.locator("#output")).toHaveText(markup);
  await expect(page.locator("#cases")).toContainText(markup);
  await expect(page.locator("main img:not(.cm-widgetBuffer), main b")).toHaveCount(0);
});
