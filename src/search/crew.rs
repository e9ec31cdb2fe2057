//! Shares jobs among threads, or does them all on the caller's.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::alarm::Alarm;
use super::code::compile;
use super::finds::Finds;
use super::options::{Options, Progress};
use crate::challenge::{Challenge, Facts};
use crate::error::Error;
use crate::judge::{CaseLimits, Judge, RandomCase};
use crate::machine::Limits;

/// Room for the deepest source and the deepest value, even in a debug build.
const STACK_BYTES: usize = 16 << 20;
/// Between reports of progress.
const TICK: Duration = Duration::from_millis(50);

pub struct Crew<'a> {
    pub task: Task<'a>,
    pub progress: &'a dyn Fn(&Progress),
    finds: &'a Finds,
}

/// What the threads share.
pub struct Task<'a> {
    pub challenge: &'a Challenge,
    /// Cases beyond the table.
    pub further: &'a [RandomCase],
    pub options: &'a Options,
    pub threads: usize,
    pub alarm: Alarm,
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
    /// Asked before each job.
    must_stop: &'a dyn Fn() -> bool,
}

impl Jobs<'_> {
    pub fn take(&self) -> Option<usize> {
        let job = self.queue.next.fetch_add(1, Relaxed);
        (job < self.queue.end.load(Relaxed) && !(self.must_stop)()).then_some(job)
    }

    /// For a long job to ask now and then, which also shows progress where there are no threads.
    pub fn must_stop(&self) -> bool {
        (self.must_stop)()
    }

    pub fn skip_after(&self, job: usize) {
        self.queue.end.fetch_min(job + 1, Relaxed);
    }
}

/// Counts candidates, and troubles the other threads with the count only now and then.
pub struct Tally<'a> {
    total: &'a AtomicU64,
    unsent: u64,
}

impl Tally<'_> {
    #[inline]
    pub fn add(&mut self, count: usize) {
        self.unsent += count as u64;
        if self.unsent > 10_000 {
            self.total
                .fetch_add(std::mem::take(&mut self.unsent), Relaxed);
        }
    }
}

impl Drop for Tally<'_> {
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
            interrupt: Some(Arc::clone(&self.alarm.flag)),
            ..limits
        };
        Judge::new(self.challenge, limits)?
            .with_random(further)
            .called(calling)
    }

    /// What a thread may hold for each of: judging a find, its prefixes' states, remembered results.
    /// The last quarter is for the prefixes that all threads share.
    pub fn memory_share(&self) -> usize {
        self.options.memory / 4 / self.threads.max(1)
    }

    pub fn tally(&self) -> Tally<'_> {
        Tally {
            total: &self.tried,
            unsent: 0,
        }
    }
}

impl<'a> Crew<'a> {
    pub fn new(
        challenge: &'a Challenge,
        further: &'a [RandomCase],
        options: &'a Options,
        progress: &'a dyn Fn(&Progress),
        finds: &'a Finds,
    ) -> Self {
        /// A thread's own pieces and tables need some of this, whatever the limit.
        const LEAST_SHARE: usize = 32 << 20;
        let task = Task {
            challenge,
            further,
            options,
            threads: options.threads.min(options.memory.div_ceil(LEAST_SHARE)),
            alarm: Alarm::new(options),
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
        let (alarm, threads) = (&self.task.alarm, self.task.threads.min(count.max(1)));
        let next_tick = Cell::new(Duration::ZERO);
        let watch = &|| {
            if alarm.elapsed() >= next_tick.get() {
                next_tick.set(alarm.elapsed() + TICK);
                let done = queue.next.load(Relaxed).saturating_sub(threads.max(1));
                self.show(stage, done.min(count) as f64 / count.max(1) as f64);
            }
            alarm.is_due()
        };
        let limits = Limits {
            interrupt: Some(Arc::clone(&alarm.flag)),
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
                    let must_stop = &|| alarm.has_rung();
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
