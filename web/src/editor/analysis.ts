// Keeps the core's analysis of the program up to date.

import { messageOf, quickEngine } from "../core/engine.ts";
import type { Analysis, Source } from "../core/protocol.ts";
import { current, watch } from "../session/store.ts";

const listeners: ((analysis: Analysis) => void)[] = [];
let latest: Promise<Analysis> | undefined;
let isAsking = false;

export function isCurrent({ code, spelling }: Source): boolean {
  return code === current().code && spelling === current().spelling;
}

export function analyse({ code, spelling }: Source): Promise<Analysis> {
  return quickEngine.ask("analyse", { source: { code, spelling } }).catch((error) => ({
    marks: [],
    problems: [{ from: 0, to: 0, line: 1, message: messageOf(error), help: null }],
    program: null,
    hasNotes: false,
  }));
}

/** Asks again until the text has not changed while the core was answering. */
async function catchUp(): Promise<Analysis> {
  isAsking = true;
  for (;;) {
    const source = current();
    const analysis = await analyse(source);
    if (!isCurrent(source)) continue;
    isAsking = false;
    for (const listener of listeners) listener(analysis);
    return analysis;
  }
}

export function analysed(): Promise<Analysis> {
  return (latest ??= catchUp());
}

export function onAnalysis(listener: (analysis: Analysis) => void): void {
  listeners.push(listener);
}

export function startAnalysis(): void {
  void analysed();
  watch(["code", "spelling"], () => {
    if (!isAsking) latest = catchUp();
  });
}
