// The theme follows the system until the user chooses light or dark.

import { byId } from "./dom.ts";

const KEY = "antgolf/theme";

export function startTheme(): void {
  const toggle = byId("theme");
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = (): boolean =>
    root.dataset.theme ? root.dataset.theme === "dark" : system.matches;
  const show = (): void => toggle.setAttribute("aria-pressed", String(isDark()));
  try {
    root.dataset.theme = localStorage.getItem(KEY) ?? "";
  } catch {
    // Without storage the system's choice holds.
  }
  show();
  system.addEventListener("change", show);
  toggle.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    show();
    try {
      localStorage.setItem(KEY, root.dataset.theme);
    } catch {
      // The choice then lasts for this visit.
    }
  });
}
