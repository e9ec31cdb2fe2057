// What the program's editor and the table's have in common. Each only shows its part of the work.

import { standardKeymap } from "@codemirror/commands";
import { Annotation, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import { splice } from "../session/steps.ts";

const fromWork = Annotation.define<true>();

/** `onEdit` hears only of what the user does in this editor. */
export function basics(label: string, onEdit: (update: ViewUpdate) => void): Extension {
  return [
    lineNumbers(),
    highlightSpecialChars(),
    keymap.of(standardKeymap),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    EditorView.updateListener.of((update) => {
      if (update.docChanged && !update.transactions.some((it) => it.annotation(fromWork))) {
        onEdit(update);
      }
    }),
  ];
}

/** Makes the editor show this text, with the cursor after what changed. */
export function follow(view: EditorView, text: string): void {
  const [from, to, insert] = splice(view.state.doc.toString(), view.state.toText(text).toString());
  if (from === to && insert === "") return;
  view.dispatch({
    changes: { from, to, insert },
    selection: { anchor: from + insert.length },
    scrollIntoView: view.hasFocus,
    annotations: fromWork.of(true),
  });
}

/** Whether nothing of the text before an edit is left, but for white space. */
export function isReplaced({ changes, startState }: ViewUpdate): boolean {
  const { from, to } = startState.selection.main;
  const spans: [number, number][] = [[from, to]];
  changes.iterChangedRanges((start, end) => spans.push([start, end]));
  return spans.some(([start, end]) => {
    const rest = startState.sliceDoc(0, start) + startState.sliceDoc(end);
    return !/\S/.test(rest);
  });
}
