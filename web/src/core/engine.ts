// Asks the core questions in a worker. Stopping ends the worker; the next question starts another.

import coreAddress from "../../generated/core_bg.wasm?url";
import searchAddress from "../../generated/search/core_bg.wasm?url";
import type { Answer, FromWorker, ProgressOf, Question, Request, ToWorker } from "./protocol.ts";

/** How long an outdated question may go on before its worker is ended, in milliseconds. */
const OUTDATED_TIMEOUT = 100;

/** The answer is no longer wanted, so there is nothing to tell the user. */
export class Outdated extends Error {}

export interface AskOptions<Q extends Question> {
  onProgress(progress: ProgressOf<Q>): void;
  /** Revoking this blob URL asks the worker to finish early. */
  stopUrl?: string;
}

interface Pending {
  resolve: (answer: unknown) => void;
  reject: (error: Error) => void;
  options: AskOptions<Question> | undefined;
}

async function compile(address: string): Promise<WebAssembly.Module> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Streaming would need the host to serve the file with the right type.
  return WebAssembly.compile(await response.arrayBuffer());
}

const core = compile(coreAddress);
let search: Promise<WebAssembly.Module> | undefined;

/** Fetches the larger module that can search. After a failure, the next call tries again. */
export function searchModule(): Promise<WebAssembly.Module> {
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

  async ask<Q extends Question>(
    ask: Q,
    request: Request<Q>,
    options?: AskOptions<Q>,
  ): Promise<Answer<Q>> {
    const starting = (this.#worker ??= this.#start());
    const message: ToWorker = {
      request: JSON.stringify({ ask, ...request }, wellFormed),
      stopUrl: options?.stopUrl,
    };
    const answer = new Promise((resolve, reject) => {
      this.#pending.push({ resolve, reject, options });
      starting.then((worker) => worker.postMessage(message), reject);
    });
    this.#idle = answer.catch(() => undefined);
    return (await answer) as Answer<Q>;
  }

  /** Like `ask`, but every earlier question fails with `Outdated`. */
  async askInstead<Q extends Question>(
    ask: Q,
    request: Request<Q>,
    onProgress?: (progress: ProgressOf<Q>) => void,
  ): Promise<Answer<Q>> {
    const turn = ++this.#turn;
    const check = (): void => {
      if (turn !== this.#turn) throw new Outdated();
    };
    if (this.#pending.length > 0) {
      const timeout = this.#worker?.then(
        () => new Promise((done) => setTimeout(done, OUTDATED_TIMEOUT)),
      );
      await Promise.race([this.#idle, timeout]);
      check();
      this.stop(new Outdated());
    }
    const options = {
      onProgress: (it: ProgressOf<Q>) => void (turn === this.#turn && onProgress?.(it)),
    };
    return this.ask(ask, request, options).finally(check);
  }

  /** Fails every unanswered question with `Outdated`. */
  cancel(): void {
    this.#turn++;
    this.stop(new Outdated());
  }

  /** Fails every unanswered question with this error. */
  stop(error: Error): void {
    if (this.#pending.length > 0) this.close(error);
  }

  /** Like `stop`, but also ends an idle worker, to free its memory. */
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
        else if ("progress" in data) this.#pending[0]?.options?.onProgress(data.progress);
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

/** This engine takes the questions that run no program, so it is never busy for long. */
export const quickEngine = new Engine();

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
