import type { Command, Source } from "../core/protocol.ts";
import { button, element } from "./dom.ts";

/** Each meaning of a command, with its example, which a click gives to `run` if there is one. */
export function drawMeanings(
  { overloads }: Command,
  run?: (example: Source) => void,
): HTMLElement[] {
  return overloads.map(({ arguments: types, summary, example, spelling, result }) => {
    const shown = element("code", { class: "quiet" }, `${example} → ${result}`);
    const attributes = { class: "plain example", tabindex: -1, title: "Run this example" };
    return element(
      "span",
      { class: "meaning" },
      element(
        "span",
        {},
        types.length > 0 ? element("span", { class: "quiet" }, `${types.join(" ")}: `) : "",
        summary,
      ),
      run ? button(attributes, () => run({ code: example, spelling }), shown) : shown,
    );
  });
}
