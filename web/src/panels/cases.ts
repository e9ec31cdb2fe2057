// The table, how it was read, and each case's verdict.

import { EditorState } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import { desk } from "../core/engine.ts";
import type { Case, Judgement, Shown } from "../core/protocol.ts";
import { basics } from "../editor/base.ts";
import { examples } from "../session/examples.ts";
import { current, edit, watch } from "../session/store.ts";
import { button, byId, counted, element, prose, setText, table } from "../view/dom.ts";
import { drawValue } from "../view/value.ts";
import { LiveRun } from "./runs.ts";

const HINT =
  "Paste a challenge's test cases as they were posted, such as\n\n[1, 2, 3] -> 14\n[] -> 0";
const SIGNS = { pass: "✓", fail: "✗", untried: "·" };

let verdict: Judgement | null = null;

/** What a post's author should know about the latest verdict. */
export function verdictWarning(): string {
  if (!verdict || verdict.passed === null || verdict.passed === verdict.total) return "";
  return `This program passes only ${verdict.passed} of ${counted(verdict.total, "case")}.`;
}

function values(shown: Shown[], joint: string): HTMLElement {
  const parts = shown.flatMap((value, index) => [
    index > 0 && joint ? element("span", { class: "quiet" }, joint) : "",
    drawValue(value),
  ]);
  return element(
    "span",
    { class: "values" },
    ...(shown.length > 0 ? parts : [element("span", { class: "quiet" }, "none")]),
  );
}

function caseRow({ line, inputs, typed, expected, status, actual, reason }: Case): HTMLElement {
  const sign = element("span", { class: "sign", role: "img", "aria-label": status }, SIGNS[status]);
  const input =
    typed === null
      ? values(inputs, "")
      : button(
          { class: "plain", title: "Run these inputs", "data-line": line },
          () => edit({ inputs: typed }),
          values(inputs, ""),
        );
  const outcome = element("td", {}, values(expected, "or"));
  if (actual)
    outcome.append(element("div", { class: "got" }, element("span", {}, "got"), drawValue(actual)));
  if (reason) outcome.append(element("div", { class: "reason" }, ...prose(reason)));
  return element(
    "tr",
    { class: status },
    element("td", {}, sign, element("span", { class: "quiet" }, String(line))),
    element("td", {}, input),
    outcome,
  );
}

function skippedLines({ skipped }: Judgement): HTMLElement | string {
  if (skipped.length === 0) return "";
  const items = skipped.map(({ line, why, text }) =>
    element("li", {}, `Line ${line}, ${why}: `, element("code", {}, text)),
  );
  return element(
    "details",
    { id: "skipped" },
    element("summary", {}, `${counted(skipped.length, "line")} skipped`),
    element("ul", {}, ...items),
  );
}

function setTally(text: string, status: string): void {
  setText(byId("tally"), text);
  byId("tally").dataset.status = status;
}

function show(judgement: Judgement): void {
  const { summary, warnings, total, passed, cases } = judgement;
  if (passed === null) setTally(counted(total, "case"), "untried");
  else setTally(`${passed} of ${total} pass`, passed === total ? "pass" : "fail");
  byId("reading").replaceChildren(
    ...warnings.map((warning) => element("p", { class: "warning" }, ...prose(warning))),
    element("p", { class: "quiet" }, `Read as ${summary}`),
    skippedLines(judgement),
  );
  const hidden = total - cases.length;
  byId("cases").replaceChildren(
    table("cases", ["Line", "Inputs", "Expected"], cases.map(caseRow)),
    hidden > 0
      ? element(
          "p",
          { class: "quiet more" },
          `${counted(hidden, "more case")} judged but not listed.`,
        )
      : "",
  );
  byId("cases").hidden = false;
}

function showOnly(message: HTMLElement): void {
  setTally("", "");
  byId("reading").replaceChildren(message);
  byId("cases").replaceChildren();
  byId("cases").hidden = true;
}

function showChallenge(): void {
  const { title } = current();
  // The task and its address come from the site, never from a link.
  const example = examples.find(({ session }) => session.title === title);
  byId("challenge").hidden = title === "";
  setText(byId("challenge-title"), title);
  byId("task").replaceChildren(...prose(example?.task ?? "The link gives only this title."));
  if (example?.url)
    byId("task").append(
      " ",
      element("a", { href: example.url, target: "_blank", rel: "noreferrer" }, "The challenge"),
    );
  document.title = title ? `${title} · Antgolf` : "Antgolf playground";
}

export function startCases(): void {
  const view = new EditorView({ parent: byId("table") });
  const extensions = [
    basics("Test cases"),
    placeholder(HINT),
    EditorView.updateListener.of(({ docChanged, state, startState }) => {
      if (!docChanged) return;
      const { from, to } = startState.selection.main;
      // Another table is another challenge.
      const isReplaced = to - from === startState.doc.length;
      edit({ table: state.doc.toString(), ...(isReplaced && { title: "", checker: undefined }) });
    }),
  ];
  const live = new LiveRun(() => {
    const session = current();
    verdict = null;
    if (session.table.trim() === "") {
      live.cancel();
      return showOnly(element("p", { class: "quiet" }, "Each case is judged as you type."));
    }
    let isOver = false;
    const showUnjudged = (then: () => void): void => {
      const isWanted = (): boolean => session === current() && verdict === null;
      desk.ask("judge", { session, runs: false }).then(
        (reading) => {
          if (!isWanted()) return;
          show(reading);
          then();
        },
        () => undefined,
      );
    };
    live.ask(
      "judge",
      { session, runs: true },
      {
        slow: () => showUnjudged(() => isOver || setTally("Judging…", "untried")),
        done(judgement) {
          verdict = judgement;
          show(judgement);
        },
        failed(message) {
          isOver = true;
          const error = element("p", { class: "error", role: "alert" }, ...prose(message));
          showOnly(error);
          showUnjudged(() => byId("reading").prepend(error));
        },
      },
    );
  });
  watch([], () => view.setState(EditorState.create({ doc: current().table, extensions })));
  watch(["title"], showChallenge);
  watch(["code", "spelling", "table", "options", "timeout"], live.restart);
}
