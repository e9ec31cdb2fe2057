// One search, shared out among several workers.

import { Engine, messageOf, Outdated, withSearch } from "./engine.ts";
import type { Find, Findings, Progress, Session } from "./protocol.ts";

const MOST_WORKERS = 8;
const MOST_PROGRAMS = 10;
/** How long a worker that was asked to stop has to report, in milliseconds. */
const LAST_WORDS = 3000;

export interface Result extends Omit<Findings, "checked"> {
  /** Unknown if no worker lived to report. */
  checked: Findings["checked"] | undefined;
  /** What ended the workers that did not finish. */
  errors: string[];
}

export interface Crew {
  size: number;
  result: Promise<Result>;
  /** Ends the search with the best so far. */
  stop: () => void;
}

function total(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** The shortest that the table vouches for, then any shorter that may be luck, in their order. */
function best(finds: Find[]): Find[] {
  const sure = finds.filter((it) => !it.may_be_luck);
  const bytes = Math.min(...sure.map((it) => it.bytes));
  const kept = [
    ...sure.filter((it) => it.bytes === bytes),
    ...finds.filter((it) => it.bytes < bytes),
  ];
  return [...new Map(kept.map((it) => [it.glyphs, it])).values()].slice(0, MOST_PROGRAMS);
}

/** A worker that gave no report counts for what it had told of its progress. */
function merged(outcomes: PromiseSettledResult<Findings>[], told: Map<number, Progress>): Result {
  const reports = outcomes.flatMap((it) => (it.status === "fulfilled" ? [it.value] : []));
  const lost = outcomes.flatMap((it, shard) =>
    it.status === "rejected" ? (told.get(shard) ?? []) : [],
  );
  const errors = outcomes.flatMap((it) =>
    it.status === "rejected" && !(it.reason instanceof Outdated) ? [messageOf(it.reason)] : [],
  );
  // By rank, as each worker puts its likeliest first.
  const ranked = Array.from({ length: MOST_PROGRAMS }, (_, rank) =>
    reports.flatMap(({ programs }) => programs[rank] ?? []),
  ).flat();
  const exhausted = reports.flatMap((it) => it.exhausted_bytes ?? []);
  const programs = best([...ranked, ...lost.flatMap((it) => it.best ?? [])]);
  const toBeat = programs.find((it) => !it.may_be_luck)?.bytes ?? Infinity;
  return {
    programs,
    with_keys: best(reports.flatMap((it) => it.with_keys)).filter((it) => it.bytes < toBeat),
    checked: reports[0]?.checked,
    exhausted_bytes: exhausted.length === outcomes.length ? Math.min(...exhausted) : null,
    stopped: reports.find((it) => it.stopped !== null)?.stopped ?? null,
    tried: total([...reports, ...lost].map((it) => it.tried)),
    errors: [...new Set(errors)],
  };
}

export function startCrew(
  session: Session,
  shorten: boolean,
  seconds: number,
  onProgress: (progress: Progress) => void,
): Crew {
  const shards = Math.max(2, Math.min(navigator.hardwareConcurrency, MOST_WORKERS));
  const engines = Array.from({ length: shards }, () => new Engine(withSearch()));
  const lifeline = URL.createObjectURL(new Blob());
  const told = new Map<number, Progress>();
  const started = performance.now();
  const stop = (): void => {
    URL.revokeObjectURL(lifeline);
    setTimeout(() => engines.forEach((engine) => engine.close()), LAST_WORDS);
  };
  const work = async (engine: Engine, shard: number): Promise<Findings> => {
    const watch = {
      lifeline,
      onProgress(progress: Progress): void {
        const all = [...told.set(shard, progress).values()];
        onProgress({
          ...(all[0] ?? progress),
          tried: total(all.map((it) => it.tried)),
          best: best(all.flatMap((it) => it.best ?? []))[0] ?? null,
        });
      },
    };
    const effort = { shorten, seconds, shard, shards };
    const report = await engine
      .ask("golf", { session, effort }, watch)
      .finally(() => engine.close());
    // The others would go on to longer programs. They get time to finish this length first.
    if (!shorten && report.programs.some((it) => !it.may_be_luck))
      setTimeout(stop, 500 + (performance.now() - started) / 2);
    return report;
  };
  const result = Promise.allSettled(engines.map(work)).then((outcomes) => {
    URL.revokeObjectURL(lifeline);
    return merged(outcomes, told);
  });
  return { size: shards, result, stop };
}
