// Search and shorten.

import { type Crew, startCrew } from "../core/crew.ts";
import { messageOf } from "../core/engine.ts";
import type { Findings, Progress, Spelled } from "../core/protocol.ts";
import { useProgram } from "../editor/program.ts";
import { current, watch } from "../session/store.ts";
import { button, byId, counted, element, prose, setText } from "../view/dom.ts";

const bar = byId("golf-progress", HTMLProgressElement);
const INTRODUCTION = byId("golf-status").textContent;
let crew: Crew | undefined;

function headline({ programs, original_bytes: original }: Findings): string {
  const bytes = programs[0]?.bytes;
  if (bytes === undefined) return "Nothing found.";
  if (original === undefined) return `Found ${counted(bytes, "byte")}.`;
  if (bytes < original) return `Found ${counted(bytes, "byte")}, down from ${original}.`;
  return `Nothing shorter than ${counted(original, "byte")} found.`;
}

function smallPrint({
  programs,
  checked,
  exhausted_bytes: exhausted,
  stopped,
  tried,
}: Findings): string {
  const sentences = [`Tried ${counted(tried, "program")}.`];
  if (stopped === "time") sentences.push("The time ran out.");
  if (stopped === "memory") sentences.push("The memory ran out.");
  if (exhausted)
    sentences.push(
      `That covers every quick program of up to ${counted(exhausted, "byte")} with no chance or recursion.`,
    );
  if (programs.length > 0) {
    sentences.push(
      checked.varied > 0
        ? `Checked on ${counted(checked.table, "case")}, and against yours on ${counted(checked.varied, "input")} like them.`
        : `Checked on ${counted(checked.table, "case")} only, so read a program before you trust it.`,
    );
  }
  return sentences.join(" ");
}

function find(program: Spelled): HTMLElement {
  return element(
    "li",
    {},
    element("code", { class: "glyph" }, program.glyphs),
    element("code", {}, program.words || "the empty program"),
    button(
      { class: "small", "aria-label": `Use ${program.words}` },
      () => useProgram(program),
      "Use",
    ),
  );
}

function show(status: string, programs: Spelled[] = [], note = ""): void {
  byId("golf-status").replaceChildren(...prose(status));
  byId("finds").replaceChildren(...programs.map(find));
  setText(byId("golf-note"), note);
}

function setCrew(next: Crew | undefined): void {
  const hadFocus = byId("golf").contains(document.activeElement);
  crew = next;
  for (const id of ["search", "shorten"]) byId(id, HTMLButtonElement).disabled = crew !== undefined;
  byId("golf-stop").hidden = bar.hidden = crew === undefined;
  bar.removeAttribute("value");
  setText(byId("golf-stage"), "");
  if (hadFocus) byId(crew ? "golf-stop" : "shorten").focus();
}

function showProgress({ stage, fraction, tried, best }: Progress): void {
  if (!crew) return;
  bar.value = fraction;
  const parts = [stage, `${tried.toLocaleString("en")} tried`];
  if (best !== null) parts.push(`best ${counted(best, "byte")}`);
  setText(byId("golf-stage"), parts.join(" · "));
}

async function golf(shorten: boolean): Promise<void> {
  if (current().table.trim() === "")
    return show("Paste some test cases first: they say what a program must do.");
  const seconds = Number(byId("seconds", HTMLSelectElement).value);
  const own = startCrew(current(), shorten, seconds, showProgress);
  setCrew(own);
  show(`${shorten ? "Shortening" : "Searching"} on ${own.size} workers…`);
  const outcome = await own.findings.catch(messageOf);
  if (crew !== own) return;
  setCrew(undefined);
  if (typeof outcome === "string") return show(outcome);
  const gains = outcome.programs.filter(
    ({ bytes }) => bytes < (outcome.original_bytes ?? Infinity),
  );
  show(headline(outcome), gains, smallPrint({ ...outcome, programs: gains }));
}

export function startGolf(): void {
  byId("search").addEventListener("click", () => void golf(false));
  byId("shorten").addEventListener("click", () => void golf(true));
  byId("golf-stop").addEventListener("click", () => crew?.stop());
  watch([], () => {
    crew?.stop();
    setCrew(undefined);
    show(INTRODUCTION);
  });
}
