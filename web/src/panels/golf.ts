// The Golf tab, which runs search and shorten.

import { type SearchResult, type SearchWorkers, startSearch } from "../core/search.ts";
import type { Find, Progress, Spelled } from "../core/protocol.ts";
import { analysed, onAnalysis } from "../editor/analysis.ts";
import { useProgram } from "../editor/program.ts";
import { current, watch } from "../session/store.ts";
import { CHALLENGE, isSame, type Work } from "../session/work.ts";
import { button, byId, counted, element, prose, quiet, setText } from "../view/dom.ts";

/** A search's result is shown only while the challenge is the same as in its `work`. */
interface Search {
  work: Work;
  /** The program that is shortened. */
  original: Spelled | null;
  workers: SearchWorkers;
  result?: SearchResult;
}

const bar = byId("golf-progress", HTMLProgressElement);
const INTRODUCTION = byId("golf-status").textContent;
let search: Search | undefined;
let glyphs: string | undefined;

function headline(programs: Spelled[], original: Spelled | null): string {
  const bytes = programs[0]?.bytes;
  if (bytes !== undefined)
    return `Found ${counted(bytes, "byte")}${original ? `, down from ${original.bytes}` : ""}.`;
  return original
    ? `Nothing shorter than ${counted(original.bytes, "byte")} found.`
    : "Nothing found.";
}

function details({
  programs,
  with_keys: keyed,
  checked,
  exhausted_bytes: exhausted,
  stopped,
  tried,
}: SearchResult): string {
  const sentences = [`Tried ${counted(tried, "program")}.`];
  if (stopped === "time") sentences.push("The time ran out.");
  if (stopped === "memory") sentences.push("The memory ran out.");
  if (exhausted)
    sentences.push(
      `That covers every quick program of up to ${counted(exhausted, "byte")} with no chance or recursion.`,
    );
  const cases = checked ? counted(checked.table, "case") : "the cases";
  if (programs.length > 0) {
    sentences.push(
      checked?.varied
        ? `Checked on ${cases}, and against yours on ${counted(checked.varied, "input")} like them.`
        : `Checked on ${cases} only, so read a program before you trust it.`,
    );
  }
  if ([...programs, ...keyed].some((it) => it.may_be_luck))
    sentences.push("So few cases can be passed by luck. Add more, and search again.");
  return sentences.join(" ");
}

function remarks({ bytes, keys, may_be_luck: mayBeLuck }: Find): HTMLElement[] {
  const order = keys?.arguments;
  const way = keys?.gather
    ? "as one list"
    : `in ${Array.isArray(order) ? `the order ${order.join(", ")}` : "the table's order"}`;
  const parts = [
    ...(keys ? [`with the inputs ${way}`] : []),
    ...(mayBeLuck ? ["may be luck"] : []),
  ];
  const text = [counted(bytes, "byte"), ...parts].join(", ");
  return parts.length > 0 ? [quiet(text)] : [];
}

function drawFind(program: Find): HTMLElement {
  const keys = program.keys ? { calling: program.keys } : {};
  return element(
    "li",
    {},
    element("code", { class: "glyph" }, program.glyphs),
    element("code", {}, program.words || "the empty program"),
    ...remarks(program),
    button(
      { class: "small", "aria-label": `Use ${program.words}` },
      () => useProgram(program, keys),
      "Use",
    ),
  );
}

function showStatus(status: string, programs: Find[] = [], note = "", errors: string[] = []): void {
  byId("golf-status").replaceChildren(...(status ? prose(status) : []));
  byId("golf-error").replaceChildren(...errors.flatMap((it) => [...prose(it), " "]));
  byId("finds").replaceChildren(...programs.map(drawFind));
  setText(byId("golf-note"), note);
}

function show(): void {
  if (!search || !isSame(CHALLENGE, search.work, current())) return showStatus(INTRODUCTION);
  const { original, workers, result } = search;
  if (!result)
    return showStatus(`${original ? "Shortening" : "Searching"} on ${workers.count} workers…`);
  const programs = result.programs.filter(({ bytes }) => bytes < (original?.bytes ?? Infinity));
  if (original && ![original, ...programs].some((it) => it.glyphs === glyphs)) {
    const note = "The program has changed since it was shortened. Undo brings back what was found.";
    return showStatus(INTRODUCTION, [], programs.length > 0 ? note : "");
  }
  const hasOnlyFailed = result.errors.length > 0 && !result.checked && programs.length === 0;
  if (hasOnlyFailed) return showStatus("", [], "", result.errors);
  const errors = result.errors.map((it) => `Part of the search was lost. ${it}`);
  const finds = [...programs, ...result.with_keys];
  showStatus(headline(finds, original), finds, details({ ...result, programs }), errors);
}

function setBusy(isBusy: boolean): void {
  const hadFocus = byId("golf").contains(document.activeElement);
  for (const id of ["search", "shorten"]) byId(id, HTMLButtonElement).disabled = isBusy;
  byId("golf-stop").hidden = bar.hidden = !isBusy;
  bar.removeAttribute("value");
  setText(byId("golf-stage"), "");
  if (hadFocus) byId(isBusy ? "golf-stop" : "shorten").focus();
}

function showProgress({ stage, fraction, tried, best }: Progress): void {
  bar.value = fraction;
  const parts = [stage, `${tried.toLocaleString("en")} tried`];
  if (best) parts.push(`best ${counted(best.bytes, "byte")}`);
  setText(byId("golf-stage"), parts.join(" · "));
}

async function golf(shorten: boolean): Promise<void> {
  const { program } = await analysed();
  const work = current();
  if (work.table.trim() === "")
    return showStatus("Paste some test cases first: they say what a program must do.");
  if (shorten && !program) return showStatus("The program has an error. Mend it first.");
  const seconds = Number(byId("seconds", HTMLSelectElement).value);
  const isShown = (): boolean => search === own && !bar.hidden;
  const workers = startSearch(work, shorten, seconds, (it) => isShown() && showProgress(it));
  search?.workers.stop();
  const own: Search = (search = { work, workers, original: shorten ? program : null });
  setBusy(true);
  show();
  own.result = await workers.result;
  if (search !== own) return;
  setBusy(false);
  show();
}

export function startGolf(): void {
  byId("search").addEventListener("click", () => void golf(false));
  byId("shorten").addEventListener("click", () => void golf(true));
  byId("golf-stop").addEventListener("click", () => search?.workers.stop());
  watch(CHALLENGE, () => {
    if (search && !search.result && !isSame(CHALLENGE, search.work, current())) {
      search.workers.stop();
      setBusy(false);
    }
    show();
  });
  onAnalysis(({ program }) => {
    glyphs = program?.glyphs;
    show();
  });
}
