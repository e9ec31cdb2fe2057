//! How the best way fares, where none passes.

use crate::challenge::Facts;
use crate::judge::verdict::{Cause, FailedCase};

#[derive(Default)]
pub struct Miss {
    /// `None` if nothing could be run.
    pub way: Option<Facts>,
    /// It gave something like an answer.
    pub is_sound: bool,
    pub passed: usize,
    pub tried: usize,
    pub failures: Vec<FailedCase>,
    /// An entry that is called wrongly mostly fails to answer, or gives one answer to everything.
    pub is_more_than_luck: bool,
    /// The error of each way that met one at once.
    pub complaints: Vec<String>,
    pub never_answers: bool,
    pub is_out_of_time: bool,
}

impl Miss {
    pub fn is_slow(&self) -> bool {
        !self.failures.is_empty()
            && self
                .failures
                .iter()
                .all(|it| matches!(it.cause, Cause::Time | Cause::Memory))
    }

    pub fn wrong_cases(&self) -> Vec<usize> {
        let wrong = self
            .failures
            .iter()
            .filter(|it| it.cause == Cause::Wrong && self.passed * 2 > self.tried);
        wrong.filter_map(|it| it.case).collect()
    }
}
