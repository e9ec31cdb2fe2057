// Runs the core, off the page's thread.

import { answer, initSync } from "../../generated/core.js";
import type { FromWorker, Question, Told, ToWorker } from "./protocol.ts";

const PROGRESS_INTERVAL = 150;

let lifeline: string | undefined;
let lastProgress = 0;
let lastBest: string | undefined;
let panic: string | undefined;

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

/** Output and finds go at once, as the worker may be ended at any moment. */
function reportProgress(json: string): boolean {
  const progress = JSON.parse(json) as Told<Question>;
  const best = "best" in progress ? progress.best?.glyphs : undefined;
  const isNews = "output" in progress || best !== lastBest;
  if (!isNews && performance.now() - lastProgress < PROGRESS_INTERVAL) return true;
  send({ progress });
  lastBest = best;
  const goesOn = isWanted();
  lastProgress = performance.now();
  return goesOn;
}

function reportPanic(message: string): void {
  panic = message;
}

function describe(crash: unknown): string {
  if (panic !== undefined) return `Antgolf itself crashed (${panic}). Please report it.`;
  // Firefox has an error of its own for this.
  const isOverflow = crash instanceof Error && /stack|recursion/i.test(crash.message);
  return isOverflow
    ? "The program went deeper than the browser's stack allows. Try less recursion or nesting."
    : "The engine stopped, most likely for lack of memory. It starts afresh on the next run.";
}

Object.assign(globalThis, { reportProgress, reportPanic });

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
