// A worker that answers questions, can be stopped, and is made again when it is next needed.

import coreAddress from "../../generated/core_bg.wasm?url";
import searchAddress from "../../generated/search/core_bg.wasm?url";
import type { Answer, FromWorker, Question, Request, Told, ToWorker } from "./protocol.ts";

/** How long an outdated question may go on before its worker is ended, in milliseconds. */
const PATIENCE = 100;

/** The answer is no longer wanted, so there is nothing to tell the user. */
export class Outdated extends Error {}

export interface Watch<Q extends Question> {
  onProgress(progress: Told<Q>): void;
  /** A blob's address. The work ends early once it is revoked. */
  lifeline?: string;
}

interface Pending {
  resolve: (answer: unknown) => void;
  reject: (error: Error) => void;
  watch: Watch<Question> | undefined;
}

async function compile(address: string): Promise<WebAssembly.Module> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Not as a stream, which needs the host to know the file's type.
  return WebAssembly.compile(await response.arrayBuffer());
}

const core = compile(coreAddress);
let search: Promise<WebAssembly.Module> | undefined;

/** The core with the search in it. If it cannot be fetched, the next search tries again. */
export function withSearch(): Promise<WebAssembly.Module> {
  search ??= compile(searchAddress);
  search.catch(() => (search = undefined));
  return search;
}

/** JSON may spell half a surrogate pair, but Rust's text cannot hold one. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

export class Engine {
  #worker: Promise<Worker> | undefined;
  #pending: Pending[] = [];
  #idle: Promise<unknown> = Promise.resolve();
  #turn = 0;
  #module: Promise<WebAssembly.Module>;

  constructor(module = core) {
    this.#module = module;
  }

  async ask<Q extends Question>(ask: Q, request: Request<Q>, watch?: Watch<Q>): Promise<Answer<Q>> {
    const starting = (this.#worker ??= this.#start());
    const message: ToWorker = {
      request: JSON.stringify({ ask, ...request }, wellFormed),
      lifeline: watch?.lifeline,
    };
    const answer = new Promise((resolve, reject) => {
      this.#pending.push({ resolve, reject, watch });
      starting.then((worker) => worker.postMessage(message), reject);
    });
    this.#idle = answer.catch(() => undefined);
    return (await answer) as Answer<Q>;
  }

  /** As `ask`, but whatever was asked before ends as `Outdated`. */
  async askInstead<Q extends Question>(
    ask: Q,
    request: Request<Q>,
    onProgress?: (progress: Told<Q>) => void,
  ): Promise<Answer<Q>> {
    const turn = ++this.#turn;
    const check = (): void => {
      if (turn !== this.#turn) throw new Outdated();
    };
    if (this.#pending.length > 0) {
      const patience = this.#worker?.then(() => new Promise((done) => setTimeout(done, PATIENCE)));
      await Promise.race([this.#idle, patience]);
      check();
      this.stop(new Outdated());
    }
    const watch = { onProgress: (it: Told<Q>) => void (turn === this.#turn && onProgress?.(it)) };
    return this.ask(ask, request, watch).finally(check);
  }

  /** Ends all that was asked as `Outdated`. */
  cancel(): void {
    this.#turn++;
    this.stop(new Outdated());
  }

  /** Fails all that is unanswered with this error. */
  stop(error: Error): void {
    if (this.#pending.length > 0) this.close(error);
  }

  /** Also frees the memory of an idle worker. */
  close(error: Error = new Outdated()): void {
    this.#worker?.then(
      (worker) => worker.terminate(),
      () => undefined,
    );
    this.#worker = undefined;
    for (const { reject } of this.#pending.splice(0)) reject(error);
  }

  #start(): Promise<Worker> {
    const worker = new Worker(new URL("./worker.ts", import.meta.url));
    const started = new Promise<Worker>((resolve, reject) => {
      const fail = (message: string): void => {
        worker.terminate();
        reject(new Error(message));
        if (this.#worker === started) this.close(new Error(message));
      };
      worker.onerror = () => fail("The engine could not be started. Reload the page.");
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("ready" in data) resolve(worker);
        else if ("crash" in data) fail(data.crash);
        else if (this.#worker !== started) return;
        else if ("progress" in data) this.#pending[0]?.watch?.onProgress(data.progress);
        else if ("error" in data) this.#pending.shift()?.reject(new Error(data.error));
        else this.#pending.shift()?.resolve(data.answer);
      };
      this.#module.then(
        (module) => worker.postMessage({ module } satisfies ToWorker),
        (error) => fail(`The engine could not be loaded (${messageOf(error)}). Reload the page.`),
      );
    });
    return started;
  }
}

/** For quick questions that run no program. */
export const desk = new Engine();

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
