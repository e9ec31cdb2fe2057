//! What judging finds. All of it is text, so it can pass between threads.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::limits::Limit;
use super::reading::is_truthy;
use crate::challenge::Claim;
use crate::challenge::calling::Terms;

/// What an entry did on one case.
#[derive(Clone, Serialize, Deserialize)]
pub struct Printed {
    pub output: String,
    pub ending: Ending,
    /// For a process that ended by itself.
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
        Self::new(String::new(), Ending::Refused(Cause::Error, why))
    }

    /// A reference's output, as any language would read it.
    pub fn into_answer(self) -> String {
        match self.truth {
            Some(truth) if truth != is_truthy(&self.output) => u8::from(truth).to_string(),
            _ => self.output,
        }
    }

    pub fn is_time_out(&self) -> bool {
        matches!(self.ending, Ending::Stopped(Limit::Time))
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Exit {
    pub code: i32,
    /// With no signal, and nothing on standard error.
    pub is_quiet: bool,
    pub is_crash: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Ending {
    Clean,
    /// Allowed after the right output.
    Error(String),
    Stopped(Limit),
    /// Any other end that never passes.
    Refused(Cause, String),
}

/// The kind of a failure, so that nothing need go by the words of its reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    Wrong,
    Error,
    Time,
    Memory,
    Output,
}

impl From<Limit> for Cause {
    fn from(limit: Limit) -> Self {
        match limit {
            Limit::Time | Limit::Load => Self::Time,
            Limit::Memory | Limit::Processes => Self::Memory,
            Limit::Output => Self::Output,
            Limit::Interrupt => Self::Error,
        }
    }
}

/// Why an entry has no verdict on its cases.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Unfit {
    /// The machine's lack, or a failure of ours.
    NotRun(String),
    /// The entry's fault.
    Broken(String),
}

#[derive(Clone, Debug, Serialize)]
pub struct FailedCase {
    /// Its place among the table's cases, from 1. `None` for a random case, as the line is.
    pub case: Option<usize>,
    pub line: Option<usize>,
    pub input: String,
    /// The cell's text.
    pub expected: String,
    /// Without its final newline, and cut if it is far longer than what was expected.
    pub actual: String,
    pub cause: Cause,
    pub reason: String,
    /// The random input that first failed, if `input` is a smaller one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shrunk_from: Option<String>,
    /// `expected` as an entry would print it.
    #[serde(skip)]
    pub wanted: String,
    /// The byte offset at which `actual` leaves `wanted`, where that is the reason.
    #[serde(skip)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Pass,
    Fail,
    /// Unreadable, or does not compile.
    Error,
    NotRun,
}

/// What this machine lacks, to run any entry in a language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lack {
    /// No row says how to run it.
    Row,
    Interpreter,
    Sandbox,
}

#[derive(Clone, Debug, Serialize)]
pub struct Uncounted {
    /// The key of the entry's `.toml`: `header`, `footer` or `flags`.
    pub key: &'static str,
    pub text: String,
    pub bytes: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    /// The file's name.
    pub entry: String,
    pub path: String,
    pub language: String,
    pub author: Option<String>,
    pub date: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    pub bytes: Option<usize>,
    pub score: Option<usize>,
    pub claimed: Option<Claim>,
    /// The entry is not counted, so it has a claim and no score.
    pub claim_only: bool,
    /// What is run with the entry, and is not in its bytes.
    pub uncounted: Vec<Uncounted>,
    pub status: Status,
    pub rank: Option<usize>,
    /// Why the status is `Error` or `NotRun`.
    pub reason: Option<String>,
    /// Set where the reason is the same for every entry in the language.
    #[serde(skip)]
    pub lack: Option<Lack>,
    /// Counts the table's cases, but lists a failed random case too.
    #[serde(flatten)]
    pub tally: Tally,
    pub random_passed: usize,
    /// `None` if there are no hidden cases, or they were not tried.
    pub hidden_passed: Option<usize>,
    /// Empty unless the host asks for them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hidden_failures: Vec<FailedCase>,
    /// Varied inputs on which it differs from the reference. They may not be valid, so it passes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<FailedCase>,
    /// In a contest: all that was counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flags: Option<String>,
}

impl Verdict {
    /// For an entry of which nothing but its name is known.
    pub fn broken(entry: &str, path: &Path, reason: String) -> Self {
        Self {
            entry: entry.to_owned(),
            path: path.display().to_string(),
            language: "unknown".into(),
            author: None,
            date: None,
            url: None,
            bytes: None,
            score: None,
            claimed: None,
            claim_only: false,
            uncounted: Vec::new(),
            status: Status::Error,
            rank: None,
            reason: Some(reason),
            lack: None,
            tally: Tally::default(),
            random_passed: 0,
            hidden_passed: None,
            hidden_failures: Vec::new(),
            doubts: Vec::new(),
            code: None,
            flags: None,
        }
    }
}

/// What came of trying ways to call an entry.
#[derive(Clone, PartialEq)]
pub enum Found {
    /// A way that passes every case.
    Right,
    /// A way that passes this many of that many cases tried, and none better.
    Partly(usize, usize),
    /// A way that fails, and why that may not be the entry's fault.
    Doubt(String),
    /// No way, with what the likeliest did.
    Nothing(String),
    /// Why nothing could be tried.
    NotRun(String),
}
