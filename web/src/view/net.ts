// A cube as its net, and the ant on it.

import type { Net, Pose, Position } from "../core/protocol.ts";
import { shape } from "./dom.ts";

const SIDE = 40;
const LEGS =
  "M11-2l3-5 5-1M11 2l3 5 5 1M2-2l3-7 4-3M2 2l3 7 4 3M0-2l-1-11M0 2l-1 11M-1-2l-5-7-5-2M-1 2l-5 7-5 2";

function centre({ row, column }: Position): string {
  return `${(column + 0.5) * SIDE} ${(row + 0.5) * SIDE}`;
}

export function drawNet({ layers, stickers }: Net): SVGElement {
  const size = `${layers}×${layers}×${layers}`;
  const face = layers * SIDE;
  const net = shape("svg", {
    class: "net",
    viewBox: `-2 -2 ${4 * face + 4} ${3 * face + 4}`,
    role: "img",
    "aria-label": `The net of a ${size} cube`,
  });
  for (const { row, column } of stickers.filter(
    (it) => it.row % layers === 0 && it.column % layers === 0,
  )) {
    net.append(
      shape("rect", {
        class: "face",
        x: column * SIDE,
        y: row * SIDE,
        width: face,
        height: face,
        rx: 6,
      }),
    );
  }
  for (const { row, column, colour } of stickers) {
    const [x, y] = [column * SIDE, row * SIDE];
    net.append(
      shape(
        "g",
        { class: "sticker", "data-colour": colour },
        shape("rect", { x: x + 2, y: y + 2, width: SIDE - 4, height: SIDE - 4, rx: 5 }),
        shape("text", { x: x + 6, y: y + 13 }, colour),
      ),
    );
  }
  return net;
}

/** Draws the trail with the ant at its end. A step over one of the net's cuts is dashed. */
export function drawWalk(poses: Pose[]): SVGElement {
  const [joined, cut] = [[] as string[], [] as string[]];
  poses.forEach((pose, index) => {
    const before = poses[index - 1];
    if (before === undefined || before.steps === pose.steps) return;
    const distance = Math.abs(before.row - pose.row) + Math.abs(before.column - pose.column);
    (distance === 1 ? joined : cut).push(`M${centre(before)}L${centre(pose)}`);
  });
  const walk = shape(
    "g",
    {},
    shape("path", { class: "trail cut", d: cut.join("") }),
    shape("path", { class: "trail", d: joined.join("") }),
  );
  const ant = poses.at(-1);
  if (ant) {
    walk.append(
      shape(
        "g",
        { class: "ant", transform: `translate(${centre(ant)}) rotate(${ant.degrees})` },
        shape("circle", { class: "halo", r: 17 }),
        shape("path", { d: LEGS }),
        shape("ellipse", { cx: -9, rx: 6.5, ry: 4.8 }),
        shape("ellipse", { cx: 0.5, rx: 4, ry: 2.8 }),
        shape("circle", { cx: 8, r: 3.8 }),
      ),
    );
  }
  return walk;
}
