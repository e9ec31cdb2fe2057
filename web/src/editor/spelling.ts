// Switches between words and glyphs, and converts code that is pasted in the other spelling.

import { quickEngine } from "../core/engine.ts";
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

/** Asks the core which spelling the text that was just pasted has, and amends the edit to suit. */
export async function interpretPaste(pasted: Span): Promise<void> {
  const { code, spelling } = current();
  const source = { code, spelling };
  const read = await quickEngine.ask("paste", { source, ...pasted }).catch(() => source);
  if (!isCurrent(source)) return;
  const isWhole = pasted.to - pasted.from === code.length;
  amend({ ...read, ...(isWhole && { origin: undefined }) });
  if (read.spelling === spelling || !(await analyse(source)).program || !isCurrent(read)) return;
  // The text compiles in both spellings, so the other reading may be offered. But almost any text
  // compiles as glyphs, so glyphs are offered only for text with no spaces.
  if (read.spelling === "glyphs") {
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
