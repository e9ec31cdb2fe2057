// Opening links, examples and drafts, and keeping what is edited. Nothing that is opened replaces
// a draft: its first edit makes a new one.

import { desk, messageOf } from "../core/engine.ts";
import { byId } from "../view/dom.ts";
import { notify } from "../view/notice.ts";
import * as drafts from "./drafts.ts";
import { exampleSession, FIRST_EXAMPLE } from "./examples.ts";
import { type Cause, current, currentPiece, open, watch } from "./store.ts";
import { BLANK, type Work } from "./work.ts";

/** Kept in the browser's history, so that reloading and going back both return to it. */
export interface Place {
  draft?: string;
  /** Whether this tab has edited the draft, and has not only looked at it. */
  isEdited?: boolean;
  example?: string;
  work?: Work;
}

const LEAVING =
  "This browser could not store your latest edit, so it will be lost when the tab closes. " +
  "Leave it all the same?";

let place: Place = {};
let draft: drafts.Draft | undefined;
/** The latest visit, until its work is on the page. */
let arriving: symbol | undefined;
let onChange = (): void => undefined;

export function currentPlace(): Place {
  return place;
}

export function currentDraft(): drafts.Draft | undefined {
  return draft;
}

async function exampleWork(id: string): Promise<Work> {
  const session = await exampleSession(id);
  const work = { ...session, inputs: await desk.ask("example", { session }) };
  const { program } = await desk.ask("analyse", { source: session });
  if (session.spelling === "words" || !program) return work;
  // Words are what a newcomer can read.
  const origin = { words: program.words, glyphs: session.code };
  return { ...work, code: program.words, spelling: "words", origin };
}

interface Arrival {
  place: Place;
  work: Work;
  draft?: drafts.Draft;
  remark?: string;
}

async function destination(wanted: Place, fragment: string): Promise<Arrival> {
  if (fragment !== "") {
    try {
      return { place: {}, work: { ...BLANK, ...(await desk.ask("open", { fragment })) } };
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

async function arrive(): Promise<void> {
  const visit = (arriving = Symbol());
  byId("work").ariaBusy = "true";
  const [left, fragment] = [current(), location.hash.slice(1)];
  const wanted = (history.state ?? {}) as Place;
  const arrival = await destination(wanted, fragment).catch(messageOf);
  if (visit !== arriving) return;
  arriving = undefined;
  byId("work").ariaBusy = null;
  const hasTyped = current() !== left && draft !== undefined;
  const wasAskedFor = fragment !== "" || Object.keys(wanted).length > 0;
  if (typeof arrival === "string" || (hasTyped && !wasAskedFor)) {
    if (draft) remember();
    if (typeof arrival === "string") notify(arrival);
    return onChange();
  }
  ({ place, draft } = arrival);
  history.replaceState(place, "");
  open(draft ?? { work: arrival.work, past: [], future: [] });
  notify(arrival.remark ?? (hasTyped ? "What you were typing is among your drafts." : ""));
  onChange();
}

/** False if the user would rather stay. */
export async function go(wanted: Place): Promise<boolean> {
  const stays = draft !== undefined && drafts.isHeld(draft.id) && !confirm(LEAVING);
  if (stays) onChange();
  else {
    history.pushState(wanted, "", location.pathname + location.search);
    await arrive();
  }
  return !stays;
}

function remember(): void {
  history.replaceState(place, "", location.pathname + location.search);
}

function keep(): void {
  const piece = currentPiece();
  draft = drafts.save(draft ? { ...draft, ...piece } : drafts.newDraft(piece));
  if (place.draft !== draft.id || !place.isEdited) {
    place = { draft: draft.id, isEdited: true };
    // On the way somewhere, the browser's entry is already the destination's.
    if (!arriving) remember();
  }
  onChange();
}

function isWorthKeeping(cause: Cause): boolean {
  if (cause === "undo") return draft !== undefined;
  return cause === "edit" || (cause === "look" && place.isEdited === true);
}

/** Storage has changed, so there may be room, or another tab may have written over this one's work. */
export function settle(): void {
  for (const held of drafts.heldDrafts()) if (held.id !== draft?.id) drafts.save(held);
  if (draft && (drafts.isHeld(draft.id) || (place.isEdited && drafts.isOvertaken(draft)))) keep();
  onChange();
}

export function deleteDraft(id: string): void {
  drafts.remove(id);
  if (id === draft?.id) {
    draft = undefined;
    history.replaceState({ work: BLANK } satisfies Place, "");
    void arrive();
  }
  settle();
}

/** `listener` is called when the place or a draft changes. */
export function startNavigation(listener: () => void): Promise<void> {
  onChange = listener;
  watch("all", (cause) => {
    if (isWorthKeeping(cause)) keep();
  });
  addEventListener("storage", settle);
  addEventListener("popstate", () => void arrive());
  addEventListener("beforeunload", (event) => {
    if (drafts.heldDrafts().length > 0) event.preventDefault();
  });
  return arrive().then(settle);
}
