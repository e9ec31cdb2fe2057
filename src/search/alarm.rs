//! Tells all the work on a search when to stop.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

use super::options::Options;

/// What cut the work short.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    Time,
    Interrupt,
    Memory,
}

pub struct Alarm {
    /// Set once the work must stop, for the reason in `why`.
    pub flag: Arc<AtomicBool>,
    why: OnceLock<Stop>,
    started: Instant,
    time: Duration,
    interrupt: Arc<AtomicBool>,
}

impl Alarm {
    pub fn new(options: &Options) -> Self {
        Self {
            flag: Arc::default(),
            why: OnceLock::new(),
            started: Instant::now(),
            time: options.time,
            interrupt: Arc::clone(&options.interrupt),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn time_left(&self) -> Duration {
        self.time.saturating_sub(self.elapsed())
    }

    pub fn ring(&self, why: Stop) {
        self.why.get_or_init(|| why);
        self.flag.store(true, Relaxed);
    }

    /// Looks at the clock, as there may be no other thread to do it.
    pub fn is_due(&self) -> bool {
        if self.interrupt.load(Relaxed) {
            self.ring(Stop::Interrupt);
        } else if self.elapsed() >= self.time {
            self.ring(Stop::Time);
        }
        self.has_rung()
    }

    #[inline]
    pub fn has_rung(&self) -> bool {
        self.flag.load(Relaxed)
    }

    pub fn why(&self) -> Option<Stop> {
        self.why.get().copied()
    }
}
