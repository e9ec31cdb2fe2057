// The cube, and the ant's walk over it.

import { desk, messageOf } from "../core/engine.ts";
import type { Walk } from "../core/protocol.ts";
import { current, watch } from "../session/store.ts";
import { byId, element, prose } from "../view/dom.ts";
import { drawNet, drawWalk } from "../view/net.ts";
import { Player } from "../view/player.ts";
import { onShow } from "../view/tabs.ts";
import { newSeed } from "./runs.ts";

/** How many of the latest colours are listed. */
const MOST_COLOURS = 120;

const [path, moves, size] = ["path", "moves", "size"].map((id) => byId(id, HTMLInputElement)) as [
  HTMLInputElement,
  HTMLInputElement,
  HTMLInputElement,
];
const trail = document.createElementNS("http://www.w3.org/2000/svg", "g");
let walk: Walk | undefined;

function showPose(frame: number): void {
  const poses = walk?.poses.slice(0, frame + 1) ?? [];
  trail.replaceChildren(drawWalk(poses));
  const colours = walk?.colours.slice(0, poses.at(-1)?.steps) ?? "";
  const chips = [...colours.slice(-MOST_COLOURS)].map((colour) =>
    element("code", { "data-colour": colour }, colour),
  );
  const lead =
    colours === ""
      ? "No steps yet"
      : colours.length > MOST_COLOURS
        ? "Walked onto …"
        : "Walked onto";
  byId("walked").replaceChildren(element("span", { class: "quiet" }, `${lead} `), ...chips);
}

/** The path that the inputs spell, if they do. */
export async function pathInInputs(): Promise<string | null> {
  return desk.ask("path", { inputs: current().inputs });
}

export function startCube(): void {
  const player = new Player(byId("cube-player"), "Step of the walk", showPose);
  const fail = (error: unknown): void =>
    byId("cube-error").replaceChildren(...prose(messageOf(error)));
  const draw = (): void => {
    const layers = Math.max(0, Math.min(Math.round(size.valueAsNumber) || 0, 1e6));
    desk.ask("cube", { size: layers, moves: moves.value, path: path.value }).then((latest) => {
      walk = latest;
      const net = drawNet(latest.net);
      net.append(trail);
      byId("cube-net").replaceChildren(net);
      byId("cube-error").replaceChildren();
      player.load(latest.poses.length - 1, latest.poses.length - 1);
    }, fail);
  };
  for (const field of [path, moves, size]) field.addEventListener("input", draw);
  byId("scramble").addEventListener("click", () => {
    desk.ask("scramble", { seed: newSeed() }).then((scramble) => {
      moves.value = scramble;
      draw();
    }, fail);
  });
  onShow("cube", draw);
  watch(["inputs"], () => {
    pathInInputs().then((found) => {
      if (found === null) return;
      path.value = found;
      draw();
    }, fail);
  });
}
