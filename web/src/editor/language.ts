// Syntax colours and hover text, both of which come from the core.

import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  hoverTooltip,
  type Tooltip,
} from "@codemirror/view";
import { quickEngine } from "../core/engine.ts";
import type { Analysis, Source } from "../core/protocol.ts";
import { current } from "../session/store.ts";
import { drawMeanings } from "../view/meanings.ts";
import { element, prose, quiet } from "../view/dom.ts";

export const setMarks = StateEffect.define<Analysis["marks"]>();

export function sourceOf(state: EditorState): Source {
  return { code: state.doc.toString(), spelling: current().spelling };
}

/** Until the core answers, the old colours move with the text. */
const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { effects, changes }) {
    const marks = effects.findLast((it) => it.is(setMarks))?.value;
    if (marks === undefined) return old.map(changes);
    const written = marks.filter(({ from, to }) => from < to);
    return Decoration.set(
      written.map(({ from, to, kind }) => Decoration.mark({ class: `is-${kind}` }).range(from, to)),
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

async function hover({ state }: EditorView, pos: number, side: number): Promise<Tooltip | null> {
  const cursor = Math.max(0, side < 0 ? pos - 1 : pos);
  const found = await quickEngine.ask("hover", { source: sourceOf(state), cursor });
  if (!found) return null;
  const { command, text = "", literal = [] } = found;
  const dom = element("div", { class: "hover" });
  if (command) {
    const name = element("strong", {}, element("code", {}, `${command.glyphs} ${command.name}`));
    dom.append(element("span", {}, name, quiet(`  ${command.stack}`)), ...drawMeanings(command));
  } else {
    dom.append(
      element("span", {}, ...prose(text)),
      ...literal.map((it) => element("code", {}, it)),
    );
  }
  return { pos: found.from, end: found.to, create: () => ({ dom }) };
}

export function language(): Extension {
  return [colours, hoverTooltip(hover, { hideOnChange: true })];
}
