// The link and the post.

import { desk, Engine, messageOf, Outdated } from "../core/engine.ts";
import { current } from "../session/store.ts";
import { copyOnClick } from "../view/clipboard.ts";
import { byId, prose } from "../view/dom.ts";
import { verdictWarning } from "./cases.ts";

const dialog = byId("sharing", HTMLDialogElement);
const link = byId("link", HTMLInputElement);
const post = byId("post", HTMLTextAreaElement);
/** A post runs the program, to explain it. */
const writer = new Engine();

async function share(): Promise<void> {
  const request = { session: current(), site: location.origin + location.pathname };
  const [copyLink, copyPost] = [
    byId("copy-link", HTMLButtonElement),
    byId("copy-post", HTMLButtonElement),
  ];
  const note = (text: string): void =>
    byId("share-note").replaceChildren(...(text ? prose(text) : []));
  link.value = post.value = "";
  copyLink.disabled = copyPost.disabled = true;
  note(verdictWarning());
  dialog.showModal();
  try {
    link.value = await desk.ask("link", request);
    copyLink.disabled = false;
    copyLink.focus();
    post.value = await writer.askInstead("post", request);
    copyPost.disabled = false;
  } catch (error) {
    if (!(error instanceof Outdated)) note(messageOf(error));
  }
}

export function startShare(): void {
  byId("share").addEventListener("click", () => void share());
  dialog.addEventListener("close", () => writer.close());
  link.addEventListener("focus", () => link.select());
  copyOnClick(byId("copy-link"), () => link.value);
  copyOnClick(byId("copy-post"), () => post.value);
}
