import type { Command, Source } from "../core/protocol.ts";
import { button, element, quiet } from "./dom.ts";

/** Draws each meaning of a command with its example. With `run`, the examples can be clicked. */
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
      element("span", {}, types.length > 0 ? quiet(`${types.join(" ")}: `) : "", summary),
      run ? button(attributes, () => run({ code: example, spelling }), shown) : shown,
    );
  });
}
