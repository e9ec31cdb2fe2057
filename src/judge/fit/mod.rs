//! Finding how an entry is called, by trying.
//!
//! Each guess is run until its first failure. If none passes every case, the most promising are run
//! on more, to tell a wrong answer from one that was never called as it expects.

mod guesses;
mod readings;
mod shape;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::{Duration, Instant};

use itertools::Itertools;

use self::guesses::Guesser;
use super::calling::Reader;
use super::judging::Judge;
use super::outside::{Builds, Host};
use super::reading::number_or_list;
use super::runner::{Job, Runner, read};
use super::sequence;
use super::verdict::{Ending, Found, Printed, Unfit};
use crate::challenge::calling::{Source, UNKNOWN_CALL};
use crate::challenge::{Entry, Facts};
use crate::table::excerpt;

const MOST_GUESSES: usize = 120;
const MOST_TIME_OUTS: usize = 4;
/// For one entry, unless the time limit is long. Only slow compilers reach it.
const PATIENCE: Duration = Duration::from_secs(40);
/// How many guesses get a second look, and on how many cases.
const FINALISTS: (usize, usize) = (4, 24);

pub struct Fit {
    /// What the entry's `.toml` should say.
    pub facts: Facts,
    pub found: Found,
}

/// One guess, and what it printed on the cases so far.
struct Trial<'a> {
    facts: Facts,
    runner: Runner<'a>,
    jobs: Vec<Job<'a>>,
    readings: Vec<Reader<'a>>,
    results: Vec<Printed>,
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
            time_outs = if is_time_out && trial.results.len() > 3 {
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
                .rsplit_once(super::calling::tokens::MARK)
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
            trial.run_more()?;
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

impl<'a> Trial<'a> {
    fn new(judge: &'a Judge, facts: Facts, runner: Runner<'a>) -> Self {
        let mut jobs = judge.jobs(facts.sequence);
        // A small case is quick, and one with a long answer is hard to pass by luck.
        jobs.sort_by_key(|job| job.check.input.len());
        let is_telling =
            |job: &Job| job.check.example().is_truthy() && job.check.expected.len() > 3;
        let early = jobs.len().div_ceil(2);
        let telling = jobs[..early]
            .iter()
            .position(is_telling)
            .unwrap_or(early - 1);
        jobs[..=telling].rotate_right(1);
        if let Some(other) = jobs
            .iter()
            .position(|job| job.check.expected != jobs[0].check.expected)
        {
            jobs[1..=other].rotate_right(1);
        }
        let plain = facts.sequence.map_or(runner.reader, |terms| {
            sequence::reader(runner.reader, terms)
        });
        let is_said = facts.result.is_some() || facts.output.is_some() || facts.inverted;
        let readings = if is_said {
            vec![plain]
        } else {
            readings::readings(plain, judge, &jobs)
        };
        Self {
            facts,
            runner,
            jobs,
            readings,
            results: Vec::new(),
        }
    }

    fn run_next(&mut self) -> Result<(), Unfit> {
        let job = self.jobs[self.results.len()];
        let result = self.runner.engine.run_each(vec![job]).next();
        self.results.extend(result.transpose()?);
        Ok(())
    }

    /// Each case's answer in this reading, and whether it is right.
    fn marks(&self, judge: &Judge, reading: &Reader, place: usize) -> Vec<(Printed, bool)> {
        let job = self.jobs[place];
        let outcomes = judge.outcomes(job, read(reading, self.results[place].clone(), job));
        let mark = |(check, printed): (&super::Check, Printed)| {
            let is_right = check.failure(&printed, &judge.limits).is_none();
            (printed, is_right)
        };
        outcomes.into_iter().map(mark).collect()
    }

    /// The first reading in which every case passes, if any.
    fn run_while_right(&mut self, judge: &Judge) -> Result<Option<Reader<'a>>, Unfit> {
        let mut open = self.readings.clone();
        for place in 0..self.jobs.len() {
            self.run_next()?;
            open.retain(|reading| self.marks(judge, reading, place).iter().all(|mark| mark.1));
            if open.is_empty() {
                break;
            }
        }
        Ok(open.first().copied())
    }

    fn run_more(&mut self) -> Result<(), Unfit> {
        let is_slow = |trial: &Self| trial.results.iter().filter(|it| it.is_time_out()).count() > 1;
        while self.results.len() < self.jobs.len().min(FINALISTS.1) && !is_slow(self) {
            self.run_next()?;
        }
        Ok(())
    }

    /// Whether, in some reading, the first case's answer has the right shape.
    fn looks_sound(&self) -> bool {
        let (job, printed) = (self.jobs[0], &self.results[0]);
        let mut readings = self
            .readings
            .iter()
            .filter(|it| matches!(it.source, None | Some(Source::Printed)));
        readings.any(|reading| is_sound(&read(reading, printed.clone(), job), job))
    }

    /// How many cases pass, and of how many, unless that could well be luck. An entry that is
    /// called wrongly mostly fails to answer, or gives one answer to everything.
    fn evidence(
        &self,
        judge: &Judge,
        reading: &Reader,
        ignores_forms: bool,
    ) -> Option<(usize, usize)> {
        let places = 0..self.results.len();
        let marks = places.flat_map(|place| {
            self.marks(judge, reading, place)
                .into_iter()
                .map(move |mark| (place, mark))
        });
        let (mut tried, mut passed, mut sound, mut answers) = (0, 0, 0, HashSet::new());
        for (place, (printed, is_right)) in marks {
            let job = self.jobs[place];
            let is_term = job.terms.is_some() && !printed.output.is_empty();
            tried += 1;
            passed += usize::from(is_right);
            sound += usize::from(
                is_right || is_term || printed.is_time_out() || is_sound(&printed, job),
            );
            answers.insert(
                printed
                    .truth
                    .map_or(printed.output, |truth| truth.to_string()),
            );
        }
        let is_silent = self
            .results
            .iter()
            .all(|printed| printed.output.trim().is_empty());
        let is_constant =
            ignores_forms && !is_silent && reading.source.is_none() && answers.len() == 1;
        let beats_a_coin = !judge.rules.expects_truth || passed * 2 > tried;
        let is_more_than_luck =
            sound * 2 > tried && (is_constant || answers.len() > 1 && beats_a_coin);
        (passed > 0 && is_more_than_luck).then_some((passed, tried))
    }

    fn complaint(&self, judge: &Judge) -> Option<String> {
        let reading = self.readings.first()?;
        (0..self.results.len()).find_map(|place| {
            let job = self.jobs[place];
            let outcomes = judge.outcomes(job, read(reading, self.results[place].clone(), job));
            let failure = outcomes
                .iter()
                .find_map(|(check, printed)| check.failure(printed, &judge.limits))?;
            Some(
                match (failure.actual.is_empty(), failure.input.is_empty()) {
                    (true, _) => failure.reason,
                    (_, true) => format!("gives `{}`", excerpt(&failure.actual)),
                    _ => format!(
                        "gives `{}` for `{}`",
                        excerpt(&failure.actual),
                        excerpt(&failure.input)
                    ),
                },
            )
        })
    }

    fn read_as(&self, reading: Reader) -> Facts {
        let is_implied = reading.output == self.readings[0].output;
        Facts {
            result: reading.source,
            output: if is_implied {
                self.facts.output
            } else {
                reading.output
            },
            inverted: reading.is_inverted,
            ..self.facts.clone()
        }
    }
}

/// Whether it ended well, with something of the answer's kind.
fn is_sound(printed: &Printed, job: Job) -> bool {
    let (like, output) = (job.check.example(), printed.output.trim());
    let has_shape = match number_or_list(output) {
        _ if job.check.wants_truth() => true,
        _ if like.as_str().is_some() => !output.is_empty(),
        Some(value) => {
            value.is_number() == like.is_number() && value.is_truthy() | like.is_number()
        }
        None => false,
    };
    has_shape && matches!(printed.ending, Ending::Clean)
}
