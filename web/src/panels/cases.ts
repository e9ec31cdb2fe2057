// How the table was read, and each case's verdict.

import { quickEngine } from "../core/engine.ts";
import type { Case, Judgement, Shown } from "../core/protocol.ts";
import { exampleTitled } from "../session/examples.ts";
import { current, look, watch } from "../session/store.ts";
import { CHALLENGE } from "../session/work.ts";
import {
  button,
  byId,
  counted,
  drawWarning,
  element,
  prose,
  quiet,
  setText,
  table,
} from "../view/dom.ts";
import { drawValue } from "../view/value.ts";
import { LiveRun } from "./live-run.ts";

const SIGNS = { pass: "✓", fail: "✗", untried: "·" };

function runCase(inputs: string): void {
  look({ inputs });
  // On a phone the output is a screen or two above the cases.
  byId("io").scrollIntoView({ block: "nearest" });
}

function values(shown: Shown[], joint: string): HTMLElement {
  const parts = shown.flatMap((value, index) => [
    index > 0 && joint ? quiet(joint) : "",
    drawValue(value),
  ]);
  return element("span", { class: "values" }, ...(shown.length > 0 ? parts : [quiet("none")]));
}

function caseRow({ line, inputs, typed, expected, status, actual, reason }: Case): HTMLElement {
  const sign = element("span", { class: "sign", role: "img", "aria-label": status }, SIGNS[status]);
  const input =
    typed === null
      ? values(inputs, "")
      : button(
          { class: "plain", title: "Run these inputs", "data-line": line },
          () => runCase(typed),
          values(inputs, ""),
        );
  const outcome = element("td", {}, values(expected, "or"));
  if (actual)
    outcome.append(element("div", { class: "got" }, element("span", {}, "got"), drawValue(actual)));
  if (reason) outcome.append(element("div", { class: "reason" }, ...prose(reason)));
  return element(
    "tr",
    { class: status },
    element("td", {}, sign, quiet(String(line))),
    element("td", {}, input),
    outcome,
  );
}

/** The element is reused, so that it stays open if the user has opened it. */
function showSkipped(skipped: Judgement["skipped"], total: number): void {
  const items = skipped.map(({ line, why, text }) =>
    element("li", {}, `Line ${line}, ${why}: `, element("code", {}, text)),
  );
  byId("skipped").hidden = total === 0;
  setText(byId("skipped-count"), `${counted(total, "line")} skipped`);
  byId("skipped-lines").replaceChildren(...items);
}

function setTally(text: string, status: string): void {
  setText(byId("tally"), text);
  byId("tally").dataset.status = status;
}

function show(judgement: Judgement): void {
  const { summary, calling, warnings, skipped, totalSkipped, total, passed, cases } = judgement;
  if (passed === null) setTally(counted(total, "case"), "untried");
  else setTally(`${passed} of ${total} pass`, passed === total ? "pass" : "fail");
  byId("remarks").replaceChildren(
    ...warnings.map(drawWarning),
    element("p", { class: "quiet" }, `Read as ${summary}`),
    element("p", { id: "calling" }, ...(calling ? prose(calling) : [])),
  );
  showSkipped(skipped, totalSkipped);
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
  byId("cases").classList.remove("stale");
}

function showOnly(message: HTMLElement): void {
  setTally("", "");
  byId("remarks").replaceChildren(message);
  showSkipped([], 0);
  byId("cases").replaceChildren();
  byId("cases").hidden = true;
}

async function showChallenge(): Promise<void> {
  const { title } = current();
  byId("challenge").hidden = title === "";
  setText(byId("challenge-title"), title);
  document.title = title ? `${title} · Antgolf` : "Antgolf playground";
  byId("task").replaceChildren();
  // The task and its address come from the site, never from a link.
  const example = title === "" ? undefined : await exampleTitled(title);
  if (title !== current().title) return;
  byId("task").replaceChildren(...prose(example?.task ?? "The link gives only this title."));
  if (example?.url)
    byId("task").append(
      " ",
      element("a", { href: example.url, target: "_blank", rel: "noreferrer" }, "The challenge"),
    );
}

/** Leaves the rows where they are, but takes the verdicts off them. */
function withdrawVerdicts(): void {
  setTally("Judging…", "untried");
  byId("cases").classList.add("stale");
}

export function startCases(): void {
  let latest: symbol | undefined;
  const live = new LiveRun(() => {
    const [session, turn] = [current(), (latest = Symbol())];
    if (session.table.trim() === "") {
      live.cancel();
      return showOnly(element("p", { class: "quiet" }, "Each case is judged as you type."));
    }
    let isOver = false;
    const showUnjudged = (then: () => void): void => {
      quickEngine.ask("judge", { session, runs: false }).then(
        (reading) => {
          if (turn !== latest) return;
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
        slow() {
          withdrawVerdicts();
          showUnjudged(() => isOver || setTally("Judging…", "untried"));
        },
        done(judgement) {
          latest = undefined;
          show(judgement);
        },
        failed(message) {
          isOver = true;
          const error = element("p", { class: "error", role: "alert" }, ...prose(message));
          showOnly(error);
          showUnjudged(() => byId("remarks").prepend(error));
        },
      },
    );
  });
  watch([], () => showOnly(element("p")));
  watch(["title"], () => void showChallenge());
  watch(["code", "spelling", "timeout", ...CHALLENGE], live.restart);
}
