// The menu of drafts and examples, and the dialog in which drafts are named and deleted.

import { type Draft, drafts, find, heldDrafts, isHeld, rename } from "../session/drafts.ts";
import { labels } from "../session/examples.ts";
import { currentDraft, currentPlace, deleteDraft, go, syncDrafts } from "../session/navigation.ts";
import { BLANK } from "../session/work.ts";
import { button, byId, element, quiet, setText } from "../view/dom.ts";

const MAX_NAME_LENGTH = 32;

const menu = byId("open", HTMLSelectElement);
const dialog = byId("drafts", HTMLDialogElement);

function excerpt(text: string): string {
  const start = [...text.trim().slice(0, 200).replace(/\s+/g, " ")];
  return start.length > MAX_NAME_LENGTH
    ? `${start.slice(0, MAX_NAME_LENGTH - 1).join("")}…`
    : start.join("");
}

function nameOf({ name, work }: Draft): string {
  return (
    [name, work.title, work.code, work.table, work.inputs].map(excerpt).find(Boolean) ?? "Empty"
  );
}

function whenSaved({ id, saved }: Draft): string {
  if (isHeld(id)) return "not stored";
  return new Date(saved).toLocaleString([], {
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
  });
}

function labelOf(draft: Draft): string {
  return `${nameOf(draft)} · ${whenSaved(draft)}`;
}

function chosen(): string {
  const { draft, example } = currentPlace();
  return draft ? `draft:${draft}` : example ? `example:${example}` : "";
}

function fillMenu(): void {
  const option = (value: string, label: string): HTMLElement => element("option", { value }, label);
  const own = drafts().map((draft) => option(`draft:${draft.id}`, labelOf(draft)));
  const examples = Object.entries(labels).map(([id, label]) => option(`example:${id}`, label));
  menu.replaceChildren(
    element("option", { value: "", disabled: "" }, "Open…"),
    own.length > 0 ? element("optgroup", { label: "Your drafts" }, ...own) : "",
    element("optgroup", { label: "Examples" }, ...examples),
  );
  menu.value = chosen();
}

function row(draft: Draft): HTMLElement {
  const { id, name, work } = draft;
  const shown = (): string => nameOf(find(id) ?? draft);
  const field = element("input", {
    "aria-label": "Name",
    placeholder: nameOf({ ...draft, name: "" }),
    value: name,
    maxlength: 200,
  });
  field.addEventListener("input", () => {
    rename(id, field.value.trim());
    syncDrafts();
  });
  const openIt = (): void => {
    dialog.close();
    if (id !== currentPlace().draft) void go({ draft: id });
  };
  const deleteIt = (): void => {
    if (!confirm(`Delete the draft “${shown()}”? This cannot be undone.`)) return;
    deleteDraft(id);
    fillList();
    fillMenu();
    byId("drafts-close").focus();
  };
  return element(
    "li",
    id === currentPlace().draft ? { "aria-current": "true" } : {},
    field,
    button({ class: "small" }, openIt, "Open"),
    button({ class: "small" }, deleteIt, "Delete"),
    quiet(`${whenSaved(draft)} · `, element("code", {}, excerpt(work.code) || "no program")),
  );
}

function fillList(): void {
  const all = drafts();
  byId("draft-list").replaceChildren(...all.map(row));
  setText(
    byId("drafts-note"),
    all.length > 0
      ? "Type in a draft's box to name it. Each is kept in this browser until you delete it."
      : "There are none yet. Whatever you edit is kept here, in this browser.",
  );
}

/** This runs on every key, so it reads the other drafts only when the place has changed. */
export function showPlace(): void {
  byId("unstored").hidden = heldDrafts().length === 0;
  const [draft, option] = [currentDraft(), menu.selectedOptions[0]];
  if (draft && option?.value === chosen()) setText(option, labelOf(draft));
  else fillMenu();
}

export function startDraftMenu(): void {
  fillMenu();
  for (const event of ["focus", "pointerdown"]) menu.addEventListener(event, fillMenu);
  dialog.addEventListener("close", fillMenu);
  // While the menu is shut, each of these keys would open the next item.
  menu.addEventListener("keydown", (event) => {
    const moves = /^(Arrow.*|Page.*|Home|End|\S)$/u.test(event.key);
    if (!moves || event.ctrlKey || event.metaKey || !("showPicker" in menu)) return;
    event.preventDefault();
    menu.showPicker();
  });
  menu.addEventListener("change", () => {
    const [kind = "", id] = menu.value.split(":");
    void go({ [kind]: id });
  });
  byId("new").addEventListener("click", () => void go({ work: BLANK }));
  for (const id of ["manage", "make-room"]) {
    byId(id).addEventListener("click", () => {
      fillList();
      dialog.showModal();
    });
  }
}
