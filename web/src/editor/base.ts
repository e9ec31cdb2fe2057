// The code that the two editors share. An editor only displays text: the store owns it.

import { standardKeymap } from "@codemirror/commands";
import { Annotation, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import { splice } from "../session/diff.ts";

const fromWork = Annotation.define<true>();

/** `onEdit` is called for the user's own edits in this editor, and not for `showText`. */
export function commonExtensions(label: string, onEdit: (update: ViewUpdate) => void): Extension {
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
export function showText(view: EditorView, text: string): void {
  const [from, to, insert] = splice(view.state.doc.toString(), view.state.toText(text).toString());
  if (from === to && insert === "") return;
  view.dispatch({
    changes: { from, to, insert },
    selection: { anchor: from + insert.length },
    scrollIntoView: view.hasFocus,
    annotations: fromWork.of(true),
  });
}

/** Whether an edit replaced all of the old text, apart from white space. */
export function isReplaced({ changes, startState }: ViewUpdate): boolean {
  const { from, to } = startState.selection.main;
  const spans: [number, number][] = [[from, to]];
  changes.iterChangedRanges((start, end) => spans.push([start, end]));
  return spans.some(([start, end]) => {
    const rest = startState.sliceDoc(0, start) + startState.sliceDoc(end);
    return !/\S/.test(rest);
  });
}
