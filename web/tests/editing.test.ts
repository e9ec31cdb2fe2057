// Pasting, switching the spelling, typing and inserting.

import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { examples } from "../read-examples.ts";
import {
  editor,
  expectProgram,
  focusProgram,
  native,
  openWith,
  paste,
  ROOT,
  spell,
} from "./support.ts";

for (const mode of ["Words", "Glyphs"] as const) {
  test(`every entry under golf/ has its bytes when pasted in ${mode}`, async ({ page }) => {
    test.setTimeout(600_000);
    await openWith(page, "");
    for (const { id, session } of examples()) {
      const path = join(ROOT, "golf", id.replace("/", "/entries/"));
      const [glyphs = "", words = ""] = ["glyphs", "words"].map((to) =>
        native("antgolf", ["convert", path, "--to", to]).replace(/\n$/, ""),
      );
      const texts = [glyphs, session.spelling === "words" ? session.code : words];
      for (const text of texts.flatMap((it) => [it, `${it}\n`])) {
        await page.locator("#new").dispatchEvent("click");
        await page.locator(`#as-${mode.toLowerCase()}`).dispatchEvent("click");
        await expect(page.locator("#code .cm-placeholder")).toContainText(
          mode === "Words" ? "Type words" : "Paste glyphs,",
        );
        await expect(page.locator("#bytes")).toHaveText("0 bytes");
        await editor(page, "Program").evaluate((content, text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text);
          content.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }, text);
        const isGlyphs = text.startsWith(glyphs) && text.length <= glyphs.length + 1;
        await page
          .waitForFunction(
            ([bytes, other]) =>
              parseInt(document.getElementById("bytes")?.textContent ?? "") === bytes &&
              document.getElementById("other")?.textContent === other,
            [[...glyphs].length, isGlyphs ? words : glyphs] as const,
            { timeout: 30_000 },
          )
          .catch(() => Promise.reject(new Error(`${id} is misread as ${JSON.stringify(text)}`)));
      }
      await page.evaluate(() => localStorage.clear());
    }
  });
}

test("glyphs pasted among words become words, and one undo takes the paste back", async ({
  page,
}) => {
  await openWith(page, "inc", "3");
  await page.evaluate(() => navigator.clipboard.writeText(":*\n"));
  await page.keyboard.press("ControlOrMeta+v");
  await expectProgram(page, "inc dup mul");
  await page.keyboard.press("ControlOrMeta+z");
  await expectProgram(page, "inc");
});

test("a switch of spelling is refused, changes nothing, or says what it drops", async ({
  page,
}) => {
  await openWith(page, "map dup mull end");
  await spell(page, "Glyphs");
  await expect(page.locator("#notice")).toContainText("cannot be turned into glyphs");
  await expect(page.locator("#as-words")).toBeChecked();
  await expectProgram(page, "map dup mull end");

  await paste(page, editor(page, "Program"), "M1  2+]");
  await expect(page.locator("#as-glyphs")).toBeChecked();
  await spell(page, "Words");
  await expectProgram(page, "map 1 2 add end");
  await spell(page, "Glyphs");
  await expectProgram(page, "M1  2+]");

  await paste(page, editor(page, "Program"), "dup mul # square");
  await expect(page.locator("#other")).toHaveText(":*");
  await spell(page, "Glyphs");
  await expectProgram(page, ":*");
  await editor(page, "Program").press("End");
  await page.keyboard.type(")");
  await spell(page, "Words");
  await expect(page.locator("#notice")).toContainText("lack your comments");
  for (let presses = 0; presses < 3; presses++) await page.locator("#undo").click();
  await expectProgram(page, "dup mul # square");
});

test("Enter is a line break, and Tab takes a completion", async ({ page }) => {
  await openWith(page, "");
  await focusProgram(page);
  await editor(page, "Program").pressSequentially("map");
  await expect(page.locator(".cm-completionLabel").first()).toBeVisible();
  await page.waitForTimeout(200);
  await page.keyboard.press("Enter");
  await page.keyboard.type("is-pri");
  await expect(page.locator(".cm-completionLabel").first()).toHaveText("is-prime");
  await page.waitForTimeout(200);
  await page.keyboard.press("Tab");
  await expectProgram(page, "map\nis-prime");
});

test("a command is inserted after an open literal or a comment", async ({ page }) => {
  await openWith(page, "");
  await page.getByRole("tab", { name: "Commands" }).click();
  await page.locator("#query").fill("reverse");
  for (const [code, expected] of [
    ["12 inc # why", "12 inc # why\nreverse"],
    ['"ab', '"ab"R'],
  ] as const) {
    await paste(page, editor(page, "Program"), code);
    await expect(page.locator("#output")).toHaveText(code === '"ab' ? "ab" : "13");
    await page.locator("#command-list .name").first().click();
    await expectProgram(page, expected);
  }
});

test("a command's example runs, and leaves the user's work as it is", async ({ page }) => {
  await openWith(page, "1 inc");
  await page.getByRole("tab", { name: "Commands" }).click();
  await page.locator("#query").fill("add");
  await expect(page.locator("#command-list .name").first()).toHaveText("add");
  const example = page.locator("#command-list .example").first();
  const [code = "", result = ""] = (await example.innerText()).split(" → ");
  await example.click();
  await expectProgram(page, code);
  await expect(page.locator("#output")).toHaveText(result);
  await page.getByRole("button", { name: "Back to your work" }).click();
  await expectProgram(page, "1 inc");
});
