// The cube, and the ant's walk over it.

import { messageOf, quickEngine } from "../core/engine.ts";
import type { Cube, Walk } from "../core/protocol.ts";
import { current, edit, watch } from "../session/store.ts";
import { forRun, partsOfRun } from "../session/work.ts";
import { byId, element, prose, quiet } from "../view/dom.ts";
import { drawNet, drawWalk } from "../view/net.ts";
import { Player } from "../view/player.ts";
import { isShown, onShow } from "../view/tabs.ts";
import { newSeed } from "./live-run.ts";

/** How many of the latest colours are listed. */
const MAX_COLOURS = 120;
const DEFAULT_SIZE = 3;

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
  const chips = [...colours.slice(-MAX_COLOURS)].map((colour) =>
    element("code", { "data-colour": colour }, colour),
  );
  const lead =
    colours === ""
      ? "No steps yet"
      : colours.length > MAX_COLOURS
        ? "Walked onto …"
        : "Walked onto";
  byId("walked").replaceChildren(quiet(`${lead} `), ...chips);
}

/** Gives the ant's path if the inputs are one. */
export async function pathInInputs(): Promise<string | null> {
  return quickEngine.ask("path", { session: forRun(current()) });
}

function setValue(field: HTMLInputElement, value: string): void {
  if (field.value !== value) field.value = value;
}

function change(cube: Cube): void {
  edit({ cube: { ...current().cube, ...cube } });
}

export function startCube(): void {
  const player = new Player(byId("cube-player"), "Step of the walk", showPose);
  const show = (latest: Walk | undefined, error = ""): void => {
    walk = latest;
    const net = latest && drawNet(latest.net);
    net?.append(trail);
    byId("cube-net").replaceChildren(net ?? "");
    byId("cube-error").replaceChildren(...(error ? prose(error) : []));
    byId("walked").hidden = latest === undefined;
    const last = latest ? latest.poses.length - 1 : 0;
    player.load(last, last);
  };
  let turn = 0;
  const draw = async (): Promise<void> => {
    const [own, { cube = {} }] = [++turn, current()];
    const layers = Number(cube.size ?? DEFAULT_SIZE);
    if ((size.valueAsNumber || 0) !== layers) size.value = String(layers);
    setValue(moves, cube.moves ?? "");
    if (!isShown("cube")) return show(undefined);
    try {
      const walked = cube.path ?? (await pathInInputs()) ?? "";
      if (own !== turn) return;
      setValue(path, walked);
      const whole = Math.max(0, Math.min(Math.round(layers) || 0, 1e6));
      const latest = await quickEngine.ask("cube", {
        size: whole,
        moves: moves.value,
        path: walked,
      });
      if (own === turn) show(latest);
    } catch (error) {
      if (own === turn) show(undefined, messageOf(error));
    }
  };
  path.addEventListener("input", () => change({ path: path.value }));
  moves.addEventListener("input", () => change({ moves: moves.value }));
  size.addEventListener("input", () => change({ size: size.valueAsNumber || 0 }));
  byId("scramble").addEventListener("click", () => {
    quickEngine.ask("scramble", { seed: newSeed() }).then(
      (moves) => change({ moves }),
      (error) => show(undefined, messageOf(error)),
    );
  });
  onShow("cube", () => void draw());
  watch(
    (work) => ["cube", ...partsOfRun(work).filter((it) => it !== "code")],
    () => void draw(),
  );
}
