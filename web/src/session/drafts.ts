// Edited work, kept in the browser. Each draft has a key of its own, so that tabs do not collide.

import { BLANK, type Work } from "./store.ts";

const PREFIX = "antgolf/draft/";
const MOST = 50;

export interface Draft {
  id: string;
  saved: number;
  work: Work;
}

function read(key: string): Draft[] {
  try {
    const { saved, work } = JSON.parse(localStorage.getItem(key) ?? "") as Draft;
    const whole = { ...BLANK, ...work };
    const isSound = [whole.code, whole.title, whole.inputs, whole.table].every(
      (it) => typeof it === "string",
    );
    return isSound ? [{ id: key.slice(PREFIX.length), saved, work: whole }] : [];
  } catch {
    return [];
  }
}

/** The latest first. */
export function drafts(): Draft[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.flatMap(read).sort((a, b) => b.saved - a.saved);
  } catch {
    return [];
  }
}

/** An id for a new draft, for which the oldest may make way. */
export function newDraft(): string {
  for (const { id } of drafts().slice(MOST - 1)) localStorage.removeItem(PREFIX + id);
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
}

/** False if the browser's storage is full or forbidden. */
export function save(id: string, work: Work): boolean {
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify({ saved: Date.now(), work }));
    return true;
  } catch {
    return false;
  }
}
