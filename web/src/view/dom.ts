// Builds elements. A string only ever becomes a text node, so users' text is never markup.

export type Child = Node | string;
type Attributes = Record<string, string | number>;

function filled<E extends Element>(made: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export function element<T extends keyof HTMLElementTagNameMap>(
  tag: T,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[T] {
  return filled(document.createElement(tag), attributes, children);
}

export function shape(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Draws text in the fainter colour of remarks. */
export function quiet(...children: Child[]): HTMLElement {
  return element("span", { class: "quiet" }, ...children);
}

export function button(
  attributes: Attributes,
  onClick: () => void,
  ...children: Child[]
): HTMLButtonElement {
  const made = element("button", attributes, ...children);
  made.addEventListener("click", onClick);
  return made;
}

export function byId(id: string): HTMLElement;
export function byId<E extends HTMLElement>(id: string, kind: new () => E): E;
export function byId(id: string, kind: new () => HTMLElement = HTMLElement): HTMLElement {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

/** Leaves the same text alone, so that a screen reader does not say it again. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function table(kind: string, headings: string[], rows: HTMLElement[]): HTMLElement {
  const head = element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text)));
  return element(
    "table",
    { class: kind },
    element("thead", {}, head),
    element("tbody", {}, ...rows),
  );
}

/** Starts a message with a capital, and shows its `quoted` parts as code. */
export function prose(message: string): Child[] {
  const sentence = message.charAt(0).toUpperCase() + message.slice(1);
  return sentence
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

export function drawWarning(message: string): HTMLElement {
  return element("p", { class: "warning" }, ...prose(message));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
