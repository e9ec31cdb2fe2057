//! Finding how an entry is called, by trying.
//!
//! Each guess is run until its first failure. If none passes every case, the most promising are run
//! on more, to tell a wrong answer from one that was never called as it expects.

mod calls;
mod guesser;
mod guesses;
mod inputs;
mod readings;
mod shape;
mod trial;
mod types;

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use itertools::Itertools;

use self::guesser::Guesser;
use self::trial::Trial;
use super::calling::tokens;
use super::judging::Judge;
use super::outside::{Builds, Host};
use super::verdict::{Found, Printed, Unfit};
use crate::challenge::calling::{Source, UNKNOWN_CALL};
use crate::challenge::{Entry, Facts};

const MOST_GUESSES: usize = 120;
const MOST_TIME_OUTS: usize = 4;
/// For one entry, unless the time limit is long. Only slow compilers reach it.
const PATIENCE: Duration = Duration::from_secs(40);
/// Right answers in a row.
const SURE_AFTER: usize = 3;
/// How many guesses get a second look, and on how many cases.
const FINALISTS: (usize, usize) = (4, 24);

pub struct Fit {
    /// What the entry's `.toml` should say.
    pub facts: Facts,
    pub found: Found,
}

impl Judge<'_> {
    /// Never gives up a way that the entry's `.toml` has for a worse one.
    pub fn fit(&self, entry: &Entry, host: &Host) -> Fit {
        let first = self.fit_as(entry, host);
        // `Python`, with no version, was Python 2 for the site's first years.
        let declared = entry.facts.language.as_deref().unwrap_or("0");
        let older = host
            .languages
            .of(entry)
            .and_then(|language| language.unversioned.clone());
        if first.found == Found::Right || older.is_none() || declared.contains(char::is_numeric) {
            return first;
        }
        let mut older_entry = entry.clone();
        older_entry.facts.language = older;
        let second = self.fit_as(&older_entry, host);
        match (&first.found, &second.found) {
            (_, Found::Right) | (Found::Nothing(_), Found::Partly(..)) => second,
            _ => first,
        }
    }

    fn fit_as(&self, entry: &Entry, host: &Host) -> Fit {
        let (own, base) = (&entry.facts, entry.facts.uncalled());
        let is_said = *own != base && own.call.as_deref() != Some(UNKNOWN_CALL);
        let found = match self.search(entry, is_said, host) {
            Ok((facts, Found::Right)) => {
                return Fit {
                    facts,
                    found: Found::Right,
                };
            }
            Ok((facts, found @ Found::Partly(..))) if !is_said => return Fit { facts, found },
            Ok((_, found)) => found,
            Err(Unfit::NotRun(why) | Unfit::Broken(why)) => Found::NotRun(why),
        };
        let facts = match found {
            Found::Nothing(_) if !is_said => Facts {
                call: Some(UNKNOWN_CALL.into()),
                ..base
            },
            _ => own.clone(),
        };
        Fit { facts, found }
    }

    fn search(&self, entry: &Entry, is_said: bool, host: &Host) -> Result<(Facts, Found), Unfit> {
        let language = host.language_of(entry)?;
        if let Some(why) = language.and_then(|language| host.fault(language, &self.limits)) {
            return Err(Unfit::NotRun(why));
        }
        let code = String::from_utf8_lossy(&entry.code);
        let code = &code[..code.floor_char_boundary(1 << 14)];
        let guesses = Guesser {
            judge: self,
            language,
            code,
        }
        .guesses(&entry.facts.uncalled());
        let guesses = is_said
            .then(|| entry.facts.clone())
            .into_iter()
            .chain(guesses);

        let deadline = Instant::now() + PATIENCE.max(self.limits.time * 8);
        let (mut builds, mut trials, mut complaint) = (Builds::new(), Vec::new(), None);
        let mut time_outs = 0;
        for facts in guesses.take(MOST_GUESSES) {
            if time_outs == MOST_TIME_OUTS
                || Instant::now() > deadline
                || self.limits.is_interrupted()
            {
                break;
            }
            // After a few right answers, only the types and forms can still be at fault.
            let is_settled =
                |trial: &&Trial| trial.results.len() > SURE_AFTER && !self.rules.expects_truth;
            if trials
                .iter()
                .find(is_settled)
                .is_some_and(|trial| outline(&trial.facts) != outline(&facts))
            {
                continue;
            }
            let mut trial = match host.runner_from(&mut builds, entry, &facts, &self.limits) {
                Ok(runner) => Trial::new(self, facts, runner),
                Err(unfit) if language.is_none() => return Err(unfit),
                Err(Unfit::NotRun(why) | Unfit::Broken(why)) => {
                    complaint.get_or_insert(why);
                    continue;
                }
            };
            match trial.run_while_right(self) {
                Ok(Some(reading)) => return Ok((trial.read_as(reading), Found::Right)),
                // This one way may be too much for the system, as a huge argument is.
                Err(Unfit::NotRun(_)) if !trials.is_empty() => continue,
                other => other?,
            };
            let is_time_out = trial.results.last().is_some_and(Printed::is_time_out);
            // After a few right answers, the way is right and the entry is slow.
            time_outs = if is_time_out && trial.results.len() > SURE_AFTER {
                MOST_TIME_OUTS
            } else {
                time_outs + usize::from(is_time_out)
            };
            trials.push(trial);
        }
        let nothing = |why: String| (entry.facts.clone(), Found::Nothing(why));
        match self.second_look(trials)? {
            Ok(found) => Ok(found),
            Err(seen) => Ok(nothing(seen.or(complaint).unwrap_or_default())),
        }
    }

    /// The way that passes most, if that is more than luck; else what the likeliest way did.
    fn second_look(
        &self,
        mut trials: Vec<Trial>,
    ) -> Result<Result<(Facts, Found), Option<String>>, Unfit> {
        let said = trials.iter().flat_map(|trial| trial.results.first());
        let said = said.filter_map(|printed| {
            printed
                .output
                .rsplit_once(tokens::MARK)
                .map(|it| it.0)
                .or(Some(&printed.output))
        });
        let ignores_forms = said.filter(|output| !output.trim().is_empty()).all_equal();
        trials.sort_by_cached_key(|trial| Reverse((trial.results.len(), trial.looks_sound())));
        let mut best: Option<(usize, usize, Facts)> = None;
        let finalists = trials.iter_mut().unique_by(|trial| {
            (
                trial.facts.sequence.map(|it| it as u8),
                trial.results.first().map(|it| it.output.clone()),
            )
        });
        for trial in finalists.take(FINALISTS.0) {
            trial.run_up_to(FINALISTS.1)?;
            for reading in trial
                .readings
                .iter()
                .filter(|it| !it.is_inverted && it.source != Some(Source::ExitStatus))
            {
                if let Some((passed, tried)) = trial.evidence(self, reading, ignores_forms)
                    && best.as_ref().is_none_or(|best| passed > best.0)
                {
                    best = Some((passed, tried, trial.read_as(*reading)));
                }
            }
        }
        let seen = || trials.first().and_then(|trial| trial.complaint(self));
        Ok(best
            .map(|(passed, tried, facts)| (facts, Found::Partly(passed, tried)))
            .ok_or_else(seen))
    }
}

/// The choices that cannot be wrong without most cases failing.
fn outline(facts: &Facts) -> impl PartialEq {
    (
        &facts.function,
        facts.input,
        &facts.arguments,
        facts.gather,
        facts.spare,
        facts.sequence,
    )
}
