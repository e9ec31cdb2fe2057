// Holds the work and its undo history, and tells listeners when the work changes.

import { applyDiff, type Diff, diffBetween, keystroke } from "./diff.ts";
import { BLANK, changed, type Part, type Work } from "./work.ts";

/** Keys less than this many milliseconds apart are undone together. */
const TYPING_PAUSE = 1000;

export interface WorkWithHistory {
  work: Work;
  /** The last diff of each list applies to `work`. */
  past: Diff[];
  future: Diff[];
}

/** A look, such as a click on a case, changes the work but does not make a draft. */
export type Cause = "edit" | "look" | "undo" | "open";
type Listener = (cause: Cause) => void;
type Parts = Part[] | ((work: Work) => Part[]) | "all";

let state: WorkWithHistory = { work: BLANK, past: [], future: [] };
let typing: { key: string | undefined; time: number } | undefined;
const listeners: { parts: Parts; listener: Listener }[] = [];

export function current(): Work {
  return state.work;
}

export function currentWithHistory(): WorkWithHistory {
  return state;
}

/** Calls the listener when one of these parts changes, and when other work is opened. */
export function watch(parts: Parts, listener: Listener): void {
  listeners.push({ parts, listener });
}

function set(next: WorkWithHistory, cause: Cause): void {
  const [before, after] = [state.work, next.work];
  state = next;
  typing = undefined;
  const differs = (part: Part): boolean => before[part] !== after[part];
  for (const { parts, listener } of listeners) {
    if (cause === "open" || parts === "all") listener(cause);
    else if ((Array.isArray(parts) ? parts : parts(after)).some(differs)) listener(cause);
  }
}

function record(change: Partial<Work>, cause: Cause, joinsLast: boolean): void {
  const work = changed(state.work, change);
  const diff = diffBetween(work, state.work);
  if (Object.keys(diff).length === 0) return;
  const [key, time] = [keystroke(diff), performance.now()];
  const isTyping = key !== undefined && key === typing?.key && time - typing.time < TYPING_PAUSE;
  const last = joinsLast || isTyping ? state.past.at(-1) : undefined;
  const past = last
    ? state.past.with(-1, diffBetween(work, applyDiff(state.work, last)))
    : [...state.past, diff];
  set({ work, past, future: [] }, cause);
  typing = { key, time };
}

export function edit(change: Partial<Work>): void {
  record(change, "edit", false);
}

/** Finishes the last edit, so that one undo takes back both. */
export function amend(change: Partial<Work>): void {
  record(change, "edit", true);
}

export function look(change: Partial<Work>): void {
  record(change, "look", false);
}

function moveInHistory(from: "past" | "future", to: "past" | "future"): void {
  const diff = state[from].at(-1);
  if (!diff) return;
  const work = applyDiff(state.work, diff);
  const back = diffBetween(work, state.work);
  set({ ...state, work, [from]: state[from].slice(0, -1), [to]: [...state[to], back] }, "undo");
}

export function undo(): void {
  moveInHistory("past", "future");
}

export function redo(): void {
  moveInHistory("future", "past");
}

export function open({ work, past, future }: WorkWithHistory): void {
  set({ work, past, future }, "open");
}
