import type { Command } from "../core/protocol.ts";
import { element } from "./dom.ts";

/** Each meaning of a command, with its example. */
export function drawMeanings({ overloads }: Command): HTMLElement[] {
  return overloads.map(({ arguments: types, summary, example, result }) =>
    element(
      "span",
      { class: "meaning" },
      element(
        "span",
        {},
        types.length > 0 ? element("span", { class: "quiet" }, `${types.join(" ")}: `) : "",
        summary,
      ),
      element("code", { class: "quiet" }, `${example} → ${result}`),
    ),
  );
}
