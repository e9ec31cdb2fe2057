// The message across the top of the page.

import { byId, prose } from "./dom.ts";

const notice = byId("notice");
byId("notice-close").addEventListener("click", () => notify(""));

/** An empty message hides it. */
export function notify(message: string): void {
  byId("notice-text").replaceChildren(...prose(message));
  notice.hidden = message === "";
}
