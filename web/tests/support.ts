// Using the page as a person does, and the native programs that it is compared with.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";

export const ROOT = join(import.meta.dirname, "../..");

/** Runs something that `cargo build --bins --examples` makes. */
export function native(program: string, args: string[], input = ""): string {
  const path = join(ROOT, "target/debug", program);
  return execFileSync(path, args, { cwd: ROOT, input, encoding: "utf8", maxBuffer: 1 << 28 });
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
