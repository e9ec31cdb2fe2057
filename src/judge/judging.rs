//! Judging one program on a challenge.

use std::rc::Rc;

use super::check::{Check, RandomCase, Rules};
use super::limits::{CaseLimits, Limit};
use super::local::run_program;
use super::verdict::{Ending, Printed, Tally};
use crate::challenge::{Challenge, Error};
use crate::program::Program;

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

    pub(super) fn tally(&self, results: impl Iterator<Item = Printed>) -> Tally {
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
}
