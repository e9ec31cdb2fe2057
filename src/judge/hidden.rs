//! Hidden cases. What an entry does on them leaves this file as a count, unless the host asks.

use super::judging::Judge;
use super::runner::Runner;
use super::verdict::{Unfit, Verdict};
use crate::challenge::Hidden;
use crate::table::Kind;

/// Kept apart from the public cases, from which `fit`, shrinking and every note are made.
pub(super) struct HiddenJudge<'a> {
    judge: Judge<'a>,
    table: &'a Hidden,
}

impl<'a> HiddenJudge<'a> {
    pub fn new(public: &Judge<'a>, table: &'a Hidden) -> Self {
        let known = &public.challenge.table;
        let mut judge = public.on_cases(&[known.cases.as_slice(), &table.cases].concat());
        // The later terms of a sequence may be given only with the earlier ones.
        if known.kind != Kind::Sequence {
            judge.checks.drain(..known.cases.len());
        }
        Self { judge, table }
    }

    /// Whether the entry passes them all. It takes the runner, as a function's process may keep
    /// what it has seen, and must never be asked a public case again.
    pub fn judge(&self, mut runner: Runner, verdict: &mut Verdict) -> Result<bool, Unfit> {
        let tally = self.judge.table(&mut runner, verdict.tally.sequence);
        let tally = tally.map_err(|unfit| match self.table.is_shown {
            true => unfit,
            false => Unfit::NotRun("a hidden case could not be run; --show-hidden says why".into()),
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
