//! How the best way fares, where none passes.

use crate::challenge::Facts;
use crate::judge::verdict::{Cause, FailedCase};

/// What the best way's answers amount to, from least to most.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Showing {
    /// Every way met an error at once.
    Errors,
    /// The time ran out before a good way was found.
    Unfinished,
    /// Nothing like an answer.
    #[default]
    Noise,
    /// An entry that is called wrongly mostly fails to answer, or gives one answer to everything.
    Luck,
    MoreThanLuck,
}

#[derive(Default)]
pub struct Miss {
    /// `None` if nothing could be run.
    pub way: Option<Facts>,
    pub showing: Showing,
    pub passed: usize,
    pub tried: usize,
    pub failures: Vec<FailedCase>,
    /// The error of each way that met one at once.
    pub complaints: Vec<String>,
}

impl Miss {
    /// Whether it gave something like an answer.
    pub fn is_sound(&self) -> bool {
        self.showing >= Showing::Luck || self.passed > 0
    }

    pub fn is_slow(&self) -> bool {
        let is_stopped = |it: &FailedCase| matches!(it.cause, Cause::Time | Cause::Memory);
        !self.failures.is_empty() && self.failures.iter().all(is_stopped)
    }

    pub fn wrong_cases(&self) -> Vec<usize> {
        let wrong = self
            .failures
            .iter()
            .filter(|it| it.cause == Cause::Wrong && self.passed * 2 > self.tried);
        wrong.filter_map(|it| it.case).collect()
    }
}
