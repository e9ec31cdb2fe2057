// Undo and Redo, which serve every field of the work alike.

import { currentWithHistory, redo, undo, watch } from "../session/store.ts";
import { byId } from "../view/dom.ts";

/** These fields are no part of the work, so they keep the browser's own undo. */
function isOutsideWork({ target }: Event): boolean {
  return target instanceof Element && target.closest("dialog, #query, #pass") !== null;
}

function actionOfKey({
  key,
  code,
  ctrlKey,
  metaKey,
  altKey,
  shiftKey,
}: KeyboardEvent): (() => void) | null {
  // On a keyboard for another script, the key's position is used instead of its letter.
  const letter = /^[ -~]$/.test(key) ? key.toUpperCase() : code.replace("Key", "");
  if (altKey || !(ctrlKey || metaKey)) return null;
  if (letter === "Z") return shiftKey ? redo : undo;
  return letter === "Y" && ctrlKey ? redo : null;
}

export function startUndo(): void {
  const perform = (event: Event, action: (() => void) | null | undefined): void => {
    if (!action || isOutsideWork(event)) return;
    event.preventDefault();
    action();
  };
  addEventListener("keydown", (event) => perform(event, actionOfKey(event)));
  addEventListener("beforeinput", (event) =>
    perform(event, { historyUndo: undo, historyRedo: redo }[event.inputType]),
  );
  byId("undo").addEventListener("click", undo);
  byId("redo").addEventListener("click", redo);
  watch("all", () => {
    const { past, future } = currentWithHistory();
    // `disabled` would drop the keyboard's focus.
    byId("undo").ariaDisabled = String(past.length === 0);
    byId("redo").ariaDisabled = String(future.length === 0);
  });
}
