// Edited work, kept in the browser with its history. Only `remove` ever takes a draft away.
//
// A tab writes over no version but the one that it read: if another tab has written since, this
// one's work becomes a draft of its own. A draft that will not fit is held by the tab until it does.

import type { Step } from "./steps.ts";
import type { Piece } from "./store.ts";
import { BLANK } from "./work.ts";

const PREFIX = "antgolf/draft/";
/** In characters: how much of a draft's past is stored, and as much again of its future. */
const MOST_HISTORY = 100_000;

export interface Draft extends Piece {
  id: string;
  /** The user's, or empty. */
  name: string;
  /** When this version was stored, which also tells it from others. For a held draft, the version that it came from. */
  saved: number;
}

/** By name, as a browser that forbids storage throws at the very mention. */
type Area = "localStorage" | "sessionStorage";

function read(area: Area, id: string): Draft | undefined {
  try {
    const stored = JSON.parse(window[area].getItem(PREFIX + id) ?? "") as Partial<Draft>;
    const { name = "", saved = 0, past = [], future = [] } = stored;
    const work = { ...BLANK, ...stored.work };
    const texts = [name, work.code, work.title, work.inputs, work.table];
    const isSound = texts.every((it) => typeof it === "string");
    return isSound ? { id, name, saved, work, past, future } : undefined;
  } catch {
    return undefined;
  }
}

function readAll(area: Area): Draft[] {
  try {
    const keys = Object.keys(window[area]).filter((key) => key.startsWith(PREFIX));
    return keys.flatMap((key) => read(area, key.slice(PREFIX.length)) ?? []);
  } catch {
    return [];
  }
}

function latest(steps: Step[]): Step[] {
  let size = 0;
  const tooOld = steps.findLastIndex((it) => (size += JSON.stringify(it).length) > MOST_HISTORY);
  return steps.slice(tooOld + 1);
}

/** False if the storage is full or forbidden. */
function write(area: Area, { id, name, saved, work, past, future }: Draft): boolean {
  try {
    const stored = { name, saved, work, past: latest(past), future: latest(future) };
    window[area].setItem(PREFIX + id, JSON.stringify(stored));
    return true;
  } catch {
    return false;
  }
}

function erase(area: Area, id: string): void {
  if (read(area, id)) window[area].removeItem(PREFIX + id);
}

/** The tab's own storage has room of its own, and outlasts a reload. */
const held = new Map(readAll("sessionStorage").map((draft) => [draft.id, draft]));

function hold(draft: Draft): void {
  held.set(draft.id, draft);
  write("sessionStorage", draft);
}

function release(id: string): void {
  if (held.delete(id)) erase("sessionStorage", id);
}

export function heldDrafts(): Draft[] {
  return [...held.values()];
}

export function isHeld(id: string): boolean {
  return held.has(id);
}

export function find(id: string): Draft | undefined {
  return held.get(id) ?? read("localStorage", id);
}

/** The latest first. */
export function drafts(): Draft[] {
  const stored = readAll("localStorage").filter(({ id }) => !held.has(id));
  return [...heldDrafts().reverse(), ...stored.sort((a, b) => b.saved - a.saved)];
}

export function newDraft(piece: Piece, name = ""): Draft {
  const id = Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
  return { ...piece, id, name, saved: 0 };
}

/** Whether another tab has stored a later version. */
export function isOvertaken({ id, saved }: Draft): boolean {
  return (read("localStorage", id)?.saved ?? saved) !== saved;
}

/** Gives the draft as it is now kept, which may be under another id. */
export function save(draft: Draft): Draft {
  const name = find(draft.id)?.name ?? draft.name;
  const own = isOvertaken(draft) ? newDraft(draft, name && `${name} (2)`) : { ...draft, name };
  const stored = { ...own, saved: Math.max(Date.now(), draft.saved + 1) };
  const isStored = write("localStorage", stored);
  if (isStored || own.id !== draft.id) release(draft.id);
  if (!isStored) hold(own);
  return isStored ? stored : own;
}

export function rename(id: string, name: string): void {
  const draft = find(id);
  if (draft && (held.has(id) || !write("localStorage", { ...draft, name })))
    hold({ ...draft, name });
}

export function remove(id: string): void {
  release(id);
  erase("localStorage", id);
}
