// Opening links, examples and drafts. Nothing that is opened replaces a draft: its first edit makes a new one.

import { desk, messageOf } from "../core/engine.ts";
import { byId, element } from "../view/dom.ts";
import { notify } from "../view/notice.ts";
import { type Draft, drafts, newDraft, save } from "./drafts.ts";
import { examples, FIRST_EXAMPLE } from "./examples.ts";
import { BLANK, current, open, watch, type Work } from "./store.ts";

/** Kept in the history, so that reloading and going back both return to it. */
interface Where {
  draft?: string;
  example?: string;
  isBlank?: boolean;
}

const menu = byId("open", HTMLSelectElement);
let where: Where = {};
let visits = 0;

function draftLabel({ work, saved }: Draft): string {
  const name = work.title || work.code.trim().split("\n")[0] || "Untitled";
  const when = new Date(saved).toLocaleString([], {
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
  });
  return `${name.length > 32 ? `${name.slice(0, 31)}…` : name} · ${when}`;
}

function fillMenu(): void {
  const option = (value: string, label: string): HTMLElement => element("option", { value }, label);
  const own = drafts().map((draft) => option(`draft:${draft.id}`, draftLabel(draft)));
  menu.replaceChildren(
    element("option", { value: "", disabled: "" }, "Open…"),
    own.length > 0 ? element("optgroup", { label: "Your drafts" }, ...own) : "",
    element(
      "optgroup",
      { label: "Examples" },
      ...examples.map(({ id, label }) => option(`example:${id}`, label)),
    ),
  );
  menu.value = where.draft
    ? `draft:${where.draft}`
    : where.example
      ? `example:${where.example}`
      : "";
}

async function exampleWork(id: string): Promise<Work> {
  const session = examples.find((example) => example.id === id)?.session ?? BLANK;
  const work = { ...session, inputs: await desk.ask("example", { session }) };
  const { program } = await desk.ask("analyse", { source: session });
  // Words are what a newcomer can read.
  return session.spelling === "glyphs" && program
    ? { ...work, code: program.words, spelling: "words" }
    : work;
}

async function destination(): Promise<[Where, Work]> {
  const fragment = location.hash.slice(1);
  if (fragment !== "") {
    try {
      return [{}, { ...BLANK, ...(await desk.ask("open", { fragment })) }];
    } catch (error) {
      notify(`${messageOf(error)} Your own work is untouched.`);
    }
  }
  const wanted = (history.state ?? {}) as Where;
  if (wanted.isBlank) return [wanted, BLANK];
  const all = drafts();
  const draft = all.find(({ id }) => id === wanted.draft) ?? all[0];
  if (draft && !wanted.example) return [{ draft: draft.id }, draft.work];
  const example = wanted.example ?? FIRST_EXAMPLE;
  return [{ example }, await exampleWork(example)];
}

async function arrive(): Promise<void> {
  const visit = ++visits;
  notify("");
  const [place, work] = await destination();
  if (visit !== visits) return;
  where = place;
  history.replaceState(where, "");
  open(work);
  fillMenu();
}

function go(place: Where): Promise<void> {
  history.pushState(place, "", location.pathname + location.search);
  return arrive();
}

function keep(): void {
  const isNew = where.draft === undefined;
  const draft = where.draft ?? newDraft();
  if (!save(draft, current())) {
    notify("This browser would not store your draft. Use Share to keep it as a link.");
  }
  if (isNew) {
    where = { draft };
    history.replaceState(where, "", location.pathname + location.search);
    fillMenu();
  }
}

export function startNavigation(): Promise<void> {
  const report = (error: unknown): void => notify(messageOf(error));
  watch(["code", "spelling", "inputs", "table", "options", "timeout"], (cause) => {
    if (cause === "edit") keep();
  });
  menu.addEventListener("focus", fillMenu);
  menu.addEventListener("change", () => {
    const [kind = "", id] = menu.value.split(":");
    go({ [kind]: id }).catch(report);
  });
  byId("new").addEventListener("click", () => void go({ isBlank: true }).catch(report));
  addEventListener("popstate", () => void arrive().catch(report));
  return arrive();
}
