// The program's editor, its errors, and its score.

import { setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension, StateEffect } from "@codemirror/state";
import { EditorView, placeholder, type ViewUpdate } from "@codemirror/view";
import { messageOf, quickEngine } from "../core/engine.ts";
import type { Analysis, Command, Problem, Source, Spelled, Spelling } from "../core/protocol.ts";
import { current, edit, watch } from "../session/store.ts";
import type { Work } from "../session/work.ts";
import { copyOnClick } from "../view/clipboard.ts";
import { button, byId, counted, element, prose, setText } from "../view/dom.ts";
import { notify } from "../view/notice.ts";
import { isCurrent, onAnalysis } from "./analysis.ts";
import { commonExtensions, showText } from "./base.ts";
import { language, setMarks } from "./language.ts";
import { interpretPaste } from "./spelling.ts";

const HINTS: Record<Spelling, string> = {
  words: "Type words, such as: map dup mul end sum. Or paste glyphs.",
  glyphs: "Paste glyphs, or type \\ and a command's name.",
};

const view = new EditorView({ parent: byId("code") });
const hint = new Compartment();
let completion: Extension = [];
let problems: Problem[] = [];
let runProblem: Problem | null = null;
let glyphs = "";

function describe({ message, help }: Problem): string {
  return help ? `${message}; ${help}` : message;
}

function inEditor({ from, to }: Problem): { from: number; to: number } {
  const end = view.state.doc.length;
  return { from: Math.min(from, end), to: Math.min(to, end) };
}

function underline(): void {
  const diagnostics = [...problems, ...(runProblem ? [runProblem] : [])].map((problem) => ({
    ...inEditor(problem),
    message: describe(problem),
    severity: "error" as const,
    renderMessage: () => element("span", {}, ...prose(describe(problem))),
  }));
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

/** Draws a problem as a button that selects its place in the editor. */
export function drawProblem(problem: Problem): HTMLElement {
  const select = (): void => {
    const { from, to } = inEditor(problem);
    view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    view.focus();
  };
  return button({ class: "plain" }, select, ...prose(`Line ${problem.line}: ${describe(problem)}`));
}

function show(analysis: Analysis): void {
  const { marks, program } = analysis;
  [problems, glyphs] = [analysis.problems, program?.glyphs ?? ""];
  view.dispatch({ effects: setMarks.of(marks) });
  underline();
  const listed = problems.slice(0, 3).map((it) => element("li", {}, drawProblem(it)));
  byId("problems").replaceChildren(...listed);
  setText(byId("bytes"), program ? counted(program.bytes, "byte") : "– bytes");
  setText(byId("other"), current().spelling === "words" ? glyphs : (program?.words ?? ""));
  byId("copy-glyphs", HTMLButtonElement).disabled = glyphs === "";
}

function onEdit({ state, changes, transactions }: ViewUpdate): void {
  edit({ code: state.doc.toString() });
  if (transactions.some((it) => it.isUserEvent("input.paste") || it.isUserEvent("input.drop"))) {
    changes.iterChangedRanges((_from, _to, from, to) => void interpretPaste({ from, to }));
  }
}

function stateOf({ code, spelling }: Source): EditorState {
  return EditorState.create({
    doc: code,
    selection: { anchor: code.replace(/\r\n/g, "\n").length },
    extensions: [
      language(),
      completion,
      commonExtensions("Program", onEdit),
      hint.of(placeholder(HINTS[spelling])),
      EditorView.lineWrapping,
    ],
  });
}

/** Underlines the command at which a run stopped. */
export function markRunError(source: Source, problem: Problem | null): void {
  if (!isCurrent(source) || (!problem && !runProblem)) return;
  runProblem = problem;
  underline();
}

let inserting = Promise.resolve();

/** Insertions are queued, because each needs the cursor that the one before it left. */
export function insertCommand(command: Command): void {
  const insert = async (): Promise<void> => {
    const source = { code: view.state.doc.toString(), spelling: current().spelling };
    const { from, to } = view.state.selection.main;
    const text = command[source.spelling];
    if (text === "") return notify(`That has no spelling in ${source.spelling}.`);
    const { code, cursor } = await quickEngine.ask("insert", { source, from, to, code: text });
    const hasChanged =
      source.code !== view.state.doc.toString() || source.spelling !== current().spelling;
    if (hasChanged) return insert();
    edit({ code });
    view.dispatch({ selection: { anchor: cursor } });
  };
  inserting = inserting.then(insert).catch((error) => notify(messageOf(error)));
}

/** Replaces the program, as an edit that can be undone. */
export function useProgram({ words, glyphs }: Spelled, also: Partial<Work> = {}): void {
  const origin = { words, glyphs };
  edit({ ...also, code: origin[current().spelling], origin });
  view.focus();
}

async function addCompletion(): Promise<void> {
  ({ completion } = await import("./completion.ts"));
  view.dispatch({ effects: StateEffect.appendConfig.of(completion) });
}

export function startProgram(): void {
  // If completion cannot be fetched, the editor works without it.
  const onFocus = (): void => void addCompletion().catch(() => undefined);
  view.contentDOM.addEventListener("focus", onFocus, { once: true });
  view.setState(stateOf(current()));
  watch(["spelling"], () => {
    view.dispatch({ effects: hint.reconfigure(placeholder(HINTS[current().spelling])) });
  });
  watch(["code", "spelling"], (cause) => {
    if (cause === "open") view.setState(stateOf(current()));
    else showText(view, current().code);
    runProblem = null;
  });
  onAnalysis(show);
  copyOnClick(byId("copy-glyphs"), () => glyphs);
}
