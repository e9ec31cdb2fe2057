// What the core makes of the program as it now is.

import { desk, messageOf } from "../core/engine.ts";
import type { Analysis, Source } from "../core/protocol.ts";
import { current, watch } from "../session/store.ts";

const listeners: ((analysis: Analysis) => void)[] = [];
let latest: Promise<Analysis> | undefined;
let isAsking = false;

export function isCurrent({ code, spelling }: Source): boolean {
  return code === current().code && spelling === current().spelling;
}

export function analyse({ code, spelling }: Source): Promise<Analysis> {
  return desk.ask("analyse", { source: { code, spelling } }).catch((error) => ({
    marks: [],
    problems: [{ from: 0, to: 0, line: 1, message: messageOf(error), help: null }],
    program: null,
    hasNotes: false,
  }));
}

/** One question at a time, until an answer is about the text as it now is. */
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
