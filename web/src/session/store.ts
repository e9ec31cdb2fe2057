// What is being worked on, and who is told when it changes.

import type { Session } from "../core/protocol.ts";

export interface Work extends Session {
  /** The words, with their comments, that the glyphs were made from. */
  origin?: { words: string; glyphs: string };
}

export const BLANK: Work = {
  code: "",
  spelling: "words",
  title: "",
  inputs: "",
  table: "",
  options: {},
};

export type Cause = "edit" | "open";
type Listener = (cause: Cause) => void;

let work = BLANK;
const listeners: { keys: (keyof Work)[]; listener: Listener }[] = [];

export function current(): Work {
  return work;
}

/** Calls the listener when one of these parts is edited, and when other work is opened. */
export function watch(keys: (keyof Work)[], listener: Listener): void {
  listeners.push({ keys, listener });
}

export function edit(change: Partial<Work>): void {
  const before = work;
  work = { ...work, ...change };
  for (const { keys, listener } of listeners) {
    if (keys.some((key) => before[key] !== work[key])) listener("edit");
  }
}

export function open(opened: Work): void {
  work = opened;
  for (const { listener } of listeners) listener("open");
}
