//! Judges the hidden cases. Only a count of passes leaves this file, unless the host asks for more.

use crate::challenge::HiddenTable;
use crate::judge::printed::JudgeError;
use crate::judge::runner::Runner;
use crate::judge::table_judge::Judge;
use crate::judge::verdict::Verdict;
use crate::table::Kind;

/// A separate judge, so that `fit`, shrinking and the notes never see a hidden case.
pub(super) struct HiddenJudge<'a> {
    judge: Judge<'a>,
    table: &'a HiddenTable,
}

impl<'a> HiddenJudge<'a> {
    pub fn new(public: &Judge<'a>, table: &'a HiddenTable) -> Self {
        let known = &public.challenge.table;
        let cases = [known.cases.as_slice(), &table.cases].concat();
        let (limits, checker) = (public.limits.clone(), public.rules.checker.clone());
        let mut judge = Judge::checked_by(public.challenge, &cases, limits, checker);
        // The later terms of a sequence may be given only with the earlier ones.
        if known.kind != Kind::Sequence {
            judge.checks.drain(..known.cases.len());
        }
        Self { judge, table }
    }

    /// Whether the entry passes every hidden case. This consumes the runner, because a function's
    /// process may remember what it has seen, and so must never answer a public case again.
    pub fn judge(&self, mut runner: Runner, verdict: &mut Verdict) -> Result<bool, JudgeError> {
        let tally = self.judge.table(&mut runner, verdict.tally.sequence);
        let tally = tally.map_err(|error| match self.table.is_shown {
            true => error,
            false => {
                JudgeError::NotRun("a hidden case could not be run; --show-hidden says why".into())
            }
        })?;
        let (public, count) = (
            self.judge.challenge.table.cases.len(),
            self.table.cases.len(),
        );
        let tried = count.saturating_sub(tally.untried);
        let failures = tally.failures.into_iter().filter_map(|mut failure| {
            failure.case = Some(failure.case?.checked_sub(public + 1)? + 1);
            Some(failure)
        });
        let failures: Vec<_> = failures.collect();
        let passed = tried.saturating_sub(failures.len());
        verdict.hidden_passed = Some(passed);
        if self.table.is_shown {
            verdict.hidden_failures = failures;
            let notes = tally.notes.iter();
            let notes = notes.map(|note| format!("on the hidden cases, {note}"));
            verdict.tally.notes.extend(notes);
        }
        Ok(passed == count)
    }
}
