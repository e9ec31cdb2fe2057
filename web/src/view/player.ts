// Buttons and a slider that move through numbered frames.

import { button, element, shape } from "./dom.ts";

const FRAME_TIME = 450;
const ICONS = {
  back: "M4 3h2v10H4zM13 3v10L6.5 8z",
  forward: "M10 3h2v10h-2zM3 3v10l6.5-5z",
  play: "M4.5 2.5v11L13.5 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
};

function icon(name: keyof typeof ICONS): SVGElement {
  return shape(
    "svg",
    { viewBox: "0 0 16 16", "aria-hidden": "true" },
    shape("path", { d: ICONS[name] }),
  );
}

export class Player {
  readonly #slider: HTMLInputElement;
  readonly #play: HTMLButtonElement;
  readonly #count = element("span", { class: "count quiet" });
  readonly #place: HTMLElement;
  readonly #show: (frame: number) => void;
  #timer: number | undefined;

  constructor(place: HTMLElement, name: string, show: (frame: number) => void) {
    this.#place = place;
    this.#show = show;
    this.#slider = element("input", {
      type: "range",
      min: 0,
      max: 0,
      value: 0,
      "aria-label": name,
    });
    this.#slider.addEventListener("input", () => this.go(this.#frame));
    this.#play = button({ class: "icon" }, () => this.#toggle());
    const step = (label: string, by: number): HTMLElement =>
      button(
        { class: "icon", "aria-label": label, title: label },
        () => this.go(this.#frame + by),
        icon(by < 0 ? "back" : "forward"),
      );
    place.className = "player";
    place.append(
      step("Step back", -1),
      this.#play,
      step("Step forward", 1),
      this.#slider,
      this.#count,
    );
    this.load(0, 0);
  }

  /** Frames go from 0 to `last`. */
  load(last: number, frame: number): void {
    this.#slider.max = String(last);
    this.#place.hidden = last === 0;
    this.go(frame);
  }

  go(frame: number): void {
    this.#setPlaying(false);
    this.#move(frame);
  }

  get #frame(): number {
    return this.#slider.valueAsNumber;
  }

  #move(frame: number): void {
    this.#slider.valueAsNumber = frame;
    this.#count.textContent = `${this.#frame} / ${this.#slider.max}`;
    this.#show(this.#frame);
  }

  #toggle(): void {
    const starts = this.#timer === undefined;
    if (starts && this.#slider.value === this.#slider.max) this.#move(0);
    this.#setPlaying(starts);
  }

  #setPlaying(isPlaying: boolean): void {
    clearInterval(this.#timer);
    const advance = (): void => {
      this.#move(this.#frame + 1);
      if (this.#slider.value === this.#slider.max) this.#setPlaying(false);
    };
    this.#timer = isPlaying ? window.setInterval(advance, FRAME_TIME) : undefined;
    this.#play.replaceChildren(icon(isPlaying ? "pause" : "play"));
    this.#play.ariaLabel = this.#play.title = isPlaying ? "Pause" : "Play";
  }
}
