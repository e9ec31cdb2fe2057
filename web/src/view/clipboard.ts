import { element } from "./dom.ts";

async function write(text: string, near: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Pages served over plain HTTP have no clipboard API.
    const field = element("textarea", {}, text);
    near.after(field);
    field.select();
    const isCopied = document.execCommand("copy");
    field.remove();
    near.focus();
    return isCopied;
  }
}

/** Makes a button copy some text, and say so for a moment. */
export function copyOnClick(button: HTMLElement, text: () => string): void {
  const label = button.textContent;
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", () => {
    void write(text(), button).then((isCopied) => {
      button.style.minWidth = `${button.offsetWidth}px`;
      button.textContent = isCopied ? "Copied" : "Copying is blocked";
      setTimeout(() => (button.textContent = label), 1500);
    });
  });
}
