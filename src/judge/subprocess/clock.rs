//! Keeps the time limit. Time that an entry spends waiting for a busy processor is not held against
//! it.

use std::time::{Duration, Instant};

use super::usage::{Times, Usage};
use crate::judge::limits::StopReason;

/// An entry that is kept waiting may take this many times its limit by the clock.
pub const MOST_LIMITS: u32 = 4;

pub struct Clock {
    started: Instant,
    /// The times at the first look. They are subtracted, since the process may have worked on other
    /// cases before.
    first: Option<Times>,
    spent: Times,
}

impl Clock {
    pub fn start() -> Self {
        Self {
            started: Instant::now(),
            first: None,
            spent: Times::default(),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether a process has had less than its time, for want of a processor.
    pub fn is_held_up(&self, time: Duration) -> bool {
        self.spent.ran < time.mul_f32(0.9) && self.spent.waited > self.elapsed() / 5
    }

    /// The limit that has been passed, if one has.
    pub fn look(&mut self, usage: &Usage, time: Duration) -> Option<StopReason> {
        if self.first.is_none() || self.elapsed() > time.mul_f32(0.8) {
            let now = usage.times();
            let first = self.first.get_or_insert(now);
            self.spent = Times {
                ran: now.ran.saturating_sub(first.ran),
                waited: now.waited.saturating_sub(first.waited),
            };
        }
        self.passed(time)
    }

    fn passed(&self, time: Duration) -> Option<StopReason> {
        match self.is_held_up(time) {
            _ if self.elapsed() <= time => None,
            true if self.elapsed() < time * MOST_LIMITS => None,
            true if self.spent.ran < time / 2 => Some(StopReason::Load),
            _ => Some(StopReason::Time),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_waiting_for_a_processor_stops_the_clock() {
        let seconds = Duration::from_secs;
        for (elapsed, ran, waited, passed) in [
            (4, 4, 0, None),
            (6, 6, 0, Some(StopReason::Time)),
            // Asleep.
            (6, 0, 0, Some(StopReason::Time)),
            (6, 2, 4, None),
            // Its own threads keep one another waiting.
            (6, 12, 60, Some(StopReason::Time)),
            (21, 4, 17, Some(StopReason::Time)),
            (21, 2, 19, Some(StopReason::Load)),
        ] {
            let clock = Clock {
                started: Instant::now() - seconds(elapsed),
                first: None,
                spent: Times {
                    ran: seconds(ran),
                    waited: seconds(waited),
                },
            };
            assert_eq!(clock.passed(seconds(5)), passed, "{elapsed} {ran} {waited}");
        }
    }
}
