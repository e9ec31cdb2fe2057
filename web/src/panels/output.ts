// The inputs, and the output beside them.

import type { Run } from "../core/protocol.ts";
import { markRunError } from "../editor/program.ts";
import { current, edit, watch } from "../session/store.ts";
import { byId, counted, prose, setText } from "../view/dom.ts";
import { drawValue } from "../view/value.ts";
import { currentSeed, LiveRun } from "./runs.ts";

function show(run: Partial<Run>): void {
  const { output = "", hiddenBytes, picture, error, milliseconds } = run;
  setText(
    byId("output"),
    hiddenBytes ? `${output}… and ${counted(hiddenBytes, "more byte")}` : output,
  );
  byId("output-picture").replaceChildren(picture ? drawValue(picture) : "");
  byId("run-error").replaceChildren(...(error ? prose(error) : []));
  byId("output").classList.remove("stale");
  const time = milliseconds === undefined ? "" : `${Math.max(1, Math.round(milliseconds))} ms`;
  setText(byId("run-state"), time);
}

export function startOutput(): void {
  const inputs = byId("inputs", HTMLTextAreaElement);
  const live = new LiveRun(() => {
    const session = { ...current(), table: "" };
    live.ask(
      "run",
      { session, seed: currentSeed() },
      {
        slow() {
          setText(byId("run-state"), "running…");
          byId("output").classList.add("stale");
          byId("run-error").replaceChildren();
        },
        done(run) {
          show(run ?? {});
          markRunError(session, run?.problem ?? null);
        },
        failed: (error) => show({ error }),
      },
    );
  });
  inputs.addEventListener("input", () => edit({ inputs: inputs.value }));
  watch(["inputs"], () => {
    if (inputs.value !== current().inputs) inputs.value = current().inputs;
  });
  watch(["code", "spelling", "inputs", "timeout"], live.restart);
}
