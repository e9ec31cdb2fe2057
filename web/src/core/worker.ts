// Runs the core, off the page's thread.

import { answer, initSync } from "../../generated/core.js";
import words from "../../../src/syntax/dictionary/words.txt?url";
import type { FromWorker, Question, Told, ToWorker } from "./protocol.ts";

const PROGRESS_INTERVAL = 150;

let lifeline: string | undefined;
let lastProgress = 0;
let lastBest: string | undefined;
/** Why the core is about to stop, if that is known. */
let failure: string | undefined;

function send(message: FromWorker): void {
  postMessage(message);
}

/** The core cannot wait for a promise. Gives nothing if the address does not answer. */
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
 * search to stop by revoking a blob's address, which can be tried without yielding.
 */
function isWanted(): boolean {
  return lifeline === undefined || fetchNow(lifeline) !== undefined;
}

function fetchWords(): string {
  const list = fetchNow(words);
  if (list !== undefined) return list;
  failure = "The dictionary, which strings need, could not be loaded. Check your connection.";
  throw new Error(failure);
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
      lifeline = data.lifeline;
      send(JSON.parse(answer(data.request)) as FromWorker);
    }
  } catch (crash) {
    send({ crash: failure ?? describe(crash) });
  }
});
