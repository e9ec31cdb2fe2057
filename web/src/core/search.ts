// Shares one search among several workers, and merges what they find.

import { Engine, messageOf, Outdated, searchModule } from "./engine.ts";
import type { Find, Findings, Progress, Session } from "./protocol.ts";

const MAX_WORKERS = 8;
const MAX_PROGRAMS = 10;
/** How long a worker that was asked to stop has to report, in milliseconds. */
const STOP_TIMEOUT = 3000;

export interface SearchResult extends Omit<Findings, "checked"> {
  /** This is undefined if no worker finished. */
  checked: Findings["checked"] | undefined;
  /** Why the workers that did not finish failed. */
  errors: string[];
}

export interface SearchWorkers {
  count: number;
  result: Promise<SearchResult>;
  /** Ends the search with the best so far. */
  stop: () => void;
}

function total(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** Keeps the shortest finds that are not luck, followed by any shorter ones that may be. */
function best(finds: Find[]): Find[] {
  const sure = finds.filter((it) => !it.may_be_luck);
  const bytes = Math.min(...sure.map((it) => it.bytes));
  const kept = [
    ...sure.filter((it) => it.bytes === bytes),
    ...finds.filter((it) => it.bytes < bytes),
  ];
  return [...new Map(kept.map((it) => [it.glyphs, it])).values()].slice(0, MAX_PROGRAMS);
}

/** If a worker gave no report, its last progress is used instead. */
function merged(
  outcomes: PromiseSettledResult<Findings>[],
  lastProgress: Map<number, Progress>,
): SearchResult {
  const reports = outcomes.flatMap((it) => (it.status === "fulfilled" ? [it.value] : []));
  const unfinished = outcomes.flatMap((it, shard) =>
    it.status === "rejected" ? (lastProgress.get(shard) ?? []) : [],
  );
  const errors = outcomes.flatMap((it) =>
    it.status === "rejected" && !(it.reason instanceof Outdated) ? [messageOf(it.reason)] : [],
  );
  // The reports are interleaved, because each worker puts its likeliest program first.
  const ranked = Array.from({ length: MAX_PROGRAMS }, (_, rank) =>
    reports.flatMap(({ programs }) => programs[rank] ?? []),
  ).flat();
  const exhausted = reports.flatMap((it) => it.exhausted_bytes ?? []);
  const programs = best([...ranked, ...unfinished.flatMap((it) => it.best ?? [])]);
  const toBeat = programs.find((it) => !it.may_be_luck)?.bytes ?? Infinity;
  return {
    programs,
    with_keys: best(reports.flatMap((it) => it.with_keys)).filter((it) => it.bytes < toBeat),
    checked: reports[0]?.checked,
    exhausted_bytes: exhausted.length === outcomes.length ? Math.min(...exhausted) : null,
    stopped: reports.find((it) => it.stopped !== null)?.stopped ?? null,
    tried: total([...reports, ...unfinished].map((it) => it.tried)),
    errors: [...new Set(errors)],
  };
}

export function startSearch(
  session: Session,
  shorten: boolean,
  seconds: number,
  onProgress: (progress: Progress) => void,
): SearchWorkers {
  const shards = Math.max(2, Math.min(navigator.hardwareConcurrency, MAX_WORKERS));
  const engines = Array.from({ length: shards }, () => new Engine(searchModule()));
  const stopUrl = URL.createObjectURL(new Blob());
  const lastProgress = new Map<number, Progress>();
  const started = performance.now();
  const stop = (): void => {
    URL.revokeObjectURL(stopUrl);
    setTimeout(() => engines.forEach((engine) => engine.close()), STOP_TIMEOUT);
  };
  const runShard = async (engine: Engine, shard: number): Promise<Findings> => {
    const options = {
      stopUrl,
      onProgress(progress: Progress): void {
        const all = [...lastProgress.set(shard, progress).values()];
        onProgress({
          ...(all[0] ?? progress),
          tried: total(all.map((it) => it.tried)),
          best: best(all.flatMap((it) => it.best ?? []))[0] ?? null,
        });
      },
    };
    const effort = { shorten, seconds, shard, shards };
    const report = await engine
      .ask("golf", { session, effort }, options)
      .finally(() => engine.close());
    // The other workers get some time to finish this length, but longer programs are of no use.
    if (!shorten && report.programs.some((it) => !it.may_be_luck))
      setTimeout(stop, 500 + (performance.now() - started) / 2);
    return report;
  };
  const result = Promise.allSettled(engines.map(runShard)).then((outcomes) => {
    URL.revokeObjectURL(stopUrl);
    return merged(outcomes, lastProgress);
  });
  return { count: shards, result, stop };
}
