// The message across the top of the page, which stays in view.

import { button, byId, prose } from "./dom.ts";

byId("notice-close").addEventListener("click", () => notify(""));

/** An empty message hides the notice. */
export function notify(message: string, action?: { label: string; run: () => void }): void {
  byId("notice-text").replaceChildren(
    ...prose(message),
    ...(action ? [" ", button({ class: "small" }, action.run, action.label)] : []),
  );
  byId("notice").hidden = message === "";
}
