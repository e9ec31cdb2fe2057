import type { Shown } from "../core/protocol.ts";
import { element } from "./dom.ts";
import { drawNet } from "./net.ts";

/** Draws a grid as a grid, a cube as its net, and anything else as text. */
export function drawValue({ text, grid, net }: Shown): Element {
  if (net) return element("div", { class: "value", title: text }, drawNet(net));
  if (!grid) return element("code", { class: text.includes("\n") ? "value lines" : "value" }, text);
  const made = element("div", { class: "value grid", role: "img", "aria-label": text });
  made.style.gridTemplateColumns = `repeat(${grid[0]?.length ?? 1}, auto)`;
  made.append(...grid.flat().map((cell) => element("span", {}, cell)));
  return made;
}
