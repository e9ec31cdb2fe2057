//! How the best way fares, where none passes.

use crate::challenge::Facts;
use crate::judge::tally::{FailedCase, FailureCause};

/// How good the best way's answers are, from worst to best.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Quality {
    /// Every way met an error at once.
    Errors,
    /// The time ran out before a good way was found.
    Unfinished,
    /// The output is nothing like an answer.
    #[default]
    Noise,
    /// The passes could be luck. An entry that is called wrongly usually fails to answer, or gives
    /// one answer to everything.
    Luck,
    MoreThanLuck,
}

#[derive(Default)]
pub struct NearMiss {
    /// `None` if nothing could be run.
    pub way: Option<Facts>,
    pub quality: Quality,
    pub passed: usize,
    pub tried: usize,
    pub failures: Vec<FailedCase>,
    /// The error of each way that met one at once.
    pub complaints: Vec<String>,
}

impl NearMiss {
    /// Whether the entry gave something like an answer.
    pub fn is_sound(&self) -> bool {
        self.quality >= Quality::Luck || self.passed > 0
    }

    pub fn is_slow(&self) -> bool {
        let is_stopped =
            |it: &FailedCase| matches!(it.cause, FailureCause::Time | FailureCause::Memory);
        !self.failures.is_empty() && self.failures.iter().all(is_stopped)
    }

    pub fn wrong_cases(&self) -> Vec<usize> {
        let wrong = self
            .failures
            .iter()
            .filter(|it| it.cause == FailureCause::Wrong && self.passed * 2 > self.tried);
        wrong.filter_map(|it| it.case).collect()
    }
}
