//! The time limit, which does not count against an entry the time that other work kept it waiting.

use std::time::{Duration, Instant};

use super::usage::{Times, Usage};
use crate::judge::limits::Limit;

/// How many time limits an entry that is kept waiting may take by the clock.
pub const MOST_LIMITS: u32 = 4;

pub struct Clock {
    started: Instant,
    /// At the first look, as the process may have worked on other cases before.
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
    pub fn look(&mut self, usage: &Usage, time: Duration) -> Option<Limit> {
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

    fn passed(&self, time: Duration) -> Option<Limit> {
        match self.is_held_up(time) {
            _ if self.elapsed() <= time => None,
            true if self.elapsed() < time * MOST_LIMITS => None,
            true if self.spent.ran < time / 2 => Some(Limit::Load),
            _ => Some(Limit::Time),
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
            (6, 6, 0, Some(Limit::Time)),
            // Asleep.
            (6, 0, 0, Some(Limit::Time)),
            (6, 2, 4, None),
            // Its own threads keep one another waiting.
            (6, 12, 60, Some(Limit::Time)),
            (21, 4, 17, Some(Limit::Time)),
            (21, 2, 19, Some(Limit::Load)),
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
