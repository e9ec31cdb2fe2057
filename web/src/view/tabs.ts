// The tools under the program, one shown at a time.

import { byId } from "./dom.ts";

const TABS = ["steps", "commands", "golf", "cube"] as const;
export type Tab = (typeof TABS)[number];

const listeners = new Map<Tab, () => void>();
let suggestion: Promise<Tab> | undefined;

export function isShown(tab: Tab): boolean {
  return !byId(tab).hidden;
}

export function onShow(tab: Tab, listener: () => void): void {
  listeners.set(tab, listener);
}

function showTab(shown: Tab): void {
  suggestion = undefined;
  for (const tab of TABS) {
    byId(tab).hidden = tab !== shown;
    byId(`tab-${tab}`).setAttribute("aria-selected", String(tab === shown));
    byId(`tab-${tab}`).tabIndex = tab === shown ? 0 : -1;
  }
  listeners.get(shown)?.();
}

/** Shows the tab, unless the user chooses one first or is looking up commands. */
export function suggestTab(tab: Promise<Tab>): void {
  suggestion = tab;
  tab.then(
    (it) => suggestion === tab && !isShown("commands") && showTab(it),
    () => undefined,
  );
}

export function startTabs(): void {
  showTab("steps");
  TABS.forEach((tab, index) => {
    byId(`tab-${tab}`).addEventListener("click", () => showTab(tab));
    byId(`tab-${tab}`).addEventListener("keydown", (event) => {
      const moves: Record<string, number> = {
        ArrowLeft: index - 1,
        ArrowRight: index + 1,
        Home: 0,
        End: -1,
      };
      const place = moves[event.key];
      const next = place === undefined ? undefined : TABS.at(place % TABS.length);
      if (next === undefined) return;
      event.preventDefault();
      showTab(next);
      byId(`tab-${next}`).focus();
    });
  });
}
