//! Judging an entry in any language.

use super::check::Check;
use super::judging::Judge;
use super::outside::Host;
use super::random::Reference;
use super::runner::Runner;
use super::shrink;
use super::verdict::{Ending, FailedCase, Status, Tally, Unfit, Verdict};
use crate::challenge::Entry;
use crate::value::Value;

impl Judge<'_> {
    /// How an entry in any language does on the table and then on the random cases. Unranked.
    pub fn entry(&self, entry: &Entry, host: &Host) -> Verdict {
        let facts = &entry.facts;
        let mut verdict = Verdict {
            entry: entry.name.clone(),
            path: entry.path.display().to_string(),
            language: match entry.is_antgolf() {
                true => entry.language().to_owned(),
                false => host
                    .languages
                    .name(facts.language.as_deref(), &entry.extension),
            },
            author: facts.author.clone(),
            date: facts.date.clone(),
            bytes: entry.bytes,
            score: entry.score(),
            claimed: facts.claimed,
            status: Status::Fail,
            rank: None,
            reason: None,
            tally: Tally::default(),
            random_passed: 0,
        };
        match Runner::new(entry, host, &self.limits) {
            Err(Unfit::NotRun(why)) => {
                (verdict.status, verdict.reason) = (Status::NotRun, Some(why))
            }
            Err(Unfit::Broken(why)) => {
                (verdict.status, verdict.reason) = (Status::Error, Some(why))
            }
            Ok(runner) => {
                verdict.tally = self.tally(runner.run_each(&inputs_of(&self.checks)));
                if verdict.tally.is_pass() {
                    let failure = self.first_random_failure(&runner, host);
                    verdict.random_passed =
                        failure.as_ref().map_or(self.random.len(), |(at, _)| *at);
                    verdict
                        .tally
                        .failures
                        .extend(failure.map(|(_, failure)| failure));
                }
                if verdict.tally.is_pass() {
                    verdict.status = Status::Pass;
                }
            }
        }
        verdict.tally.notes.extend(notes(entry));
        verdict
    }

    /// The failure, shrunk, and how many cases passed before it.
    fn first_random_failure(&self, runner: &Runner, host: &Host) -> Option<(usize, FailedCase)> {
        let inputs = inputs_of(&self.random);
        let mut results = self.random.iter().zip(runner.run_each(&inputs)).enumerate();
        results.find_map(|(index, (check, printed))| {
            let failure = check.failure(&printed, &self.limits)?;
            let smaller = self.smaller_failure(&check.inputs, &printed.ending, runner, host);
            let shrunk_from = Some(failure.input.clone());
            Some((
                index,
                smaller.map_or(failure, |smaller| FailedCase {
                    shrunk_from,
                    ..smaller
                }),
            ))
        })
    }

    /// A smaller input that the reference answers, and on which the entry fails in the same way.
    fn smaller_failure(
        &self,
        inputs: &[Value],
        ending: &Ending,
        runner: &Runner,
        host: &Host,
    ) -> Option<FailedCase> {
        let reference = Reference::load(self.challenge).ok()?;
        let reference = reference.runner(host, &self.limits).ok()?;
        let known = self
            .checks
            .iter()
            .chain(&self.random)
            .map(|check| check.inputs.as_slice());
        let mut smallest = None;
        shrink::shrink(inputs, known, &self.limits, |inputs| {
            let answer = reference.run(inputs);
            if !matches!(answer.ending, Ending::Clean) {
                return false;
            }
            let printed = runner.run(inputs);
            let is_alike =
                std::mem::discriminant(&printed.ending) == std::mem::discriminant(ending);
            let failure = self
                .rules
                .check(inputs.to_vec(), &answer.output)
                .failure(&printed, &self.limits);
            failure
                .filter(|_| is_alike)
                .map(|failure| smallest = Some(failure))
                .is_some()
        });
        smallest
    }
}

fn inputs_of(checks: &[Check]) -> Vec<&[Value]> {
    checks.iter().map(|check| check.inputs.as_slice()).collect()
}

/// What is worth saying of an entry, however it did.
fn notes(entry: &Entry) -> impl Iterator<Item = String> {
    let facts = &entry.facts;
    let claim = facts
        .claimed
        .zip(entry.score())
        .filter(|(claimed, score)| claimed != score);
    let claim = claim.map(|(claimed, score)| format!("claimed {claimed}, but scores {score}"));
    let has_extras = facts.header.is_some() || facts.footer.is_some() || !facts.flags.is_empty();
    let extras = (entry.is_antgolf() && has_extras).then(|| {
        "header, footer and flags are ignored: an Antgolf entry is a whole program".to_owned()
    });
    claim.into_iter().chain(extras)
}
