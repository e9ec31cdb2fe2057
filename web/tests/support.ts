// Helpers that use the page as a person does, and run the native programs that it is compared with.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import { examples } from "../read-examples.ts";
import type { Example } from "../src/core/protocol.ts";

export const ROOT = join(import.meta.dirname, "../..");

/** Runs something that `cargo build --bins --examples` makes. */
export function native(program: string, args: string[], input = ""): string {
  const path = join(ROOT, "target/debug", program);
  return execFileSync(path, args, { cwd: ROOT, input, encoding: "utf8", maxBuffer: 1 << 28 });
}

/** Reads the lines of a file under tests/data. */
export function dataLines(file: string): string[] {
  return readFileSync(join(ROOT, "tests/data", file), "utf8")
    .replace(/\n$/, "")
    .split("\n");
}

export function editor(page: Page, label: "Program" | "Test cases"): Locator {
  return page.getByRole("textbox", { name: label, exact: true });
}

export async function openAnt(page: Page): Promise<void> {
  await page.goto("./");
  await expect(page.locator("#tally")).toHaveText("15 of 15 pass");
}

export async function paste(page: Page, into: Locator, text: string): Promise<void> {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await into.focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+v");
}

export async function openWith(page: Page, code: string, inputs = "", table = ""): Promise<void> {
  await openAnt(page);
  await page.getByRole("button", { name: "New" }).click();
  await expect(page.locator("#bytes")).toHaveText("0 bytes");
  await page.locator("#inputs").fill(inputs);
  if (table) await paste(page, editor(page, "Test cases"), table);
  if (code) await paste(page, editor(page, "Program"), code);
}

/** The text of an editor, with its line breaks. */
export function lines(page: Page, label: "Program" | "Test cases"): Promise<string> {
  return editor(page, label).evaluate((content) => {
    if (content.querySelector(".cm-placeholder")) return "";
    return [...content.children].map((line) => line.textContent).join("\n");
  });
}

export async function expectProgram(page: Page, code: string): Promise<void> {
  await expect.poll(() => lines(page, "Program")).toBe(code);
}

export async function spell(page: Page, spelling: "Words" | "Glyphs"): Promise<void> {
  await page.locator(".segments").getByText(spelling).click();
}

export async function openExample(page: Page, id: string): Promise<void> {
  await page.locator("#open").selectOption(`example:${id}`);
  await expect(page.locator("#challenge-title")).toHaveText(exampleNamed(id).session.title);
}

function exampleNamed(id: string): Example {
  const example = examples().find((it) => it.id === id);
  if (!example) throw new Error(`there is no example ${id}`);
  return example;
}

export async function setOption(page: Page, key: string, value: string): Promise<void> {
  await page.locator("#options").evaluate((it: HTMLDetailsElement) => (it.open = true));
  const field = page.locator(`[data-option="${key}"] > :last-child`);
  if (await field.evaluate((it) => it.tagName === "SELECT")) await field.selectOption(value);
  else await field.fill(value);
}

export function draftsInMenu(page: Page): Locator {
  return page.locator('#open option[value^="draft:"]');
}

/** Takes all the room that the browser gives the site, as another page of it might. */
export async function fillStorage(page: Page): Promise<void> {
  await page.evaluate(() => {
    let ballast = localStorage.getItem("ballast") ?? "";
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem("ballast", ballast + "x".repeat(size));
        ballast += "x".repeat(size);
      } catch {
        // A smaller piece may fit.
      }
    }
  });
}

/** Also waits for completion, which is fetched when the editor first has the focus. */
export async function focusProgram(page: Page): Promise<void> {
  await editor(page, "Program").focus();
  await expect(editor(page, "Program")).toHaveAttribute("aria-autocomplete", "list");
}
