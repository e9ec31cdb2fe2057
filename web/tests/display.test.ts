// What is shown is true of the work on the screen.

import { writeFileSync } from "node:fs";
import { expect, type Page, test } from "@playwright/test";
import { editor, native, openAnt, openExample, openWith, paste, setOption } from "./support.ts";

const SQUARES = "2 -> 4\n3 -> 9\n7 -> 49\n";

async function share(page: Page): Promise<string> {
  await page.locator("#share").click();
  await expect(page.locator("#copy-post")).toBeEnabled();
  return page.locator("#post").inputValue();
}

test("an error is in view however much was printed, and Stop keeps the output", async ({
  page,
}) => {
  await openWith(page, "while 1 do index print end");
  await expect(page.locator("#run-error")).toContainText("output limit");
  await expect(page.locator("#run-error")).toBeInViewport({ ratio: 1 });
  await setOption(page, "timeout", "600");
  // The editor restores its own selection as it gets the focus, which can undo that of `fill`.
  await editor(page, "Program").press("ControlOrMeta+a");
  await page.keyboard.insertText("999 for item print end while 1 do end");
  const printed = Array.from({ length: 999 }, (_, n) => n + 1).join("\n");
  await expect(page.locator("#output")).toHaveText(printed);
  await page.locator("#stop").click();
  await expect(page.locator("#run-error")).toHaveText("Stopped.");
  await expect(page.locator("#output")).toHaveText(printed);
});

test("an error has its line, and help in the page's terms", async ({ page }) => {
  await openWith(page, "");
  for (const [code, place, said] of [
    ['1\n"a" sqrt', "#run-error", /^Line 2: sqrt cannot take "a"; .*number/],
    ["sqrt", "#run-error", /type one under Inputs/],
    ["1000000000 range", "#run-error", /memory limit of 256 MiB.*installed Antgolf/],
    ["qqqzzz", "#problems", /Commands tab/],
  ] as const) {
    await editor(page, "Program").fill(code);
    await expect(page.locator(place)).toContainText(said);
    await expect(page.locator(place)).not.toContainText(/--|antgolf /);
  }
  await paste(page, editor(page, "Test cases"), SQUARES);
  await setOption(page, "lines", "x");
  await expect(page.locator("#reading")).toContainText("In the option --lines: expected a range");
});

test("the dictionary is fetched when a string needs it, and its lack is an error", async ({
  page,
}) => {
  await page.route("**/words-*.txt", (route) => route.abort());
  await openWith(page, '"Hello, World!"');
  await expect(page.locator("#problems")).toContainText("could not be loaded");
  await page.unrouteAll();
  await editor(page, "Program").fill('"Hello, World!" ');
  await expect(page.locator("#bytes")).toHaveText("6 bytes");
});

