// Edited work, kept in the browser with its history. Only `remove` ever takes a draft away.
//
// A tab overwrites only the version that it read. If another tab has written since, this tab's work
// becomes a new draft. A draft that does not fit in localStorage is held by the tab until it does.

import type { Diff } from "./diff.ts";
import type { WorkWithHistory } from "./store.ts";
import { BLANK } from "./work.ts";

const PREFIX = "antgolf/draft/";
/** How many characters of undo history are stored with a draft, and as many of redo history. */
const MAX_HISTORY = 100_000;

export interface Draft extends WorkWithHistory {
  id: string;
  /** The name that the user gave, or empty. */
  name: string;
  /** When the draft was last in localStorage. This also serves as its version number. */
  saved: number;
}

/** Storage is passed by name, because reading `window.localStorage` throws if it is forbidden. */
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

function latest(diffs: Diff[]): Diff[] {
  let size = 0;
  const tooOld = diffs.findLastIndex((it) => (size += JSON.stringify(it).length) > MAX_HISTORY);
  return diffs.slice(tooOld + 1);
}

/** Returns false if the storage is full or forbidden. */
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

/** Held drafts go in sessionStorage, which has a separate quota and outlasts a reload. */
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

/** Lists every draft, the latest first. */
export function drafts(): Draft[] {
  const stored = readAll("localStorage").filter(({ id }) => !held.has(id));
  return [...heldDrafts().reverse(), ...stored.sort((a, b) => b.saved - a.saved)];
}

export function newDraft(state: WorkWithHistory, name = ""): Draft {
  const id = Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
  return { ...state, id, name, saved: 0 };
}

/** Whether another tab has stored a later version. */
export function hasNewerVersion({ id, saved }: Draft): boolean {
  return (read("localStorage", id)?.saved ?? saved) !== saved;
}

/** Gives the draft as it is now kept, which may be under another id. */
export function save(draft: Draft): Draft {
  const name = find(draft.id)?.name ?? draft.name;
  const own = hasNewerVersion(draft) ? newDraft(draft, name && `${name} (2)`) : { ...draft, name };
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
