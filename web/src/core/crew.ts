// One search, shared out among several workers.

import { Engine } from "./engine.ts";
import type { Findings, Progress, Session } from "./protocol.ts";

const MOST_WORKERS = 8;
const MOST_PROGRAMS = 10;
/** How long a worker that was asked to stop has to report, in milliseconds. */
const LAST_WORDS = 3000;

export interface Crew {
  size: number;
  findings: Promise<Findings>;
  /** Ends the search with the best so far. */
  stop: () => void;
}

function least(values: (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return known.length > 0 ? Math.min(...known) : null;
}

function total(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

function merged(reports: Findings[], isWhole: boolean, first: Findings): Findings {
  // By rank, as each worker puts its likeliest first.
  const ranked = Array.from({ length: MOST_PROGRAMS }, (_, rank) =>
    reports.flatMap(({ programs }) => programs[rank] ?? []),
  ).flat();
  const bytes = least(ranked.map((it) => it.bytes));
  const distinct = new Map(ranked.filter((it) => it.bytes === bytes).map((it) => [it.glyphs, it]));
  const exhausted = reports.map((it) => it.exhausted_bytes);
  return {
    ...first,
    programs: [...distinct.values()].slice(0, MOST_PROGRAMS),
    exhausted_bytes: isWhole && !exhausted.includes(null) ? least(exhausted) : null,
    stopped: reports.find((it) => it.stopped !== null)?.stopped ?? null,
    tried: total(reports.map((it) => it.tried)),
  };
}

export function startCrew(
  session: Session,
  shorten: boolean,
  seconds: number,
  onProgress: (progress: Progress) => void,
): Crew {
  const shards = Math.max(2, Math.min(navigator.hardwareConcurrency, MOST_WORKERS));
  const engines = Array.from({ length: shards }, () => new Engine());
  const lifeline = URL.createObjectURL(new Blob());
  const latest = new Map<number, Progress>();
  const started = performance.now();
  const stop = (): void => {
    URL.revokeObjectURL(lifeline);
    setTimeout(() => engines.forEach((engine) => engine.close(new Error("Stopped."))), LAST_WORDS);
  };
  const work = async (engine: Engine, shard: number): Promise<Findings> => {
    const watch = {
      lifeline,
      onProgress(progress: Progress): void {
        const all = [...latest.set(shard, progress).values()];
        const leader = all[0] ?? progress;
        onProgress({
          ...leader,
          tried: total(all.map((it) => it.tried)),
          best: least(all.map((it) => it.best)),
        });
      },
    };
    const effort = { shorten, seconds, shard, shards };
    const report = await engine
      .ask("golf", { session, effort }, watch)
      .finally(() => engine.close());
    // The others would go on to longer programs. They get time to finish this length first.
    if (!shorten && report.programs.length > 0)
      setTimeout(stop, 500 + (performance.now() - started) / 2);
    return report;
  };
  const findings = Promise.allSettled(engines.map(work)).then((outcomes) => {
    URL.revokeObjectURL(lifeline);
    const reports = outcomes.flatMap((it) => (it.status === "fulfilled" ? [it.value] : []));
    if (!reports[0]) throw outcomes.find((it) => it.status === "rejected")?.reason;
    return merged(reports, reports.length === shards, reports[0]);
  });
  return { size: shards, findings, stop };
}