test("with no inputs typed, the program runs on a case", async ({ page }) => {
  await openWith(page, "square", "", SQUARES);
  await expect(page.locator("#output")).toHaveText("49");
  await expect(page.locator("#inputs-note")).toContainText("line 3");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("a tapped case shows its output on a phone, and the skipped lines stay open", async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await openWith(page, "square", "", `Input -> Output\n${SQUARES}`);
  await page.locator("#skipped summary").click();
  await page.locator("#cases button").nth(1).click();
  await expect(page.locator("#output")).toHaveText("9");
  await expect(page.locator("#output")).toBeInViewport();
  await editor(page, "Program").fill("double");
  await expect(page.locator("#tally")).toHaveText("1 of 3 pass");
  await expect(page.locator("#skipped li")).toBeVisible();
});

test("a sequence's failing row is marked, and its indexing is named", async ({ page }) => {
  await openWith(page, "square 20 smaller");
  await setOption(page, "kind", "sequence");
  await paste(page, editor(page, "Test cases"), "0\n1\n4\n9\n16\n25");
  await expect(page.locator("#tally")).toHaveText("5 of 6 pass");
  await expect(page.locator("#cases .sign")).toHaveText(["✓", "✓", "✓", "✓", "✓", "✗"]);
  await expect(page.locator("#cases .fail button")).toHaveText("5");
  await expect(page.locator("#calling")).toContainText("counting from 0");
  expect(await share(page)).toContain("counting from 0");
  await expect(page.locator("#share-note")).toContainText("passes only 5 of 6");
});

test("a post warns of an unreadable table, a link without it, and its own length", async ({
  page,
}) => {
  await openWith(page, "square", "", "nothing");
  await share(page);
  await expect(page.locator("#share-note")).toContainText("cannot be read");
  await page.keyboard.press("Escape");
  const cases = Array.from({ length: 2000 }, (_, n) => `${n * 7919} -> ${(n * 7919) ** 2}`);
  await paste(page, editor(page, "Test cases"), cases.join("\n"));
  await share(page);
  await expect(page.locator("#share-note")).toHaveText(
    "The post's link leaves the table out, as it is too long",
  );
  await page.keyboard.press("Escape");
  await paste(page, editor(page, "Test cases"), SQUARES);
  await paste(page, editor(page, "Program"), `square${" inc dec".repeat(3000)}`);
  await share(page);
  await expect(page.locator("#share-note")).toContainText("over 30,000");
});

test("an entry's way of calling reaches the page, and its post is the binary's", async ({
  page,
  baseURL,
}, info) => {
  const [table, entry] = [info.outputPath("minus.txt"), info.outputPath("a.antw")];
  writeFileSync(table, "5, 3 -> 2\n1, 9 -> -8\n");
  writeFileSync(entry, "fold sub");
  writeFileSync(`${entry}.toml`, "gather = true\n");
  const post = native("antgolf", ["post", table, entry, "--site", `${baseURL}`]);
  await page.goto(/\(<(.*)>\)/.exec(post)?.[1] ?? "");
  await expect(page.locator("#tally")).toHaveText("2 of 2 pass");
  await page.locator("#cases button").first().click();
  await expect(page.locator("#inputs")).toHaveValue("[5, 3]");
  expect(await share(page)).toBe(post);

  await page.goto(native("antgolf", ["link", "--site", `${baseURL}`, entry, "[4, 1]"]).trim());
  await expect(page.locator("#output")).toHaveText("3");
  await expect(page.locator("#options-set")).toHaveText("gather");
});

test("finds go with the table or the program that they came from", async ({ page }) => {
  await openWith(page, "dup mul", "", SQUARES);
  await page.getByRole("tab", { name: "Golf" }).click();
  const finds = page.locator("#finds li");
  await page.locator("#shorten").click();
  await expect(finds).toContainText(["mul"]);
  await paste(page, editor(page, "Program"), "dup add");
  await expect(finds).toHaveCount(0);
  await page.locator("#undo").click();
  await expect(finds).toContainText(["mul"]);
  await paste(page, editor(page, "Test cases"), "1 -> 5\n");
  await expect(finds).toHaveCount(0);
  await expect(page.locator("#golf")).not.toContainText("Checked");
});

test("a find that may be luck says so", async ({ page }) => {
  await openWith(page, "", "", "3 -> 7\n");
  await page.getByRole("tab", { name: "Golf" }).click();
  await page.locator("#seconds").selectOption("10");
  await page.locator("#search").click();
  await expect(page.locator("#finds li").first()).toContainText("may be luck");
  await expect(page.locator("#golf-note")).toContainText("can be passed by luck");
});

test("a find that needs calling keys names them, and using it sets them", async ({ page }) => {
  await openWith(
    page,
    "",
    "",
    "3, 5 -> 2\n9, 1 -> -8\n10, 47 -> 37\n100, 23 -> -77\n6, 81 -> 75\n",
  );
  await page.getByRole("tab", { name: "Golf" }).click();
  await page.locator("#search").click();
  const find = page.locator("#finds li", { hasText: "1 byte, with the inputs in the order 2, 1" });
  await find.getByRole("button", { name: "Use sub", exact: true }).click();
  await expect(page.locator("#options-set")).toHaveText("arguments");
  await expect(page.locator("#tally")).toHaveText("5 of 5 pass");
});

test("a find outlives its worker, whose crash is reported as one", async ({ page }) => {
  // Each worker is made to panic just after it has told of a program shorter than the entry.
  await page.route("**/worker-*.js", async (route) => {
    const script = await (await route.fetch()).text();
    const crash = `;{const tell = reportProgress; globalThis.reportProgress = (json) => {
      const goesOn = tell(json);
      if (JSON.parse(json).best?.bytes < 7) { reportPanic("a test"); throw new Error("unreachable"); }
      return goesOn; };}`;
    await route.fulfill({ contentType: "text/javascript", body: script + crash });
  });
  await openWith(
    page,
    "filter unchanged reverse end sum inc dec",
    "",
    "1 -> 1\n10 -> 45\n25 -> 78\n200 -> 2000\n",
  );
  await page.getByRole("tab", { name: "Golf" }).click();
  await page.locator("#seconds").selectOption("10");
  await page.locator("#shorten").click();
  await expect(page.locator("#golf-error")).toContainText("Antgolf itself crashed (a test)");
  await expect(page.locator("#golf-status")).toContainText("down from 7");
});

test("the cube follows the work, and is kept in drafts and links", async ({ page }) => {
  await openAnt(page);
  const stickers = page.locator("#cube-net .sticker");
  await page.locator("#size").fill("2");
  await page.locator("#moves").fill("R U");
  await page.reload();
  await expect(stickers).toHaveCount(24);
  await share(page);
  const link = await page.locator("#link").inputValue();
  await page.keyboard.press("Escape");
  await openExample(page, "ant-cube/no-builtin.antw");
  await expect(stickers).toHaveCount(54);
  await expect(page.locator("#moves")).toHaveValue("");
  await expect(page.locator("#output")).toHaveText(
    (await page.locator("#walked code").allInnerTexts()).join(""),
  );
  await page.goto(link);
  await expect(stickers).toHaveCount(24);
  await expect(page.locator("#moves")).toHaveValue("R U");
});

test("the stepper shows the failing pass, any other, whole values and names", async ({ page }) => {
  await openWith(page, "map 6 swap 2 sub div end", "3");
  const stacks = page.locator("#explanation td:last-child");
  await expect(stacks).toHaveText(["pass 2", "62", "60", "stopped here"]);
  await expect(page.locator("#moment")).toContainText("by zero");
  await page.locator("#pass").fill("1");
  await expect(stacks.last()).toHaveText("-6");
  await editor(page, "Program").fill("50 range =all all sum");
  await expect(page.locator("#explanation td:nth-child(2)")).toHaveText([
    "50 range",
    "=all",
    "all",
    "sum",
  ]);
  await expect(stacks.first()).toContainText("49, 50]");
});
