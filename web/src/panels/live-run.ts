// Runs that restart on every edit, and the Run and Stop buttons, which act on all of them.

import { Engine, messageOf, Outdated } from "../core/engine.ts";
import type { Answer, ProgressOf, Question, Request } from "../core/protocol.ts";
import { byId } from "../view/dom.ts";

/** A run that is quicker than this, in milliseconds, is never shown as running. */
const SLOW_AFTER = 200;

const all: LiveRun[] = [];
const slow = new Set<LiveRun>();
let seed = newSeed();

export function newSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

/** The seed changes only on Run, so that the output and the explanation make the same choices. */
export function currentSeed(): number {
  return seed;
}

interface Outcomes<Q extends Question> {
  slow: () => void;
  progress?: (progress: ProgressOf<Q>) => void;
  done: (answer: Answer<Q>) => void;
  failed: (message: string) => void;
}

/** A question that is asked again on every edit, in a worker of its own. */
export class LiveRun {
  readonly engine = new Engine();
  readonly restart: () => void;
  #timer: number | undefined;

  constructor(restart: () => void) {
    this.restart = restart;
    all.push(this);
  }

  ask<Q extends Question>(ask: Q, request: Request<Q>, outcomes: Outcomes<Q>): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.#setSlow(true);
      outcomes.slow();
    }, SLOW_AFTER);
    this.engine.askInstead(ask, request, outcomes.progress).then(
      (answer) => {
        this.#finish();
        outcomes.done(answer);
      },
      (error) => {
        if (error instanceof Outdated) return;
        this.#finish();
        outcomes.failed(messageOf(error));
      },
    );
  }

  /** Drops the question without telling the user. */
  cancel(): void {
    this.engine.cancel();
    this.#finish();
  }

  #finish(): void {
    clearTimeout(this.#timer);
    this.#setSlow(false);
  }

  #setSlow(isSlow: boolean): void {
    if (isSlow) slow.add(this);
    else slow.delete(this);
    if (slow.size === 0 && document.activeElement === byId("stop")) byId("run").focus();
    byId("stop").hidden = slow.size === 0;
  }
}

export function startRunButtons(): void {
  const run = (): void => {
    seed = newSeed();
    for (const live of all) live.restart();
  };
  byId("run").addEventListener("click", run);
  byId("stop").addEventListener("click", () => {
    for (const { engine } of all) engine.stop(new Error("Stopped."));
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
  });
}
