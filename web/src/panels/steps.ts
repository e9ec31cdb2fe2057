// The explanation, and a run through it one step at a time.

import type { Explanation, Step } from "../core/protocol.ts";
import { current, watch } from "../session/store.ts";
import { byId, element, prose, table } from "../view/dom.ts";
import { Player } from "../view/player.ts";
import { isShown, onShow } from "../view/tabs.ts";
import { drawValue } from "../view/value.ts";
import { currentSeed, LiveRun } from "./runs.ts";

const NOTHING: Explanation = { steps: [], inputs: [], moments: [], note: "" };

let explanation = NOTHING;
let rows: HTMLElement[] = [];

function stepRow({ glyphs, depth, words, summary, stack, isSkipped, isStop }: Step): HTMLElement {
  const indented = element("code", {}, words);
  indented.style.paddingLeft = `${Math.min(depth, 8) * 2}ch`;
  const remark = isStop
    ? "stopped here"
    : isSkipped
      ? "not run"
      : stack?.length === 0
        ? "empty"
        : "";
  const after = (stack ?? []).map((text) => drawValue({ text }));
  return element(
    "tr",
    isStop ? { class: "fail" } : {},
    element("td", {}, element("code", { class: "glyph" }, glyphs.replaceAll("\n", "⏎"))),
    element("td", {}, indented),
    element("td", {}, summary),
    element(
      "td",
      {},
      element("span", { class: "values" }, ...after, element("span", { class: "quiet" }, remark)),
    ),
  );
}

function showMoment(frame: number): void {
  const moment = explanation.moments[frame - 1];
  const row = moment && rows[moment.step];
  for (const other of rows) other.ariaCurrent = other === row ? "step" : null;
  const box = byId("explanation");
  // Not scrollIntoView, which would move the page under the player's buttons.
  box.scrollTop = row ? row.offsetTop - box.clientHeight / 2 : 0;
  const shown = moment?.stack ?? explanation.inputs;
  const words = moment && explanation.steps[moment.step]?.words;
  byId("moment").hidden = explanation.moments.length === 0;
  byId("moment").replaceChildren(
    element(
      "span",
      { class: "quiet" },
      ...(moment ? ["Stack after ", element("code", {}, words || "the block")] : ["Inputs"]),
    ),
    element(
      "span",
      { class: "values" },
      ...shown.map(drawValue),
      shown.length > 0 ? "" : moment ? "empty" : "none",
    ),
  );
}

export function startSteps(): void {
  const player = new Player(byId("steps-player"), "Step of the run", showMoment);
  const show = (latest: Explanation): void => {
    explanation = latest;
    rows = latest.steps.map(stepRow);
    byId("explanation").replaceChildren(
      table("steps", ["Glyphs", "Words", "Meaning", "First stack after"], rows),
    );
    byId("explanation").hidden = rows.length === 0;
    byId("steps-note").replaceChildren(...(latest.note ? prose(latest.note) : []));
    player.load(latest.moments.length, 0);
  };
  const live = new LiveRun(() => {
    if (!isShown("steps")) return live.cancel();
    live.ask(
      "explain",
      { session: { ...current(), table: "" }, seed: currentSeed() },
      {
        slow: () => byId("steps-note").replaceChildren("Running…"),
        done: (latest) =>
          show(
            latest ?? {
              ...NOTHING,
              note: "A program with no errors is explained here, step by step.",
            },
          ),
        failed: (note) => show({ ...NOTHING, note }),
      },
    );
  });
  onShow("steps", live.restart);
  watch(["code", "spelling", "inputs", "timeout"], live.restart);
}
