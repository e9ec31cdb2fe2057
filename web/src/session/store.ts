// The work on the page with its one history, and who is told when it changes.

import { keystroke, type Step, stepBetween, take } from "./steps.ts";
import { BLANK, changed, type Part, type Work } from "./work.ts";

/** Keys less than this many milliseconds apart are undone together. */
const PAUSE = 1000;

export interface Piece {
  work: Work;
  /** The last step of each leads from the work. */
  past: Step[];
  future: Step[];
}

/** A look, such as a click on a case, changes the work but is not worth a draft. */
export type Cause = "edit" | "look" | "undo" | "open";
type Listener = (cause: Cause) => void;
type Parts = Part[] | ((work: Work) => Part[]) | "all";

let piece: Piece = { work: BLANK, past: [], future: [] };
let typing: { key: string | undefined; time: number } | undefined;
const listeners: { parts: Parts; listener: Listener }[] = [];

export function current(): Work {
  return piece.work;
}

export function currentPiece(): Piece {
  return piece;
}

/** Calls the listener when one of these parts changes, and when other work is opened. */
export function watch(parts: Parts, listener: Listener): void {
  listeners.push({ parts, listener });
}

function set(next: Piece, cause: Cause): void {
  const [before, after] = [piece.work, next.work];
  piece = next;
  typing = undefined;
  const differs = (part: Part): boolean => before[part] !== after[part];
  for (const { parts, listener } of listeners) {
    if (cause === "open" || parts === "all") listener(cause);
    else if ((Array.isArray(parts) ? parts : parts(after)).some(differs)) listener(cause);
  }
}

function record(change: Partial<Work>, cause: Cause, joinsLast: boolean): void {
  const work = changed(piece.work, change);
  const step = stepBetween(work, piece.work);
  if (Object.keys(step).length === 0) return;
  const [key, time] = [keystroke(step), performance.now()];
  const isTyping = key !== undefined && key === typing?.key && time - typing.time < PAUSE;
  const last = joinsLast || isTyping ? piece.past.at(-1) : undefined;
  const past = last
    ? piece.past.with(-1, stepBetween(work, take(piece.work, last)))
    : [...piece.past, step];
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

function travel(from: "past" | "future", to: "past" | "future"): void {
  const step = piece[from].at(-1);
  if (!step) return;
  const work = take(piece.work, step);
  const back = stepBetween(work, piece.work);
  set({ ...piece, work, [from]: piece[from].slice(0, -1), [to]: [...piece[to], back] }, "undo");
}

export function undo(): void {
  travel("past", "future");
}

export function redo(): void {
  travel("future", "past");
}

export function open({ work, past, future }: Piece): void {
  set({ work, past, future }, "open");
}
