// The undo history is made of diffs. Each holds only what changed, so hundreds fit in a draft.

import type { Part, Work } from "./work.ts";

/** A splice replaces the text between two offsets. */
export type Splice = [from: number, to: number, text: string];

/** A diff has a splice for the JSON of each part that changes. */
export type Diff = Partial<Record<Part, Splice>>;

export function splice(old: string, wanted: string): Splice {
  const shared = Math.min(old.length, wanted.length);
  let [start, end] = [0, 0];
  while (start < shared && old[start] === wanted[start]) start++;
  while (start + end < shared && old.at(-1 - end) === wanted.at(-1 - end)) end++;
  return [start, old.length - end, wanted.slice(start, wanted.length - end)];
}

function json(work: Work, part: Part): string {
  return JSON.stringify(work[part] ?? null);
}

export function diffBetween(old: Work, wanted: Work): Diff {
  const parts = Object.keys({ ...old, ...wanted }) as Part[];
  const splices = parts
    .filter((part) => old[part] !== wanted[part])
    .map((part) => [part, splice(json(old, part), json(wanted, part))] as const);
  return Object.fromEntries(splices.filter(([, [from, to, text]]) => from < to || text !== ""));
}

export function applyDiff(work: Work, diff: Diff): Work {
  const parts = Object.entries(diff).map(([part, [from, to, text]]) => {
    const old = json(work, part as Part);
    return [part, JSON.parse(old.slice(0, from) + text + old.slice(to)) ?? undefined] as unknown;
  });
  return { ...work, ...Object.fromEntries(parts as [Part, unknown][]) };
}

/** If one key could have made the diff, names the part and whether the key adds or removes. */
export function keystroke(diff: Diff): string | undefined {
  const [only, ...others] = Object.entries(diff);
  if (!only || others.length > 0) return undefined;
  const [part, [from, to, text]] = only;
  const isOneWay = from === to || text === "";
  // JSON has two characters for a line break or a quote.
  return isOneWay && to - from + text.length <= 2 ? `${part} ${from === to}` : undefined;
}
