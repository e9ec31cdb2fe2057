// How the table is read and compared, and how the program is called. Each field shows the flag or
// the key that messages use for it.

import type { Answer, CallingKey, OptionKey, Setting } from "../core/protocol.ts";
import { current, edit, watch } from "../session/store.ts";
import type { Work } from "../session/work.ts";
import { byId, element, setText } from "../view/dom.ts";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

interface Field {
  label: string;
  /** A list has commas between its items, and a cell may have several lines. */
  type?: "number" | "checkbox" | "list" | "cell";
  example?: string;
}

const OPTIONS: Record<OptionKey, Field> = {
  "first-input": { label: "First input", type: "cell" },
  "first-output": { label: "First output", type: "cell" },
  pattern: { label: "One case, with holes", example: "{input} -> {output}" },
  layout: { label: "Layout" },
  kind: { label: "Kind" },
  compare: { label: "Comparison" },
  spaces: { label: "Spaces separate" },
  tolerance: { label: "Tolerance", type: "number", example: "1e-6" },
  "relative-tolerance": { label: "Relative", type: "number", example: "1e-9" },
  alternatives: { label: "Either will do", example: ", " },
  lines: { label: "Only lines", example: "3-10" },
  rounded: { label: "Answers are rounded", type: "checkbox" },
  text: { label: "Inputs are plain text", type: "checkbox" },
};

const CALLING: Record<CallingKey, Field> = {
  arguments: { label: "Order of the inputs", type: "list", example: "2, 1" },
  forms: { label: "Form of each", type: "list", example: "digits, plain" },
  output: { label: "Form of the answer" },
  sequence: { label: "Terms given" },
  truth: { label: "Gives for yes, no", type: "list", example: "odd, even" },
  spare: { label: "Empty last input" },
  penalty: { label: "Bytes added", type: "number", example: "0" },
  gather: { label: "Inputs as one list", type: "checkbox" },
  inverted: { label: "Falsy for yes", type: "checkbox" },
};

function controlFor({ type, example = "" }: Field, choices: string[] | undefined): Control {
  if (choices) {
    const options = choices.map((choice) => element("option", {}, choice));
    return element("select", {}, element("option", { value: "" }, "automatic"), ...options);
  }
  const plain = { placeholder: example, spellcheck: "false", autocapitalize: "off" };
  if (type === "cell") return element("textarea", { ...plain, rows: 1, wrap: "off" });
  if (type === "number") return element("input", { ...plain, type, step: "any", min: 0 });
  return element("input", { ...plain, type: type === "checkbox" ? type : "text" });
}

function valueOf(control: Control, { type }: Field): Setting | undefined {
  if (control instanceof HTMLInputElement && type === "checkbox")
    return control.checked || undefined;
  if (control.value === "") return undefined;
  if (type !== "list") return type === "number" ? Number(control.value) : control.value;
  const items = control.value.split(",").map((item) => item.trim());
  return items.filter(Boolean).map((item) => (/^\d+$/.test(item) ? Number(item) : item));
}

function show(control: Control, field: Field, value: Setting | undefined): void {
  // A field that already means this value is left alone, as the user may be typing in it.
  if (JSON.stringify(valueOf(control, field)) === JSON.stringify(value)) return;
  if (control instanceof HTMLInputElement && field.type === "checkbox")
    control.checked = value === true;
  else control.value = Array.isArray(value) ? value.join(", ") : String(value ?? "");
}

export function startOptions({ choices, timeout }: Answer<"about">): void {
  const refreshers: (() => void)[] = [];
  const add = (
    key: string,
    name: string,
    field: Field,
    get: (work: Work) => Setting | undefined,
    set: (value: Setting | undefined) => Partial<Work>,
  ): HTMLElement => {
    const control = controlFor(field, choices[key]);
    control.addEventListener("input", () => edit(set(valueOf(control, field))));
    refreshers.push(() => show(control, field, get(current())));
    const label = element("span", {}, field.label, " ", element("code", { class: "quiet" }, name));
    return element("label", { "data-option": key, class: field.type ?? "" }, label, control);
  };
  const group = (part: "options" | "calling", fields: Record<string, Field>): HTMLElement[] =>
    Object.entries(fields).map(([key, field]) =>
      add(
        key,
        part === "options" ? `--${key}` : key,
        field,
        (work) => (work[part] as Record<string, Setting> | undefined)?.[key],
        (value) => ({ [part]: { ...current()[part], [key]: value } }),
      ),
    );
  const seconds = add(
    "timeout",
    "--timeout",
    { label: "Seconds a run", type: "number", example: String(timeout) },
    (work) => work.timeout,
    (value) => ({ timeout: value as number | undefined }),
  );
  byId("option-fields").append(...group("options", OPTIONS).toSpliced(-2, 0, seconds));
  byId("calling-fields").append(...group("calling", CALLING));

  const refresh = (): void => {
    const { options, calling, timeout, checker } = current();
    const all = Object.entries({ ...options, timeout, checker, ...calling });
    const set = all.flatMap(([key, value]) => (value === undefined ? [] : key));
    setText(byId("options-set"), set.join(", "));
    for (const refresher of refreshers) refresher();
  };
  refresh();
  watch(["options", "calling", "timeout", "checker"], refresh);
}
