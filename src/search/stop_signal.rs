//! Tells all the work on a search when to stop.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

use super::options::SearchOptions;

/// Why a search stopped early.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    Time,
    Interrupt,
    Memory,
}

pub struct StopSignal {
    /// Set once the work must stop. Running programs read it too.
    pub flag: Arc<AtomicBool>,
    reason: OnceLock<Stop>,
    started: Instant,
    time: Duration,
    interrupt: Arc<AtomicBool>,
}

impl StopSignal {
    pub fn new(options: &SearchOptions) -> Self {
        Self {
            flag: Arc::default(),
            reason: OnceLock::new(),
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

    pub fn stop(&self, reason: Stop) {
        self.reason.get_or_init(|| reason);
        self.flag.store(true, Relaxed);
    }

    /// Checks the clock and the interrupt, as there may be no other thread to do so, and says
    /// whether the work must stop.
    pub fn poll(&self) -> bool {
        if self.interrupt.load(Relaxed) {
            self.stop(Stop::Interrupt);
        } else if self.elapsed() >= self.time {
            self.stop(Stop::Time);
        }
        self.is_stopped()
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.flag.load(Relaxed)
    }

    pub fn reason(&self) -> Option<Stop> {
        self.reason.get().copied()
    }
}
