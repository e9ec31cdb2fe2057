// A piece of work: all that the user has typed or chosen. Everything on the page follows from it.

import type { Session, Spelling } from "../core/protocol.ts";

export interface Work extends Session {
  /** One program in both spellings, so that a switch and a switch back change nothing. */
  origin?: Record<Spelling, string>;
}

export type Part = keyof Work;

export const BLANK: Work = {
  code: "",
  spelling: "words",
  title: "",
  inputs: "",
  table: "",
  options: {},
};

/** What belongs to a table, and goes when another takes its place. */
export const NO_CHALLENGE: Partial<Work> = {
  title: "",
  options: {},
  timeout: undefined,
  checker: undefined,
  calling: undefined,
};

/** What a verdict rests on, beside the program. */
export const CHALLENGE: Part[] = ["table", "options", "checker", "calling"];

/** What a run rests on. With no inputs typed, those of a case stand in. */
export function partsOfRun({ inputs }: Work): Part[] {
  return ["code", "spelling", "inputs", "timeout", ...(inputs === "" ? CHALLENGE : [])];
}

/** Spares a run the reading of a table that it has no use for. */
export function forRun(work: Work): Session {
  return work.inputs === "" ? work : { ...work, table: "" };
}

export function isSame(parts: Part[], one: Work, other: Work): boolean {
  return parts.every(
    (part) =>
      one[part] === other[part] || JSON.stringify(one[part]) === JSON.stringify(other[part]),
  );
}

export function changed(work: Work, change: Partial<Work>): Work {
  const next = { ...work, ...change };
  // The ant goes back to walking the path that the program is given.
  const isPathStale = next.inputs !== work.inputs && next.cube?.path !== undefined;
  return isPathStale ? { ...next, cube: { ...next.cube, path: undefined } } : next;
}
