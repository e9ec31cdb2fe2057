// The link and the post.

import { Engine, messageOf, Outdated, quickEngine } from "../core/engine.ts";
import { current, watch } from "../session/store.ts";
import { copyOnClick } from "../view/clipboard.ts";
import { byId, drawWarning } from "../view/dom.ts";

const dialog = byId("sharing", HTMLDialogElement);
const link = byId("link", HTMLInputElement);
const post = byId("post", HTMLTextAreaElement);
const copyLink = byId("copy-link", HTMLButtonElement);
const copyPost = byId("copy-post", HTMLButtonElement);
/** Writing a post runs the program, which may be slow, so it has its own engine. */
const postEngine = new Engine();

function warn(warnings: string[]): void {
  byId("share-note").replaceChildren(...warnings.map(drawWarning));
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
  const address = await quickEngine.ask("link", request).catch(fail);
  if (!isWanted()) return;
  link.value = address ?? "";
  copyLink.disabled = address === undefined;
  copyLink.focus();
  const written = await postEngine.askInstead("post", request).catch(fail);
  if (!isWanted()) return;
  warn([...warnings, ...(written?.warnings ?? [])]);
  post.value = written?.markdown ?? "";
  post.placeholder = "";
  copyPost.disabled = written === undefined;
}

export function startShare(): void {
  byId("share").addEventListener("click", () => void share());
  dialog.addEventListener("close", () => dialog.open || postEngine.close());
  watch("all", () => dialog.close());
  link.addEventListener("focus", () => link.select());
  copyOnClick(copyLink, () => link.value);
  copyOnClick(copyPost, () => post.value);
}
