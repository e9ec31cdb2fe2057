// The steps of a history. Each holds only what changed, so that hundreds fit beside a draft.

import type { Part, Work } from "./work.ts";

/** The text between two places is replaced. */
export type Splice = [from: number, to: number, text: string];

/** A splice in the JSON of each part that changes. */
export type Step = Partial<Record<Part, Splice>>;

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

export function stepBetween(old: Work, wanted: Work): Step {
  const parts = Object.keys({ ...old, ...wanted }) as Part[];
  const splices = parts
    .filter((part) => old[part] !== wanted[part])
    .map((part) => [part, splice(json(old, part), json(wanted, part))] as const);
  return Object.fromEntries(splices.filter(([, [from, to, text]]) => from < to || text !== ""));
}

export function take(work: Work, step: Step): Work {
  const parts = Object.entries(step).map(([part, [from, to, text]]) => {
    const old = json(work, part as Part);
    return [part, JSON.parse(old.slice(0, from) + text + old.slice(to)) ?? undefined] as unknown;
  });
  return { ...work, ...Object.fromEntries(parts as [Part, unknown][]) };
}

/** Names a step of one key, by its part and whether it adds or takes away. */
export function keystroke(step: Step): string | undefined {
  const [only, ...others] = Object.entries(step);
  if (!only || others.length > 0) return undefined;
  const [part, [from, to, text]] = only;
  const isOneWay = from === to || text === "";
  // JSON has two characters for a line break or a quote.
  return isOneWay && to - from + text.length <= 2 ? `${part} ${from === to}` : undefined;
}
