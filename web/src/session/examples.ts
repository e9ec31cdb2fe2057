// The challenges of golf/. All but the first are fetched only when one is opened.

import type { Example, Session } from "../core/protocol.ts";

/** vite.config.ts defines these two. */
declare const EXAMPLE_LABELS: Record<string, string>;
declare const FIRST: Example;

export const labels = EXAMPLE_LABELS;
export const FIRST_EXAMPLE = FIRST.id;

let all: Example[] | undefined;

async function findExample(isWanted: (example: Example) => boolean): Promise<Example | undefined> {
  if (isWanted(FIRST)) return FIRST;
  try {
    all ??= (await (await fetch("examples.json")).json()) as Example[];
  } catch {
    throw new Error("The examples could not be loaded. Check your connection.");
  }
  return all.find(isWanted);
}

export async function exampleSession(id: string): Promise<Session> {
  const example = await findExample((it) => it.id === id);
  if (!example) throw new Error("That example is no longer here.");
  return example.session;
}

export function exampleTitled(title: string): Promise<Example | undefined> {
  return findExample(({ session }) => session.title === title).catch(() => undefined);
}
