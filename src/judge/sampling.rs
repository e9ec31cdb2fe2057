//! Random output: every run must give an allowed answer, and every allowed answer must turn up.

use std::time::Duration;

use itertools::Itertools;

use super::check::Check;
use super::limits::CaseLimits;
use super::printed::{Ending, JudgeError, Printed};
use super::runner::{Job, Runner};
use super::tally::FailureCause;

/// Runs one case many times, and gives the single result that decides it.
pub(super) fn sum_up(
    check: &Check,
    runner: &Runner,
    limits: &CaseLimits,
) -> Result<Printed, JudgeError> {
    let count = check.answers.len() as f64;
    // An entry with one extra answer, as likely as the others, gets through this many runs once in
    // 1,000 times.
    let least = ((count + 1.0) * 1e3_f64.ln()).ceil() as u64;
    // An answer with a quarter of its fair share is missing from this many runs once in a million
    // times.
    let most = (4.0 * count * (count * 1e6).ln()).ceil() as u64;

    let mut sample = Sample {
        is_seen: vec![false; check.answers.len()],
        runs: 0,
        changes: 0,
        last: None,
    };
    let started = web_time::Instant::now();
    while sample.runs < most && !sample.is_whole() {
        if let Some(failure) = sample.draw(least, check, runner, limits)? {
            return Ok(failure);
        }
    }
    // Seeding with the time is allowed, and then only a new second gives a new answer.
    let seconds = started.elapsed().as_secs();
    if runner.reader.language.is_some() && sample.changes <= seconds + 1 {
        for waited in 0..least.min(MOST_SECONDS) {
            if sample.is_whole()
                || limits.is_interrupted()
                || sample.changes == 0 && waited == CONSTANT_AFTER_SECONDS
            {
                break;
            }
            std::thread::sleep(Duration::from_secs(1));
            if let Some(failure) = sample.draw(1, check, runner, limits)? {
                return Ok(failure);
            }
        }
    }
    let missing = check
        .answers
        .iter()
        .zip(&sample.is_seen)
        .filter(|(_, is_seen)| !**is_seen);
    let missing = missing
        .map(|(answer, _)| crate::error::excerpt(&answer.text))
        .collect_vec();
    let mut last = sample.last.expect("every case is run at least once");
    if !missing.is_empty() {
        let more = if missing.len() > LISTED { ", …" } else { "" };
        let listed = missing.iter().take(LISTED).join(", ");
        last.ending = Ending::Refused(
            FailureCause::Wrong,
            format!("in {} runs it never gave {listed}{more}", sample.runs),
        );
    }
    Ok(last)
}

/// Seconds after which an answer that has never changed is taken to be constant.
const CONSTANT_AFTER_SECONDS: u64 = 6;
const MOST_SECONDS: u64 = 120;
const LISTED: usize = 8;

struct Sample {
    is_seen: Vec<bool>,
    runs: u64,
    /// How often a run differed from the one before it.
    changes: u64,
    last: Option<Printed>,
}

impl Sample {
    fn is_whole(&self) -> bool {
        !self.is_seen.contains(&false)
    }

    /// Does `runs` more runs, and gives the first that fails.
    fn draw(
        &mut self,
        runs: u64,
        check: &Check,
        runner: &Runner,
        limits: &CaseLimits,
    ) -> Result<Option<Printed>, JudgeError> {
        let jobs = (self.runs..self.runs + runs).map(|seed| Job {
            seed,
            ..Job::of(check)
        });
        for printed in runner.answers(jobs.collect()) {
            let printed = printed?;
            if check.failure(&printed, limits).is_some() {
                return Ok(Some(printed));
            }
            if !self.is_whole() {
                let given = self.is_seen.iter_mut().zip(check.answers_given(&printed));
                given.for_each(|(is_seen, is_given)| *is_seen |= is_given);
            }
            self.runs += 1;
            self.changes += u64::from(
                self.last
                    .as_ref()
                    .is_some_and(|last| last.output != printed.output),
            );
            self.last = Some(printed);
        }
        Ok(None)
    }
}
