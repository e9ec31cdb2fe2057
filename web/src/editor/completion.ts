// Completion, which is fetched only once the program's editor has the focus.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  moveCompletionSelection,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { quickEngine } from "../core/engine.ts";
import { element } from "../view/dom.ts";
import { sourceOf } from "./language.ts";

async function complete({
  state,
  pos,
  explicit,
}: CompletionContext): Promise<CompletionResult | null> {
  const found = await quickEngine.ask("complete", { source: sourceOf(state), cursor: pos });
  if (!found || (found.from === pos && !explicit)) return null;
  const options = found.choices.map(({ name, glyphs, summary, text }) => ({
    label: name,
    detail: summary,
    apply: text,
    type: glyphs,
  }));
  return { from: found.from, to: found.to, options, filter: false };
}

function acceptChosenOrFirst(view: EditorView): boolean {
  return acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view));
}

export const completion: Extension = [
  autocompletion({
    override: [complete],
    // Enter stays a line break, unless the user has moved to a choice.
    selectOnOpen: false,
    icons: false,
    addToOptions: [
      { position: 20, render: ({ type = "" }) => element("span", { class: "glyph" }, type) },
    ],
  }),
  keymap.of([{ key: "Tab", run: acceptChosenOrFirst }]),
];
