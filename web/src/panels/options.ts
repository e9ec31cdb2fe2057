// How the table is read and compared. Each field shows the flag by which messages call it.

import type { Answer, OptionKey, Options } from "../core/protocol.ts";
import { current, edit, watch } from "../session/store.ts";
import { byId, element, setText } from "../view/dom.ts";

type Field = HTMLInputElement | HTMLSelectElement;

const FIELDS: Record<OptionKey, { label: string; type?: "number" | "checkbox"; example?: string }> =
  {
    pattern: { label: "One case, with holes", example: "{input} -> {output}" },
    layout: { label: "Layout" },
    kind: { label: "Kind" },
    compare: { label: "Comparison" },
    spaces: { label: "Spaces separate" },
    tolerance: { label: "Tolerance", type: "number", example: "1e-6" },
    "relative-tolerance": { label: "Relative", type: "number", example: "1e-9" },
    alternatives: { label: "Either will do", example: ", " },
    lines: { label: "Only lines", example: "3-10" },
    text: { label: "Inputs are plain text", type: "checkbox" },
  };

function labelled(label: string, flag: string, field: Field): HTMLElement {
  const name = element("span", {}, label, " ", element("code", { class: "quiet" }, `--${flag}`));
  return element("label", { "data-option": flag }, name, field);
}

function fieldFor(key: OptionKey, choices: string[] | undefined): Field {
  if (choices) {
    const options = choices.map((choice) => element("option", {}, choice));
    return element("select", {}, element("option", { value: "" }, "automatic"), ...options);
  }
  const { type = "text", example = "" } = FIELDS[key];
  return element("input", {
    type,
    placeholder: example,
    spellcheck: "false",
    autocapitalize: "off",
    ...(type === "number" && { step: "any", min: 0 }),
  });
}

function valueOf(field: Field): Options[OptionKey] {
  if (field instanceof HTMLInputElement && field.type === "checkbox")
    return field.checked || undefined;
  if (field.value === "") return undefined;
  return field.type === "number" ? Number(field.value) : field.value;
}

export function startOptions({ choices, timeout }: Answer<"about">): void {
  const keys = Object.keys(FIELDS) as OptionKey[];
  const fields = keys.map((key) => ({ key, field: fieldFor(key, choices[key]) }));
  const seconds = element("input", { type: "number", min: 0, step: "any", placeholder: timeout });
  for (const { key, field } of fields) {
    field.addEventListener("input", () =>
      edit({ options: { ...current().options, [key]: valueOf(field) } }),
    );
  }
  seconds.addEventListener("input", () => edit({ timeout: Number(seconds.value) || undefined }));
  const labels = fields.map(({ key, field }) => labelled(FIELDS[key].label, key, field));
  labels.splice(-1, 0, labelled("Seconds a run", "timeout", seconds));
  byId("option-fields").append(...labels);

  watch(["options", "timeout"], (cause) => {
    const { options, timeout, checker } = current();
    const set = Object.entries({ ...options, timeout, checker }).filter(
      ([, value]) => value !== undefined,
    );
    setText(byId("options-set"), set.map(([key]) => key).join(", "));
    if (cause === "edit") return;
    seconds.value = String(timeout ?? "");
    for (const { key, field } of fields) {
      if (field instanceof HTMLInputElement && field.type === "checkbox")
        field.checked = options[key] === true;
      else field.value = String(options[key] ?? "");
    }
  });
}
