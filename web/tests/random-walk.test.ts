// Takes seeded random actions that edit, open or store work. Each edit types a unique number. At
// the end, a new tab must be able to find every number by opening drafts and pressing Undo.

import { expect, type Page, test } from "@playwright/test";
import { examples } from "../read-examples.ts";
import {
  draftsInMenu,
  editor,
  expectProgram,
  fillStorage,
  lines,
  native,
  paste,
  spell,
} from "./support.ts";

const STEPS = 300;
const SEED = Number(process.env.SEED ?? 1);

function generator(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

/** Every text that the open draft has had. */
function allVersions(page: Page): Promise<string> {
  return page.evaluate(() => {
    const undo = document.getElementById("undo") as HTMLButtonElement;
    const texts = [];
    for (let isLast = false; !isLast; undo.click()) {
      isLast = undo.ariaDisabled === "true";
      for (const it of document.querySelectorAll(".cm-line")) texts.push(it.textContent);
      for (const id of ["inputs", "moves"])
        texts.push((document.getElementById(id) as HTMLInputElement).value);
    }
    return texts.join("\n");
  });
}

test("after a random walk in two tabs, every edit can be found", async ({ context }) => {
  test.setTimeout(900_000);
  const random = generator(SEED);
  const pick = <T>(items: T[]): T => items[random(items.length)] as T;
  const marks: string[] = [];
  const mark = (): string => {
    marks.push(`77${1000 + marks.length}`);
    return marks.at(-1) ?? "";
  };
  const crashes: Error[] = [];
  const newTab = async (): Promise<Page> => {
    const page = await context.newPage();
    page.on("dialog", (it) => void it.accept());
    page.on("pageerror", (it) => crashes.push(it));
    await page.goto("./");
    return page;
  };
  const tabs = [await newTab()];
  let page = pick(tabs);
  const ids = examples().map(({ id }) => id);
  const links = ["inc", "2 mul # twice"].map((code) =>
    native("antgolf", ["link", "--site", "./", "-w", code, "3"]).trim(),
  );
  const type = async (label: "Program" | "Test cases", text: string): Promise<void> => {
    await editor(page, label).press("ControlOrMeta+Home");
    await page.keyboard.insertText(text);
  };
  let wasFull = false;

  const moves: Record<string, () => Promise<unknown>> = {
    type: () => type("Program", `${mark()} `),
    typeCase: () => type("Test cases", `${mark()} -> 1\n`),
    typeInputs: () => page.locator("#inputs").fill(mark()),
    pasteWords: () => paste(page, editor(page, "Program"), `${mark()} inc # mine\n`),
    pasteGlyphs: () => paste(page, editor(page, "Program"), `${mark()}:*\n`),
    pasteTable: () => paste(page, editor(page, "Test cases"), `${mark()} -> 2\n3 -> 4\n`),
    spelling: () => spell(page, pick(["Words", "Glyphs"] as const)),
    link: () => page.goto(pick(links)),
    example: () => page.locator("#open").selectOption(`example:${pick(ids)}`),
    blank: () => page.locator("#new").click(),
    async draft() {
      await page.locator("#open").dispatchEvent("focus");
      const count = await draftsInMenu(page).count();
      if (count > 0) await page.locator("#open").selectOption({ index: 1 + random(count) });
    },
    async back() {
      await page.goBack();
      if (page.url() === "about:blank") await page.goForward();
    },
    async typeAndReload() {
      await type("Program", `${mark()} `);
      const typed = await lines(page, "Program");
      await page.reload();
      await expectProgram(page, typed);
    },
    reload: () => page.reload(),
    async otherTab() {
      if (tabs.length < 2) tabs.push(await newTab());
      page = tabs[1 - tabs.indexOf(page)] ?? page;
      await page.bringToFront();
    },
    fill: () => fillStorage(page),
    free: () => page.evaluate(() => localStorage.removeItem("ballast")),
  };
  const names = [...Object.keys(moves), "type", "type", "otherTab", "draft", "free"];
  const taken = new Set<string>();
  for (let step = 0; step < STEPS; step++) {
    const name = pick(names);
    taken.add(name);
    await test.step(`${step}: ${name}`, async () => {
      await moves[name]?.();
      await expect(page.locator("main")).not.toHaveAttribute("aria-busy", "true");
    });
    wasFull ||= await page.locator("#unstored").isVisible();
  }
  expect([...taken].sort()).toEqual(Object.keys(moves).sort());
  expect(wasFull).toBe(true);

  await moves.free?.();
  for (const tab of tabs) {
    await tab.reload();
    await expect(tab.locator("#bytes")).toContainText("byte");
    await expect(tab.locator("#unstored")).toBeHidden();
    await tab.close();
  }
  page = await newTab();
  const values = await draftsInMenu(page).evaluateAll((all) =>
    all.map((it) => it.getAttribute("value")),
  );
  let found = "";
  for (const value of values) {
    await page.locator("#open").selectOption(value);
    found += await allVersions(page);
  }
  console.log(`The walk made ${marks.length} edits, in ${values.length} drafts.`);
  expect(marks.length).toBeGreaterThan(STEPS / 4);
  expect(marks.filter((it) => !found.includes(it))).toEqual([]);
  expect(crashes).toEqual([]);
});
