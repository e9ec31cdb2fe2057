//! Judging one program or entry on a challenge.

use std::rc::Rc;

use super::check::{Check, Rules};
use super::limits::{CaseLimits, Limit};
use super::outside::Host;
use super::random::{RandomCase, Reference};
use super::runner::{Runner, run_program};
use super::shrink;
use super::verdict::{Ending, FailedCase, Printed, Status, Tally, Unfit, Verdict};
use crate::challenge::{Challenge, Entry, Error};
use crate::program::Program;
use crate::value::Value;

/// An entry is given up after this many time-outs in a row, or one more in all. It has failed
/// either way, and an endless loop would otherwise cost the time limit on every case.
const TIME_OUTS_IN_A_ROW: usize = 2;

pub struct Judge<'a> {
    pub challenge: &'a Challenge,
    pub limits: CaseLimits,
    /// The table's cases.
    pub checks: Vec<Check>,
    pub random: Vec<Check>,
    pub(super) rules: Rc<Rules>,
}

impl<'a> Judge<'a> {
    /// Fails if the challenge's checker cannot be read. `limits` starts as [`CaseLimits::of`].
    pub fn new(challenge: &'a Challenge, limits: CaseLimits) -> Result<Self, Error> {
        let (rules, checks) = Rules::prepare(challenge, &limits)?;
        Ok(Self {
            challenge,
            limits,
            checks,
            random: Vec::new(),
            rules,
        })
    }

    /// Adds cases that whatever passes the table must pass too.
    pub fn with_random(mut self, cases: &[RandomCase]) -> Self {
        let check = |case: &RandomCase| self.rules.check(case.inputs(), &case.output);
        self.random.extend(cases.iter().map(check));
        self
    }

    /// Whether the program passes every case, random ones too. Stops at the first that fails.
    pub fn passes(&self, program: &Program) -> bool {
        let limits = self.limits.for_machine(0);
        self.checks.iter().chain(&self.random).all(|check| {
            let printed = run_program(program, &check.inputs, &limits);
            check.failure(&printed, &self.limits).is_none()
        })
    }

    /// How the program does on the table.
    pub fn program(&self, program: &Program) -> Tally {
        let limits = self.limits.for_machine(0);
        self.tally(
            self.checks
                .iter()
                .map(|check| run_program(program, &check.inputs, &limits)),
        )
    }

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

    fn tally(&self, results: impl Iterator<Item = Printed>) -> Tally {
        let mut tally = Tally {
            untried: self.checks.len(),
            ..Tally::default()
        };
        let (mut time_outs, mut in_a_row) = (0, 0);
        let (mut late_errors, mut first_late_error) = (0, None);
        for (check, printed) in self.checks.iter().zip(results) {
            if self.limits.is_interrupted() {
                break;
            }
            tally.untried -= 1;
            let is_time_out = matches!(printed.ending, Ending::Stopped(Limit::Time));
            match (check.failure(&printed, &self.limits), printed.ending) {
                (Some(failure), _) => tally.failures.push(failure),
                (None, Ending::Error(error)) => {
                    tally.passed += 1;
                    late_errors += 1;
                    first_late_error.get_or_insert(error);
                }
                (None, _) => tally.passed += 1,
            }
            time_outs += usize::from(is_time_out);
            in_a_row = if is_time_out { in_a_row + 1 } else { 0 };
            if tally.untried > 0
                && (in_a_row == TIME_OUTS_IN_A_ROW || time_outs > TIME_OUTS_IN_A_ROW)
            {
                let left = tally.untried;
                tally.notes.push(format!(
                    "given up after {time_outs} time-outs, with {left} of the cases untried"
                ));
                break;
            }
        }
        tally.notes.extend(first_late_error.map(|error| {
            format!(
                "ends in an error after the right output, on {late_errors} of the cases: {error}"
            )
        }));
        tally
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
