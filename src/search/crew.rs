//! Shares jobs among threads, and stops them on time.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use super::{Options, Progress, Stop};
use crate::challenge::{Challenge, Error};
use crate::judge::{CaseLimits, Judge, RandomCase};

/// With less, every recursive call would allocate a stack of its own.
const STACK_BYTES: usize = 16 << 20;
const TICK: Duration = Duration::from_millis(50);

pub struct Crew<'a> {
    pub task: Task<'a>,
    started: Instant,
    progress: &'a dyn Fn(&Progress),
    /// The length of the shortest passing program so far, or `usize::MAX`.
    pub best: &'a AtomicUsize,
}

/// What the threads share.
pub struct Task<'a> {
    pub challenge: &'a Challenge,
    /// Cases beyond the table.
    pub further: &'a [RandomCase],
    pub options: &'a Options,
    pub threads: usize,
    /// Set once the work must stop, for the reason in `why`.
    pub stop: Arc<AtomicBool>,
    why: OnceLock<Stop>,
    pub tried: AtomicU64,
}

/// Hands out the numbers of the jobs, each once, in rising order.
pub struct Jobs<'a> {
    next: AtomicUsize,
    end: AtomicUsize,
    stop: &'a AtomicBool,
}

impl Jobs<'_> {
    pub fn take(&self) -> Option<usize> {
        let job = self.next.fetch_add(1, Relaxed);
        (job < self.end.load(Relaxed) && !self.stop.load(Relaxed)).then_some(job)
    }

    pub fn skip_after(&self, job: usize) {
        self.end.fetch_min(job + 1, Relaxed);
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
    pub fn judge(&self) -> Result<Judge<'a>, Error> {
        let limits = CaseLimits::of(&self.challenge.settings);
        let limits = CaseLimits {
            memory: limits.memory.min(self.memory_share()),
            interrupt: Some(Arc::clone(&self.stop)),
            ..limits
        };
        Ok(Judge::new(self.challenge, limits)?.with_random(self.further))
    }

    /// What a thread may hold for each of: judging a find, its prefixes' states, remembered results.
    /// The last quarter is for the prefixes that all threads share.
    pub fn memory_share(&self) -> usize {
        self.options.memory / 4 / self.threads
    }

    pub fn tally(&self) -> Tally<'_> {
        Tally {
            total: &self.tried,
            unsent: 0,
        }
    }

    pub fn halt(&self, why: Stop) {
        self.why.get_or_init(|| why);
        self.stop.store(true, Relaxed);
    }

    pub fn halted(&self) -> Option<Stop> {
        self.why.get().copied()
    }
}

impl<'a> Crew<'a> {
    pub fn new(
        challenge: &'a Challenge,
        further: &'a [RandomCase],
        options: &'a Options,
        progress: &'a dyn Fn(&Progress),
        best: &'a AtomicUsize,
    ) -> Self {
        /// A thread's own pieces and tables need some of this, whatever the limit.
        const LEAST_SHARE: usize = 32 << 20;
        let task = Task {
            challenge,
            further,
            options,
            threads: rayon::current_num_threads().min(options.memory.div_ceil(LEAST_SHARE)),
            stop: Arc::default(),
            why: OnceLock::new(),
            tried: AtomicU64::new(0),
        };
        Self {
            task,
            started: Instant::now(),
            progress,
            best,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Runs `work` on each thread, which holds its own values, until the jobs are gone.
    pub fn run<T: Send>(
        &self,
        stage: &str,
        count: usize,
        work: impl Fn(&Jobs) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let jobs = Jobs {
            next: AtomicUsize::new(0),
            end: AtomicUsize::new(count),
            stop: &self.task.stop,
        };
        let (sender, results) = mpsc::channel();
        thread::scope(|scope| {
            let threads = self.task.threads.min(count).max(1);
            for sender in std::iter::repeat_n(sender, threads) {
                let (work, jobs) = (&work, &jobs);
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                let spawned = builder.spawn_scoped(scope, move || sender.send(work(jobs)).is_ok());
                spawned.map_err(|error| Error::new(format!("cannot start a thread: {error}")))?;
            }
            let mut all = Vec::new();
            loop {
                self.tick(
                    stage,
                    jobs.next.load(Relaxed).saturating_sub(threads),
                    count,
                );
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

    fn tick(&self, stage: &str, done: usize, count: usize) {
        let options = self.task.options;
        if options.interrupt.load(Relaxed) {
            self.task.halt(Stop::Interrupt);
        } else if self.elapsed() >= options.time {
            self.task.halt(Stop::Time);
        }
        (self.progress)(&Progress {
            stage,
            fraction: done.min(count) as f64 / count.max(1) as f64,
            tried: self.task.tried.load(Relaxed),
            best: Some(self.best.load(Relaxed)).filter(|&best| best != usize::MAX),
        });
    }
}
