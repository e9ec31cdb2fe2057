// The table's editor, in which the first case's two cells can be pointed out.

import { EditorState } from "@codemirror/state";
import { EditorView, placeholder, type ViewUpdate } from "@codemirror/view";
import { current, edit, watch } from "../session/store.ts";
import { BLANK, isSame, NO_CHALLENGE, type Part } from "../session/work.ts";
import { byId } from "../view/dom.ts";
import { notify } from "../view/notice.ts";
import { commonExtensions, isReplaced, showText } from "./base.ts";

const HINT =
  "Paste a challenge's test cases as they were posted, or its whole question. For example:\n\n[1, 2, 3] -> 14\n[] -> 0";
const CELLS = ["first-input", "first-output"] as const;

function onEdit(update: ViewUpdate): void {
  const [before, table] = [current(), update.state.doc.toString()];
  // Options that were set before there was a table are meant for the first table.
  const isAnother = before.table.trim() !== "" && isReplaced(update);
  edit({ table, ...(isAnother && NO_CHALLENGE) });
  if (
    isAnother &&
    !isSame(["options", "timeout", "checker", "calling"] satisfies Part[], before, BLANK)
  ) {
    const { options, timeout, checker, calling, title } = before;
    notify("The old table's options went with it.", {
      label: "Keep them",
      run: () => edit({ options, timeout, checker, calling, title }),
    });
  }
}

export function startTable(): void {
  const extensions = [commonExtensions("Test cases", onEdit), placeholder(HINT)];
  const view = new EditorView({ parent: byId("table"), extensions });
  watch(["table"], (cause) => {
    const { table } = current();
    if (cause === "open") view.setState(EditorState.create({ doc: table, extensions }));
    else showText(view, table);
    byId("cells").hidden = table.trim() === "";
  });
  for (const cell of CELLS) {
    // The editor keeps the focus, so that its selection stays visible.
    byId(cell).addEventListener("mousedown", (event) => event.preventDefault());
    byId(cell).addEventListener("click", () => {
      const { from, to } = view.state.selection.main;
      const { options } = current();
      const text = from < to ? view.state.sliceDoc(from, to) : undefined;
      if (text === undefined && options[cell] === undefined) {
        return notify(
          "Select that cell of the first case in the table, and then press the button.",
        );
      }
      edit({ options: { ...options, [cell]: text === options[cell] ? undefined : text } });
    });
  }
  watch(["options"], () => {
    for (const cell of CELLS)
      byId(cell).ariaPressed = String(current().options[cell] !== undefined);
  });
}
