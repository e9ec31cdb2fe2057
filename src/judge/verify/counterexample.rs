//! Runs an entry on the random cases, and reports the smallest failure that can be found.

use super::reference::Reference;
use super::shrink;
use crate::judge::check::Check;
use crate::judge::printed::{Ending, JudgeError};
use crate::judge::runner::{Job, Runner};
use crate::judge::subprocess::Host;
use crate::judge::table_judge::Judge;
use crate::judge::tally::FailedCase;
use crate::judge::verdict::Verdict;

impl Judge<'_> {
    pub(super) fn try_random(
        &self,
        runner: &Runner,
        host: &Host,
        verdict: &mut Verdict,
    ) -> Result<(), JudgeError> {
        let results = runner.answers(self.random.iter().map(Job::of).collect());
        if self.challenge.generator.is_none() {
            let varied = self.tally(self.random.iter(), results, false)?;
            (verdict.random_passed, verdict.doubts) = (varied.passed, varied.failures);
            return Ok(());
        }
        let mut first_failure = None;
        for (check, printed) in self.random.iter().zip(results) {
            let printed = printed?;
            if let Some(failure) = check.failure(&printed, &self.limits) {
                first_failure = Some((check, printed.ending, failure));
                break;
            }
            verdict.random_passed += 1;
        }
        if let Some((check, ending, failure)) = first_failure {
            let shrunk_from = Some(failure.input.clone());
            let smaller = self.smaller_failure(check, &ending, runner, host);
            let failure = smaller.map_or(failure, |smaller| FailedCase {
                shrunk_from,
                ..smaller
            });
            verdict.tally.failures.push(failure);
        }
        Ok(())
    }

    /// A smaller input that the reference answers, and on which the entry fails in the same way.
    fn smaller_failure(
        &self,
        failed: &Check,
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
        shrink::shrink(&failed.inputs, known, &self.limits, |inputs| {
            let failure = || {
                let answer = reference
                    .answer(Job::of(&self.question(inputs.to_vec())))
                    .ok();
                let answer = answer.filter(|answer| matches!(answer.ending, Ending::Clean))?;
                let check = self.rules.check(inputs.to_vec(), &answer.into_answer());
                let printed = runner.answer(Job::of(&check)).ok()?;
                let is_alike =
                    std::mem::discriminant(&printed.ending) == std::mem::discriminant(ending);
                check.failure(&printed, &self.limits).filter(|_| is_alike)
            };
            failure().map(|failure| smallest = Some(failure)).is_some()
        });
        smallest
    }
}
