// The list of commands, which is searched by the core.

import { desk, messageOf } from "../core/engine.ts";
import type { Command } from "../core/protocol.ts";
import { insertCommand } from "../editor/program.ts";
import { drawMeanings } from "../view/command.ts";
import { button, byId, counted, element, setText } from "../view/dom.ts";
import { onShow } from "../view/tabs.ts";

/** A longer list shows no examples. */
const MOST_IN_FULL = 12;

const query = byId("query", HTMLInputElement);
const list = byId("command-list");

function entry(command: Command, isInFull: boolean): HTMLElement {
  const meaning = isInFull ? drawMeanings(command) : [command.summary];
  return button(
    { class: "command plain", tabindex: -1 },
    () => insertCommand(command),
    element("code", { class: "glyph" }, command.glyphs),
    " ",
    element("code", { class: "name" }, command.name),
    " ",
    element("span", { class: "meanings" }, ...meaning),
    " ",
    element("span", { class: "quiet effect" }, command.stack),
  );
}

async function search(): Promise<void> {
  const wanted = query.value;
  const found = await desk.ask("commands", { query: wanted });
  if (wanted !== query.value) return;
  list.replaceChildren(
    ...found.flatMap((command, index) => {
      const startsTheme = wanted.trim() === "" && command.theme !== found[index - 1]?.theme;
      return [
        startsTheme ? element("h3", {}, command.theme) : "",
        entry(command, found.length <= MOST_IN_FULL),
      ];
    }),
  );
  list.scrollTop = 0;
  list.querySelector("button")?.setAttribute("tabindex", "0");
  const count = `${counted(found.length, "command")}. Choose one to insert it.`;
  setText(byId("command-count"), found.length > 0 ? count : "No command matches.");
}

/** The list is one stop for Tab, and the arrow keys move within it. */
function moveFocus(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step === undefined) return;
  event.preventDefault();
  const stops: HTMLElement[] = [query, ...list.querySelectorAll("button")];
  stops[stops.findIndex((it) => it === document.activeElement) + step]?.focus();
}

export function startCommands(): void {
  const refresh = (): void => {
    search().catch((error) => setText(byId("command-count"), messageOf(error)));
  };
  query.addEventListener("input", refresh);
  query.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") list.querySelector("button")?.click();
  });
  byId("commands").addEventListener("keydown", moveFocus);
  onShow("commands", refresh);
}
