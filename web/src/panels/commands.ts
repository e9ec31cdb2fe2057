// The list of commands, which is searched by the core.

import { messageOf, quickEngine } from "../core/engine.ts";
import type { Command, Source } from "../core/protocol.ts";
import { insertCommand } from "../editor/program.ts";
import { go } from "../session/navigation.ts";
import { BLANK } from "../session/work.ts";
import { drawMeanings } from "../view/meanings.ts";
import { button, byId, counted, element, setText } from "../view/dom.ts";
import { notify } from "../view/notice.ts";
import { onShow } from "../view/tabs.ts";

/** The reference's examples are written for these inputs. */
const EXAMPLE_INPUTS = "7\n8\n9";

const query = byId("query", HTMLInputElement);
const list = byId("command-list");

/** Opens the example as separate work, so that the user's work is left as it is. */
async function runExample(example: Source): Promise<void> {
  const before = (history.state as { examples?: number } | null)?.examples ?? 0;
  const place = { work: { ...BLANK, ...example, inputs: EXAMPLE_INPUTS }, examples: before + 1 };
  if (!(await go(place))) return;
  notify("This is the command's example.", {
    label: "Back to your work",
    run: () => history.go(-place.examples),
  });
  byId("io").scrollIntoView({ block: "nearest" });
}

function entry(command: Command, isInFull: boolean): HTMLElement {
  const meaning = isInFull ? drawMeanings(command, (it) => void runExample(it)) : [command.summary];
  return element(
    "div",
    { class: "command" },
    button(
      { class: "plain insert", tabindex: -1, title: "Insert it" },
      () => insertCommand(command),
      element("code", { class: "glyph" }, command.glyphs),
      " ",
      element("code", { class: "name" }, command.name),
    ),
    element("span", { class: "meanings" }, ...meaning),
    element("span", { class: "quiet effect" }, command.stack),
  );
}

async function search(): Promise<void> {
  const wanted = query.value;
  const found = await quickEngine.ask("commands", { query: wanted });
  if (wanted !== query.value) return;
  list.replaceChildren(
    ...found.flatMap((command, index) => {
      const startsTheme = wanted.trim() === "" && command.theme !== found[index - 1]?.theme;
      return [
        startsTheme ? element("h3", {}, command.theme) : "",
        entry(command, wanted.trim() !== ""),
      ];
    }),
  );
  list.scrollTop = 0;
  list.querySelector("button")?.setAttribute("tabindex", "0");
  const advice = wanted.trim() === "" ? "search to see examples" : "an example to run it";
  const count = `${counted(found.length, "command")}. Choose a name to insert it, or ${advice}.`;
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
