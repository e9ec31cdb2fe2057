// Runs the core, off the page's thread.

import { answer, initSync } from "../../generated/core.js";
import words from "../../../src/syntax/dictionary/words.txt?url";
import type { FromWorker, ProgressOf, Question, ToWorker } from "./protocol.ts";

const PROGRESS_INTERVAL = 150;

let stopUrl: string | undefined;
let lastProgress = 0;
let lastBest: string | undefined;
/** Why the core is about to stop, if that is known. */
let failure: string | undefined;

function send(message: FromWorker): void {
  postMessage(message);
}

/** Fetches synchronously, because the core cannot wait for a promise. A failure gives undefined. */
function fetchNow(address: string): string | undefined {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200 ? request.responseText : undefined;
  } catch {
    return undefined;
  }
}

/**
 * A busy worker gets no messages, and a static host cannot allow shared memory. So the page asks a
 * search to stop by revoking a blob URL, which the worker can check synchronously.
 */
function isWanted(): boolean {
  return stopUrl === undefined || fetchNow(stopUrl) !== undefined;
}

function fetchWords(): string {
  const list = fetchNow(words);
  if (list !== undefined) return list;
  failure = "The dictionary, which strings need, could not be loaded. Check your connection.";
  throw new Error(failure);
}

/** Output and finds are sent at once, because the worker may be ended at any moment. */
function reportProgress(json: string): boolean {
  const progress = JSON.parse(json) as ProgressOf<Question>;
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
  failure = `Antgolf itself crashed (${message}). Please report it.`;
}

function describe(crash: unknown): string {
  // Firefox has an error of its own for this.
  const isOverflow = crash instanceof Error && /stack|recursion/i.test(crash.message);
  return isOverflow
    ? "The program went deeper than the browser's stack allows. Try less recursion or nesting."
    : "The engine stopped, most likely for lack of memory. It starts afresh on the next run.";
}

Object.assign(globalThis, { reportProgress, reportPanic, fetchWords });

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("module" in data) {
      initSync({ module: data.module });
      send({ ready: true });
    } else {
      stopUrl = data.stopUrl;
      send(JSON.parse(answer(data.request)) as FromWorker);
    }
  } catch (crash) {
    send({ crash: failure ?? describe(crash) });
  }
});
