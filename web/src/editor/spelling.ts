// Switching between words and glyphs, and pasted code that is in the other.

import { desk } from "../core/engine.ts";
import type { Span, Spelled, Spelling } from "../core/protocol.ts";
import { amend, current, edit, look, watch } from "../session/store.ts";
import { byId } from "../view/dom.ts";
import { notify } from "../view/notice.ts";
import { analyse, analysed, isCurrent } from "./analysis.ts";

function showSpelling(): void {
  byId(`as-${current().spelling}`, HTMLInputElement).checked = true;
}

async function respell(spelling: Spelling): Promise<void> {
  const { program, hasNotes } = await analysed();
  const work = current();
  const { code, origin } = work;
  if (spelling === work.spelling) return;
  if (!program) {
    showSpelling();
    return notify(`A program with an error cannot be turned into ${spelling}. Mend it first.`, {
      label: `It is ${spelling} already`,
      run: () => edit({ spelling }),
    });
  }
  const isUnedited = origin?.[work.spelling] === code;
  const own: Spelled = { ...program, [work.spelling]: code };
  const { words, glyphs } = isUnedited ? origin : own;
  const dropsNotes =
    spelling === "words" &&
    !isUnedited &&
    origin !== undefined &&
    (await analyse({ code: origin.words, spelling })).hasNotes;
  if (!isCurrent(work)) return showSpelling();
  look({ code: { words, glyphs }[spelling], spelling, origin: { words, glyphs } });
  if (hasNotes) {
    notify(
      "Glyphs hold no comments or names. Yours come back with Words if the glyphs are not edited.",
    );
  } else if (dropsNotes) {
    notify(
      "The glyphs were edited, so these words lack your comments and names. Undo goes back to them.",
    );
  }
}

/** Lets the core say what the text that was just pasted there is. */
export async function settlePaste(pasted: Span): Promise<void> {
  const { code, spelling } = current();
  const source = { code, spelling };
  const settled = await desk.ask("paste", { source, ...pasted }).catch(() => source);
  if (!isCurrent(source)) return;
  const isWhole = pasted.to - pasted.from === code.length;
  amend({ ...settled, ...(isWhole && { origin: undefined }) });
  if (settled.spelling === spelling || !(await analyse(source)).program || !isCurrent(settled))
    return;
  // Most text is a program as glyphs, so that is no reason for doubt.
  if (settled.spelling === "glyphs") {
    notify("This was taken as glyphs.", { label: "It is words", run: () => edit(source) });
  } else if (!/\s/.test(code.trim())) {
    notify("This was taken as words.", {
      label: "It is glyphs",
      run: () => edit({ code: code.trim(), spelling }),
    });
  }
}

export function startSpelling(): void {
  watch(["spelling"], showSpelling);
  for (const spelling of ["words", "glyphs"] as const) {
    byId(`as-${spelling}`).addEventListener("change", () => void respell(spelling));
  }
}
