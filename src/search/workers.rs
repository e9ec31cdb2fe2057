//! Shares jobs among threads, or does them all on the caller's.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::code::compile;
use super::finds::Finds;
use super::options::{Progress, SearchOptions};
use super::stop_signal::StopSignal;
use crate::challenge::{Challenge, Facts};
use crate::error::Error;
use crate::judge::{CaseLimits, Judge, RandomCase};
use crate::machine::Limits;

/// Room for the deepest source and the deepest value, even in a debug build.
const STACK_BYTES: usize = 16 << 20;
/// The time between reports of progress.
const TICK: Duration = Duration::from_millis(50);

pub struct Workers<'a> {
    pub task: Task<'a>,
    pub progress: &'a dyn Fn(&Progress),
    finds: &'a Finds,
}

/// What the threads share.
pub struct Task<'a> {
    pub challenge: &'a Challenge,
    /// The random or varied cases that a program must pass besides the table's.
    pub further: &'a [RandomCase],
    pub options: &'a SearchOptions,
    pub threads: usize,
    pub signal: StopSignal,
    pub tried: AtomicU64,
}

/// The numbers of the jobs that nobody has taken.
struct Queue {
    next: AtomicUsize,
    end: AtomicUsize,
}

/// Hands out the numbers of the jobs, each once, in rising order.
pub struct Jobs<'a> {
    queue: &'a Queue,
    /// Is called before each job.
    must_stop: &'a dyn Fn() -> bool,
}

impl Jobs<'_> {
    pub fn take(&self) -> Option<usize> {
        let job = self.queue.next.fetch_add(1, Relaxed);
        (job < self.queue.end.load(Relaxed) && !(self.must_stop)()).then_some(job)
    }

    /// A long job calls this now and then. Where there are no threads, that also shows progress.
    pub fn must_stop(&self) -> bool {
        (self.must_stop)()
    }

    pub fn skip_after(&self, job: usize) {
        self.queue.end.fetch_min(job + 1, Relaxed);
    }
}

/// Counts candidates. It adds to the shared total in batches, so that threads rarely contend.
pub struct Counter<'a> {
    total: &'a AtomicU64,
    unsent: u64,
}

impl Counter<'_> {
    #[inline]
    pub fn add(&mut self, count: usize) {
        self.unsent += count as u64;
        if self.unsent > 10_000 {
            self.total
                .fetch_add(std::mem::take(&mut self.unsent), Relaxed);
        }
    }
}

impl Drop for Counter<'_> {
    fn drop(&mut self) {
        self.total.fetch_add(self.unsent, Relaxed);
    }
}

impl<'a> Task<'a> {
    pub fn judge(&self, calling: &Facts) -> Result<Judge<'a>, Error> {
        self.judge_with(self.further, calling)
    }

    /// Whether the judge passes these bytes on the table, whatever they do on the further cases.
    pub fn passes_table(&self, bytes: &[u8], calling: &Facts) -> bool {
        let judge = self.judge_with(&[], calling).ok();
        (judge.zip(compile(bytes))).is_some_and(|(judge, program)| judge.passes(&program))
    }

    fn judge_with(&self, further: &[RandomCase], calling: &Facts) -> Result<Judge<'a>, Error> {
        let limits = CaseLimits::of(&self.challenge.settings);
        let limits = CaseLimits {
            memory: limits.memory.min(self.memory_share()),
            interrupt: Some(Arc::clone(&self.signal.flag)),
            ..limits
        };
        Judge::new(self.challenge, limits)?
            .with_random(further)
            .called(calling)
    }

    /// A thread may use this much for each of three things: judging a find, its prefixes' states,
    /// and its cache of results. The last quarter is for the prefixes that all threads share.
    pub fn memory_share(&self) -> usize {
        self.options.memory / 4 / self.threads.max(1)
    }

    pub fn counter(&self) -> Counter<'_> {
        Counter {
            total: &self.tried,
            unsent: 0,
        }
    }
}

impl<'a> Workers<'a> {
    pub fn new(
        challenge: &'a Challenge,
        further: &'a [RandomCase],
        options: &'a SearchOptions,
        progress: &'a dyn Fn(&Progress),
        finds: &'a Finds,
    ) -> Self {
        /// Every thread needs memory for its own tables, so a low limit means fewer threads.
        const LEAST_SHARE: usize = 32 << 20;
        let task = Task {
            challenge,
            further,
            options,
            threads: options.threads.min(options.memory.div_ceil(LEAST_SHARE)),
            signal: StopSignal::new(options),
            tried: AtomicU64::new(0),
        };
        Self {
            task,
            progress,
            finds,
        }
    }

    /// Runs `work` on each thread, which holds its own values, until the jobs are gone.
    pub fn run<T: Send>(
        &self,
        stage: &str,
        count: usize,
        work: impl Fn(&Jobs) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let queue = &Queue {
            next: AtomicUsize::new(0),
            end: AtomicUsize::new(count),
        };
        let (signal, threads) = (&self.task.signal, self.task.threads.min(count.max(1)));
        let next_tick = Cell::new(Duration::ZERO);
        let watch = &|| {
            if signal.elapsed() >= next_tick.get() {
                next_tick.set(signal.elapsed() + TICK);
                let done = queue.next.load(Relaxed).saturating_sub(threads.max(1));
                self.show(stage, done.min(count) as f64 / count.max(1) as f64);
            }
            signal.poll()
        };
        let limits = Limits {
            interrupt: Some(Arc::clone(&signal.flag)),
            ..Limits::default()
        };
        let work = |jobs: &Jobs| {
            let _scope = limits.enforce();
            work(jobs)
        };
        if threads == 0 {
            let must_stop = watch;
            return Ok(vec![work(&Jobs { queue, must_stop })?]);
        }
        let (sender, results) = mpsc::channel();
        std::thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, threads) {
                let work = &work;
                let worker = move || {
                    let must_stop = &|| signal.is_stopped();
                    sender.send(work(&Jobs { queue, must_stop })).is_ok()
                };
                let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
                let spawned = builder.spawn_scoped(scope, worker);
                spawned.map_err(|error| Error::new(format!("cannot start a thread: {error}")))?;
            }
            let mut all = Vec::new();
            loop {
                watch();
                match results.recv_timeout(TICK) {
                    Ok(result) => all.push(result),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return all.into_iter().collect(),
                }
            }
        })
    }

    /// As [`Self::run`], for one job.
    pub fn run_once<T: Send>(
        &self,
        stage: &str,
        work: impl Fn() -> Result<T, Error> + Sync,
    ) -> Result<T, Error> {
        let only = self.run(stage, 1, |_| work())?.pop();
        only.ok_or_else(|| Error::new("a thread gave no result"))
    }

    fn show(&self, stage: &str, fraction: f64) {
        (self.progress)(&Progress {
            stage,
            fraction,
            tried: self.task.tried.load(Relaxed),
            best: self.finds.programs().into_iter().next().map(|it| it.bytes),
        });
    }
}
