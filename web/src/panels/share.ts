// The link and the post.

import { desk, Engine, messageOf, Outdated } from "../core/engine.ts";
import { current, watch } from "../session/store.ts";
import { copyOnClick } from "../view/clipboard.ts";
import { byId, element, prose } from "../view/dom.ts";

const dialog = byId("sharing", HTMLDialogElement);
const link = byId("link", HTMLInputElement);
const post = byId("post", HTMLTextAreaElement);
const copyLink = byId("copy-link", HTMLButtonElement);
const copyPost = byId("copy-post", HTMLButtonElement);
/** A post judges the program, and runs it to explain it. */
const writer = new Engine();

function warn(warnings: string[]): void {
  const lines = warnings.map((warning) => element("p", { class: "warning" }, ...prose(warning)));
  byId("share-note").replaceChildren(...lines);
}

async function share(): Promise<void> {
  const request = { session: current(), site: location.origin + location.pathname };
  const isWanted = (): boolean => dialog.open && request.session === current();
  link.value = post.value = "";
  post.placeholder = "Judging the program…";
  copyLink.disabled = copyPost.disabled = true;
  warn([]);
  dialog.showModal();
  const warnings: string[] = [];
  const fail = (error: unknown): undefined => {
    if (!(error instanceof Outdated)) warnings.push(messageOf(error));
  };
  const address = await desk.ask("link", request).catch(fail);
  if (!isWanted()) return;
  link.value = address ?? "";
  copyLink.disabled = address === undefined;
  copyLink.focus();
  const written = await writer.askInstead("post", request).catch(fail);
  if (!isWanted()) return;
  warn([...warnings, ...(written?.warnings ?? [])]);
  post.value = written?.markdown ?? "";
  post.placeholder = "";
  copyPost.disabled = written === undefined;
}

export function startShare(): void {
  byId("share").addEventListener("click", () => void share());
  dialog.addEventListener("close", () => dialog.open || writer.close());
  watch("all", () => dialog.close());
  link.addEventListener("focus", () => link.select());
  copyOnClick(copyLink, () => link.value);
  copyOnClick(copyPost, () => post.value);
}
