//! What is concluded about an entry. All of it is text, so that it can pass between threads.

use std::path::Path;

use serde::Serialize;

use super::tally::{FailedCase, Tally};
use crate::challenge::Claim;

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
    /// Varied inputs on which the entry differs from the reference. They may not be valid, so it
    /// still passes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<FailedCase>,
    /// In a contest: all that was counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flags: Option<String>,
}

impl Verdict {
    /// The verdict on an entry of which nothing but the name is known.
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
pub enum FitStatus {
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
