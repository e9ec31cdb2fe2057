// Opens links, examples and drafts, and saves edits. Opening something never overwrites a draft:
// the first edit of a link or an example makes a new draft.

import { messageOf, quickEngine } from "../core/engine.ts";
import { byId } from "../view/dom.ts";
import { notify } from "../view/notice.ts";
import * as drafts from "./drafts.ts";
import { exampleSession, FIRST_EXAMPLE } from "./examples.ts";
import { type Cause, current, currentWithHistory, open, watch } from "./store.ts";
import { BLANK, type Work } from "./work.ts";

/** What is open. It is kept in the browser's history, so that Reload and Back return to it. */
export interface Place {
  draft?: string;
  /** Whether this tab has edited the draft, and has not only looked at it. */
  isEdited?: boolean;
  example?: string;
  work?: Work;
}

const UNSAVED_WARNING =
  "This browser could not store your latest edit, so it will be lost when the tab closes. " +
  "Leave it all the same?";

let place: Place = {};
let draft: drafts.Draft | undefined;
/** Identifies the latest load while it is in progress. */
let loading: symbol | undefined;
let onChange = (): void => undefined;

export function currentPlace(): Place {
  return place;
}

export function currentDraft(): drafts.Draft | undefined {
  return draft;
}

async function exampleWork(id: string): Promise<Work> {
  const session = await exampleSession(id);
  const work = { ...session, inputs: await quickEngine.ask("example", { session }) };
  const { program } = await quickEngine.ask("analyse", { source: session });
  if (session.spelling === "words" || !program) return work;
  // Examples open in words, which a newcomer can read.
  const origin = { words: program.words, glyphs: session.code };
  return { ...work, code: program.words, spelling: "words", origin };
}

interface Loaded {
  place: Place;
  work: Work;
  draft?: drafts.Draft;
  remark?: string;
}

async function destination(wanted: Place, fragment: string): Promise<Loaded> {
  if (fragment !== "") {
    try {
      return { place: {}, work: { ...BLANK, ...(await quickEngine.ask("open", { fragment })) } };
    } catch (error) {
      const remark = `${messageOf(error)} Your own work is untouched.`;
      return { ...(await destination(wanted, "")), remark };
    }
  }
  if (wanted.work) return { place: wanted, work: wanted.work };
  if (wanted.example) return { place: wanted, work: await exampleWork(wanted.example) };
  const draft = wanted.draft ? drafts.find(wanted.draft) : drafts.drafts()[0];
  if (draft) return { place: { ...wanted, draft: draft.id }, work: draft.work, draft };
  if (wanted.draft)
    return { place: { work: BLANK }, work: BLANK, remark: "That draft was deleted." };
  return destination({ example: FIRST_EXAMPLE }, "");
}

async function load(): Promise<void> {
  const visit = (loading = Symbol());
  byId("work").ariaBusy = "true";
  const [left, fragment] = [current(), location.hash.slice(1)];
  const wanted = (history.state ?? {}) as Place;
  const loaded = await destination(wanted, fragment).catch(messageOf);
  if (visit !== loading) return;
  loading = undefined;
  byId("work").ariaBusy = null;
  const hasTyped = current() !== left && draft !== undefined;
  const wasAskedFor = fragment !== "" || Object.keys(wanted).length > 0;
  if (typeof loaded === "string" || (hasTyped && !wasAskedFor)) {
    if (draft) recordPlace();
    if (typeof loaded === "string") notify(loaded);
    return onChange();
  }
  ({ place, draft } = loaded);
  history.replaceState(place, "");
  open(draft ?? { work: loaded.work, past: [], future: [] });
  notify(loaded.remark ?? (hasTyped ? "What you were typing is among your drafts." : ""));
  onChange();
}

/** Returns false if the user chooses to stay with unsaved work. */
export async function go(wanted: Place): Promise<boolean> {
  const stays = draft !== undefined && drafts.isHeld(draft.id) && !confirm(UNSAVED_WARNING);
  if (stays) onChange();
  else {
    history.pushState(wanted, "", location.pathname + location.search);
    await load();
  }
  return !stays;
}

function recordPlace(): void {
  history.replaceState(place, "", location.pathname + location.search);
}

function saveDraft(): void {
  const state = currentWithHistory();
  draft = drafts.save(draft ? { ...draft, ...state } : drafts.newDraft(state));
  if (place.draft !== draft.id || !place.isEdited) {
    place = { draft: draft.id, isEdited: true };
    // During a load, the browser's history entry already belongs to the destination.
    if (!loading) recordPlace();
  }
  onChange();
}

function isWorthSaving(cause: Cause): boolean {
  if (cause === "undo") return draft !== undefined;
  return cause === "edit" || (cause === "look" && place.isEdited === true);
}

/** Runs when storage changes: held drafts may now fit, or another tab may have saved this one. */
export function syncDrafts(): void {
  for (const held of drafts.heldDrafts()) if (held.id !== draft?.id) drafts.save(held);
  if (draft && (drafts.isHeld(draft.id) || (place.isEdited && drafts.hasNewerVersion(draft))))
    saveDraft();
  onChange();
}

export function deleteDraft(id: string): void {
  drafts.remove(id);
  if (id === draft?.id) {
    draft = undefined;
    history.replaceState({ work: BLANK } satisfies Place, "");
    void load();
  }
  syncDrafts();
}

/** `listener` is called when the place or a draft changes. */
export function startNavigation(listener: () => void): Promise<void> {
  onChange = listener;
  watch("all", (cause) => {
    if (isWorthSaving(cause)) saveDraft();
  });
  addEventListener("storage", syncDrafts);
  addEventListener("popstate", () => void load());
  addEventListener("beforeunload", (event) => {
    if (drafts.heldDrafts().length > 0) event.preventDefault();
  });
  return load().then(syncDrafts);
}
