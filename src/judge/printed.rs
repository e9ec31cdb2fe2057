//! The result of one run, before it is compared with the expected output.

use serde::{Deserialize, Serialize};

use super::limits::StopReason;
use super::tally::FailureCause;

/// What an entry did on one case.
#[derive(Clone, Serialize, Deserialize)]
pub struct Printed {
    pub output: String,
    pub ending: Ending,
    /// This is set if a process ended by itself.
    pub exit: Option<Exit>,
    /// What the output means in the entry's language, where a case asks only for that.
    pub truth: Option<bool>,
}

impl Printed {
    pub fn new(output: String, ending: Ending) -> Self {
        Self {
            output,
            ending,
            exit: None,
            truth: None,
        }
    }

    pub fn refused(why: String) -> Self {
        Self::new(String::new(), Ending::Refused(FailureCause::Error, why))
    }

    pub fn is_time_out(&self) -> bool {
        matches!(self.ending, Ending::Stopped(StopReason::Time))
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Exit {
    pub code: i32,
    /// The process got no signal, and wrote nothing to standard error.
    pub is_quiet: bool,
    pub is_crash: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Ending {
    Clean,
    /// An error, which is allowed after the right output.
    Error(String),
    Stopped(StopReason),
    /// Any other end that never passes.
    Refused(FailureCause, String),
}

/// Why an entry has no verdict on its cases.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum JudgeError {
    /// The machine lacks something, or Antgolf itself failed.
    NotRun(String),
    /// The entry is at fault: it does not compile, say.
    Broken(String),
}

#[cfg(feature = "native")]
impl JudgeError {
    pub fn into_reason(self) -> String {
        let (Self::NotRun(why) | Self::Broken(why)) = self;
        why
    }
}
