// The work is everything that the user has typed or chosen. The whole page is drawn from it.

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

/** These parts belong to a table, and are cleared when another table replaces it. */
export const NO_CHALLENGE: Partial<Work> = {
  title: "",
  options: {},
  timeout: undefined,
  checker: undefined,
  calling: undefined,
};

/** A verdict depends on these parts, and on the program. */
export const CHALLENGE: Part[] = ["table", "options", "checker", "calling"];

/** Lists the parts that a run depends on. With no inputs typed, a case's inputs are used. */
export function partsOfRun({ inputs }: Work): Part[] {
  return ["code", "spelling", "inputs", "timeout", ...(inputs === "" ? CHALLENGE : [])];
}

/** Leaves out the table when inputs are typed, so that a run need not read it. */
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
