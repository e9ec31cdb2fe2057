// Runs the core, off the page's thread.

import { answer, initSync } from "../../generated/core.js";
import type { FromWorker, Progress, ToWorker } from "./protocol.ts";

const PROGRESS_INTERVAL = 150;

let lifeline: string | undefined;
let lastProgress = 0;

function send(message: FromWorker): void {
  postMessage(message);
}

/**
 * A busy worker gets no messages, and a static host cannot allow shared memory. So the page asks a
 * search to stop by revoking a blob's address, which can be tried without yielding.
 */
function isWanted(): boolean {
  if (lifeline === undefined) return true;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", lifeline, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

function reportProgress(progress: string): boolean {
  if (performance.now() - lastProgress < PROGRESS_INTERVAL) return true;
  send({ progress: JSON.parse(progress) as Progress });
  const goesOn = isWanted();
  lastProgress = performance.now();
  return goesOn;
}

function describe(crash: unknown): string {
  // Firefox has an error of its own for this.
  const isOverflow = crash instanceof Error && /stack|recursion/i.test(crash.message);
  return isOverflow
    ? "The program went deeper than the browser's stack allows. Try less recursion or nesting."
    : "The engine stopped, most likely for lack of memory. It starts afresh on the next run.";
}

Object.assign(globalThis, { reportProgress });

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("module" in data) {
      initSync({ module: data.module });
      send({ ready: true });
    } else {
      lifeline = data.lifeline;
      send(JSON.parse(answer(data.request)) as FromWorker);
    }
  } catch (crash) {
    send({ crash: describe(crash) });
  }
});
