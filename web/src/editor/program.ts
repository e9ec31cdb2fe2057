// The program's editor, its errors, and its score.

import { isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState } from "@codemirror/state";
import { EditorView, placeholder, type ViewUpdate } from "@codemirror/view";
import { desk, messageOf } from "../core/engine.ts";
import type { Analysis, Command, Problem, Source, Spelled, Spelling } from "../core/protocol.ts";
import { current, edit, watch } from "../session/store.ts";
import { copyOnClick } from "../view/clipboard.ts";
import { button, byId, counted, element, prose, setText } from "../view/dom.ts";
import { basics } from "./base.ts";
import { language, setMarks, setSpelling, sourceOf } from "./language.ts";

const HINTS: Record<Spelling, string> = {
  words: "Type words, such as: map dup mul end sum. Or paste glyphs.",
  glyphs: "Paste glyphs, or type \\ and a command's name.",
};

const view = new EditorView({ parent: byId("code") });
const hint = new Compartment();
let analysis: Analysis = { marks: [], problems: [], program: null };
let runProblem: Problem | null = null;
let analysing: Promise<void> | undefined;

function isCurrent({ code, spelling }: Source): boolean {
  return code === current().code && spelling === current().spelling;
}

function underline(): void {
  const end = view.state.doc.length;
  const problems = [...analysis.problems, ...(runProblem ? [runProblem] : [])];
  const diagnostics = problems.map(({ from, to, message }) => ({
    from: Math.min(from, end),
    to: Math.min(to, end),
    message,
    severity: "error" as const,
    renderMessage: () => element("span", {}, ...prose(message)),
  }));
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

function listed({ from, to, message }: Problem): HTMLElement {
  const select = (): void => {
    view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    view.focus();
  };
  return element("li", {}, button({ class: "plain" }, select, ...prose(message)));
}

function show(): void {
  const { marks, problems, program } = analysis;
  view.dispatch({ effects: setMarks.of(marks) });
  underline();
  byId("problems").replaceChildren(...problems.slice(0, 3).map(listed));
  setText(byId("bytes"), program ? counted(program.bytes, "byte") : "– bytes");
  const other = current().spelling === "words" ? program?.glyphs : program?.words;
  setText(byId("other"), other ?? "");
  byId("copy-glyphs", HTMLButtonElement).disabled = !program?.bytes;
}

/** One question at a time, until an answer is about the text as it now is. */
async function analyse(): Promise<void> {
  for (let isFresh = false; !isFresh;) {
    const { code, spelling } = current();
    const source = { code, spelling };
    analysis = await desk.ask("analyse", { source }).catch((error) => ({
      marks: [],
      problems: [{ from: 0, to: 0, message: messageOf(error) }],
      program: null,
    }));
    isFresh = isCurrent(source);
  }
  analysing = undefined;
  show();
}

function replace({ code, spelling }: Source): void {
  const { length } = view.state.toText(code);
  view.dispatch({
    changes: { from: 0, to: view.state.doc.length, insert: code },
    selection: { anchor: length },
    effects: setSpelling.of(spelling),
    annotations: isolateHistory.of("full"),
  });
}

async function respell(spelling: Spelling): Promise<void> {
  await analysing;
  const { code, origin } = current();
  const { program } = analysis;
  if (!program) return replace({ code, spelling });
  if (spelling === "glyphs") edit({ origin: { words: code, glyphs: program.glyphs } });
  const words = origin?.glyphs === code ? origin.words : program.words;
  replace({ code: spelling === "glyphs" ? program.glyphs : words, spelling });
}

/** A whole program that is pasted brings its spelling with it. */
async function adoptSpelling(source: Source): Promise<void> {
  const spelling = await desk.ask("spelling", { code: source.code });
  if (!spelling || spelling === source.spelling || !isCurrent(source)) return;
  // Copying a code block takes its last line break along, which would be a byte.
  replace({ code: source.code.replace(/\n$/, ""), spelling });
}

function onUpdate({ state, startState, transactions, docChanged }: ViewUpdate): void {
  const source = sourceOf(state);
  if (!docChanged && source.spelling === sourceOf(startState).spelling) return;
  edit(source);
  const isWhole =
    startState.doc.length === 0 ||
    startState.selection.main.to - startState.selection.main.from === startState.doc.length;
  if (isWhole && transactions.some((it) => it.isUserEvent("input.paste"))) {
    void adoptSpelling(source);
  }
}

function stateOf({ code, spelling }: Source): EditorState {
  return EditorState.create({
    doc: code,
    selection: { anchor: code.replace(/\r\n/g, "\n").length },
    extensions: [
      language(spelling),
      basics("Program"),
      hint.of(placeholder(HINTS[spelling])),
      EditorView.lineWrapping,
      EditorView.updateListener.of(onUpdate),
    ],
  });
}

/** Underlines the command at which a run stopped. */
export function markRunError(source: Source, problem: Problem | null): void {
  if (!isCurrent(source) || (!problem && !runProblem)) return;
  runProblem = problem;
  underline();
}

export function insertCommand({ name, glyphs }: Command): void {
  const { from, to } = view.state.selection.main;
  const gap = (at: number): string => (/\S/.test(view.state.sliceDoc(at, at + 1)) ? " " : "");
  const text = current().spelling === "words" ? gap(from - 1) + name + gap(to) : glyphs;
  view.dispatch(view.state.replaceSelection(text), { scrollIntoView: false });
}

/** Replaces the program, as an edit that can be undone. */
export function useProgram(program: Spelled): void {
  const { spelling } = current();
  replace({ code: program[spelling], spelling });
  view.focus();
}

export function startProgram(): void {
  let shownSpelling: Spelling | undefined;
  watch(["code", "spelling"], (cause) => {
    const { spelling } = current();
    if (cause === "open") view.setState(stateOf(current()));
    else if (spelling !== shownSpelling) {
      view.dispatch({ effects: hint.reconfigure(placeholder(HINTS[spelling])) });
    }
    shownSpelling = spelling;
    byId(`as-${spelling}`, HTMLInputElement).checked = true;
    runProblem = null;
    analysing ??= analyse();
  });
  for (const spelling of ["words", "glyphs"] as const) {
    byId(`as-${spelling}`).addEventListener("change", () => void respell(spelling));
  }
  copyOnClick(byId("copy-glyphs"), () => analysis.program?.glyphs ?? "");
}
