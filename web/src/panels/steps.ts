// The explanation, and a run through it one step at a time.

import type { Explanation, Step } from "../core/protocol.ts";
import { current, watch } from "../session/store.ts";
import { forRun, partsOfRun } from "../session/work.ts";
import { byId, element, prose, quiet, table } from "../view/dom.ts";
import { Player } from "../view/player.ts";
import { isShown, onShow } from "../view/tabs.ts";
import { drawValue } from "../view/value.ts";
import { currentSeed, LiveRun } from "./live-run.ts";

const NOTHING: Explanation = {
  steps: [],
  inputs: [],
  moments: [],
  passes: 0,
  error: null,
  note: "",
};

const pass = byId("pass", HTMLInputElement);
let explanation = NOTHING;
let rows: HTMLElement[] = [];

function stepRow({ glyphs, depth, words, summary, stack, remark, isStop }: Step): HTMLElement {
  const indented = element("code", {}, words);
  indented.style.paddingLeft = `${Math.min(depth, 8) * 2}ch`;
  const after = (stack ?? []).map((text) => drawValue({ text }));
  return element(
    "tr",
    isStop ? { class: "fail" } : {},
    element("td", {}, element("code", { class: "glyph" }, glyphs.replaceAll("\n", "⏎"))),
    element("td", {}, indented),
    element("td", {}, summary),
    element("td", {}, element("span", { class: "values" }, ...after, quiet(remark ?? ""))),
  );
}

/** The inputs come first, and a run that failed ends on its error. */
function showMoment(frame: number): void {
  const { moments, steps, inputs, error } = explanation;
  const [moment, isError] = [moments[frame - 1], frame > moments.length];
  const row = rows[isError ? steps.findIndex((it) => it.isStop) : (moment?.step ?? -1)];
  for (const other of rows) other.ariaCurrent = other === row ? "step" : null;
  const box = byId("explanation");
  // scrollIntoView would move the page under the player's buttons.
  box.scrollTop = row ? row.offsetTop - box.clientHeight / 2 : 0;
  byId("moment").hidden = moments.length === 0 && !error;
  if (isError) {
    return byId("moment").replaceChildren(
      quiet("The run stopped"),
      element("span", { class: "error" }, ...prose(error ?? "")),
    );
  }
  const shown = moment?.stack ?? inputs;
  const words = moment && steps[moment.step]?.words;
  byId("moment").replaceChildren(
    quiet(...(moment ? ["Stack after ", element("code", {}, words || "the block")] : ["Inputs"])),
    element(
      "span",
      { class: "values" },
      ...shown.map(drawValue),
      shown.length > 0 ? "" : moment ? "empty" : "none",
    ),
  );
}

function wantedPass(): number | undefined {
  const number = Math.floor(pass.valueAsNumber);
  return number >= 1 ? Math.min(number, Number.MAX_SAFE_INTEGER) : undefined;
}

export function startSteps(): void {
  const player = new Player(byId("steps-player"), "Step of the run", showMoment);
  const show = (latest: Explanation): void => {
    const { steps, moments, passes, error, note } = (explanation = latest);
    rows = steps.map(stepRow);
    byId("explanation").replaceChildren(
      table("steps", ["Glyphs", "Words", "Meaning", "Stack after"], rows),
    );
    byId("explanation").hidden = rows.length === 0;
    byId("steps-note").replaceChildren(...(note ? prose(note) : []));
    byId("passes").hidden = passes < 2 && pass.value === "" && document.activeElement !== pass;
    pass.placeholder = error ? "failing" : "first";
    if (passes > 0) pass.max = String(passes);
    const last = moments.length + (error ? 1 : 0);
    player.load(last, error && wantedPass() === undefined ? last : 0);
  };
  const live = new LiveRun(() => {
    if (!isShown("steps")) {
      show(NOTHING);
      return live.cancel();
    }
    live.ask(
      "explain",
      { session: forRun(current()), seed: currentSeed(), pass: wantedPass() },
      {
        slow: () => show({ ...NOTHING, note: "Running…" }),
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
  pass.addEventListener("input", live.restart);
  onShow("steps", live.restart);
  watch([], () => {
    pass.value = "";
    show(NOTHING);
  });
  watch(partsOfRun, live.restart);
}
