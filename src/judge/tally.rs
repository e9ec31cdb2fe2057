//! How many cases an entry passed, and how it failed the others.

use serde::{Deserialize, Serialize};

use super::limits::StopReason;
use crate::challenge::calling::Terms;

/// The kind of a failure. Code branches on this, and never on the words of the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FailureCause {
    Wrong,
    Error,
    Time,
    Memory,
    Output,
}

impl From<StopReason> for FailureCause {
    fn from(limit: StopReason) -> Self {
        match limit {
            StopReason::Time | StopReason::Load => Self::Time,
            StopReason::Memory | StopReason::Processes => Self::Memory,
            StopReason::Output => Self::Output,
            StopReason::Interrupt => Self::Error,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct FailedCase {
    /// The case's place in the table, from 1. This and `line` are `None` for a random case.
    pub case: Option<usize>,
    pub line: Option<usize>,
    pub input: String,
    /// The cell's text.
    pub expected: String,
    /// The output without its final newline, cut if it is far longer than what was expected.
    pub actual: String,
    pub cause: FailureCause,
    pub reason: String,
    /// The random input that first failed, if `input` is a smaller one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shrunk_from: Option<String>,
    /// `expected` as an entry would print it.
    #[serde(skip)]
    #[cfg_attr(not(feature = "native"), expect(dead_code))]
    pub wanted: String,
    /// The byte offset at which `actual` leaves `wanted`, where that is the reason.
    #[serde(skip)]
    #[cfg_attr(not(feature = "native"), expect(dead_code))]
    pub differs_at: Option<usize>,
}

/// How an entry did on some cases.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Tally {
    pub passed: usize,
    /// Cases left out after repeated time-outs, or after Ctrl-C.
    pub untried: usize,
    pub failures: Vec<FailedCase>,
    pub notes: Vec<String>,
    /// What the entry was taken to give of a sequence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sequence: Option<Terms>,
}

impl Tally {
    pub fn is_pass(&self) -> bool {
        self.failures.is_empty() && self.untried == 0
    }

    pub fn total(&self) -> usize {
        self.passed + self.failures.len() + self.untried
    }

    /// The failure of a case of the table, counted from 1.
    pub fn failure(&self, case: usize) -> Option<&FailedCase> {
        let in_order = |it: &FailedCase| it.case.unwrap_or(usize::MAX);
        let place = self.failures.binary_search_by_key(&case, in_order);
        place.ok().map(|place| &self.failures[place])
    }
}
