//! One challenge's entries, and the words that every form of the report uses for them.

use std::collections::HashSet;
use std::path::PathBuf;

use itertools::Itertools;

use crate::challenge::Challenge;
use crate::judge::{Standings, Status, Uncounted, Verdict};
use crate::report::evidence::one_line;
use crate::report::text::counted;

pub struct Board<'a> {
    pub standings: Standings<'a>,
    /// Files and folders among the entries that were not run, though they may be entries.
    pub passed_over: Vec<PathBuf>,
    /// In a contest every entry has an author, and none has a claim.
    pub is_contest: bool,
}

/// An entry's verdict, with what it is called in the report.
pub struct BoardRow<'a> {
    pub challenge: &'a Challenge,
    pub verdict: &'a Verdict,
    pub board: &'a Board<'a>,
    /// The file's name, or its path where the name alone would not tell two entries apart.
    pub name: &'a str,
}

impl Board<'_> {
    pub fn rows(&self) -> impl Iterator<Item = BoardRow<'_>> {
        let names = self.standings.verdicts.iter().map(|it| &it.entry);
        let repeated: HashSet<&String> = names.duplicates().collect();
        // A contest is not listed by score, or anyone could lead it with a short entry that fails.
        let verdicts = match self.is_contest {
            true => self.standings.verdicts.iter().collect_vec(),
            false => self.standings.by_score().collect(),
        };
        verdicts.into_iter().map(move |verdict| BoardRow {
            challenge: self.standings.challenge,
            verdict,
            board: self,
            name: match verdict.path.split_once('/') {
                Some((_, within)) if self.is_contest => within,
                _ if repeated.contains(&verdict.entry) => &verdict.path,
                _ => &verdict.entry,
            },
        })
    }

    /// Each name has only its own folder, as the rest of the path is private to the host.
    pub fn passed_over_names(&self) -> impl Iterator<Item = String> {
        self.passed_over.iter().map(|path| {
            let parts = path.iter().tail(2);
            parts.map(|part| part.to_string_lossy()).join("/")
        })
    }

    pub fn mark(&self, status: Status) -> &'static str {
        match status {
            Status::Pass => "verified",
            Status::Fail | Status::Error => "failed",
            Status::NotRun if self.is_contest => "not run",
            Status::NotRun => "claimed only",
        }
    }
}

impl BoardRow<'_> {
    /// How many of the table's cases the entry passed, if any were tried.
    pub fn passed(&self) -> Option<usize> {
        let tally = &self.verdict.tally;
        (tally.passed + tally.failures.len() > 0).then_some(tally.passed)
    }

    pub fn cases(&self) -> usize {
        self.challenge.table.cases.len()
    }

    pub fn hidden_cases(&self) -> usize {
        self.board.standings.hidden_cases
    }

    /// The entry's name in a note, which has no column for the author.
    pub fn full_name(&self) -> &str {
        match self.board.is_contest {
            true => &self.verdict.path,
            false => self.name,
        }
    }

    pub fn result(&self) -> String {
        let verdict = self.verdict;
        let detail = match verdict.status {
            Status::Pass if !verdict.doubts.is_empty() => " (with a doubt)",
            Status::Fail if verdict.tally.is_pass() => " (hidden)",
            Status::Fail if verdict.tally.passed == self.cases() => " (random)",
            Status::Error => " (error)",
            Status::NotRun if self.passed().is_some() => " (in doubt)",
            _ => "",
        };
        let size = if verdict.claim_only {
            ", not counted"
        } else {
            ""
        };
        format!("{}{detail}{size}", self.board.mark(verdict.status))
    }

    /// The result in full, to follow the entry's name. `None` if the board says all that there is.
    pub fn explanation(&self) -> Option<String> {
        let (verdict, cases) = (self.verdict, self.cases());
        let reason = verdict.reason.as_deref().unwrap_or_default();
        Some(match (verdict.status, self.passed()) {
            (Status::Pass, _) if verdict.doubts.is_empty() => return None,
            (Status::Pass, _) => format!(
                "is verified, with a doubt: it differs from the reference on {}, which may not be valid",
                counted(verdict.doubts.len(), "varied input", "varied inputs")
            ),
            (Status::NotRun, _) if verdict.lack.is_some() => return None,
            (Status::NotRun, None) => format!("could not be verified: {reason}"),
            (Status::NotRun, Some(passed)) => {
                format!("passes {passed} of {cases}, but is in doubt: {reason}")
            }
            (Status::Fail, _) if verdict.tally.is_pass() => {
                let (passed, hidden) = (verdict.hidden_passed.unwrap_or(0), self.hidden_cases());
                format!("passes the table, and {passed} of {hidden} hidden cases")
            }
            (Status::Fail, passed) if passed == Some(cases) => {
                let case = verdict.random_passed + 1;
                format!("passes the table, but fails random case {case}")
            }
            (Status::Fail, _) => format!("fails {} of {cases}", verdict.tally.failures.len()),
            (Status::Error, _) => format!("has an error: {reason}"),
        })
    }

    /// The code that ran with it for free, each part cut to about this many characters.
    pub fn uncounted(&self, length: usize) -> String {
        let part = |Uncounted { key, text, bytes }: &Uncounted| {
            let size = counted(*bytes, "byte", "bytes");
            format!("{key} ({size}): {}", one_line(text, length))
        };
        self.verdict.uncounted.iter().map(part).join(", ")
    }
}
