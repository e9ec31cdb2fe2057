// The inputs, and the output beside them.

import type { Run } from "../core/protocol.ts";
import { drawProblem, markRunError } from "../editor/program.ts";
import { current, edit, watch } from "../session/store.ts";
import { forRun, partsOfRun } from "../session/work.ts";
import { byId, counted, prose, setText } from "../view/dom.ts";
import { drawValue } from "../view/value.ts";
import { currentSeed, LiveRun } from "./live-run.ts";

const inputs = byId("inputs", HTMLTextAreaElement);
const [HINT, CAPTION] = [inputs.placeholder, byId("inputs-note").textContent];

function show(run: Partial<Run>): void {
  const { output = "", hiddenBytes, picture, error, help, problem, milliseconds } = run;
  setText(
    byId("output"),
    hiddenBytes ? `${output}… and ${counted(hiddenBytes, "more byte")}` : output,
  );
  byId("output-picture").replaceChildren(picture ? drawValue(picture) : "");
  const said = error ? prose(help ? `${error}; ${help}` : error) : [];
  byId("run-error").replaceChildren(...(problem ? [drawProblem(problem)] : said));
  byId("run-help").replaceChildren(...(help && !error ? prose(help) : []));
  const time = milliseconds === undefined ? "" : `${Math.max(1, Math.round(milliseconds))} ms`;
  setText(byId("run-state"), time);
}

/** Shows which case's inputs were used because none were typed. */
function showCase(standIn: Run["case"] | undefined): void {
  inputs.placeholder = standIn?.inputs.slice(0, 1000) ?? HINT;
  setText(byId("inputs-note"), standIn ? `from line ${standIn.line} of the cases` : CAPTION);
}

export function startOutput(): void {
  const live = new LiveRun(() => {
    const session = forRun(current());
    let output = "";
    let frame: number | undefined;
    const showSoFar = (): void => {
      frame = undefined;
      show({ output });
      markRunError(session, null);
      setText(byId("run-state"), "running…");
    };
    const finish = (run: Partial<Run>): void => {
      cancelAnimationFrame(frame ?? 0);
      show(run);
      showCase(run.case);
      markRunError(session, run.problem ?? null);
    };
    live.ask(
      "run",
      { session, seed: currentSeed() },
      {
        slow: showSoFar,
        progress(printed) {
          output += printed.output;
          frame ??= requestAnimationFrame(showSoFar);
        },
        done: (run) => finish(run ?? {}),
        failed: (error) => finish({ output, error }),
      },
    );
  });
  inputs.addEventListener("input", () => edit({ inputs: inputs.value }));
  watch(["inputs"], (cause) => {
    if (inputs.value !== current().inputs) inputs.value = current().inputs;
    if (cause === "open") show({});
    if (cause === "open" || current().inputs !== "") showCase(null);
  });
  watch(partsOfRun, live.restart);
}
