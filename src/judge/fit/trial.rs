//! One guess at how an entry is called, and how it fares.

use std::collections::HashSet;

use super::readings;
use crate::challenge::Facts;
use crate::challenge::calling::Source;
use crate::judge::calling::Reader;
use crate::judge::check::Check;
use crate::judge::judging::Judge;
use crate::judge::reading::number_or_list;
use crate::judge::runner::{Job, Runner, read};
use crate::judge::sequence;
use crate::judge::verdict::{Ending, Printed, Unfit};
use crate::table::excerpt;

/// One guess, and what it printed on the cases so far.
pub(super) struct Trial<'a> {
    pub facts: Facts,
    runner: Runner<'a>,
    jobs: Vec<Job<'a>>,
    pub readings: Vec<Reader<'a>>,
    pub results: Vec<Printed>,
}

impl<'a> Trial<'a> {
    pub fn new(judge: &'a Judge, facts: Facts, runner: Runner<'a>) -> Self {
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
        let mark = |(check, printed): (&Check, Printed)| {
            let is_right = check.failure(&printed, &judge.limits).is_none();
            (printed, is_right)
        };
        outcomes.into_iter().map(mark).collect()
    }

    /// The first reading in which every case passes, if any.
    pub fn run_while_right(&mut self, judge: &Judge) -> Result<Option<Reader<'a>>, Unfit> {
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

    pub fn run_up_to(&mut self, cases: usize) -> Result<(), Unfit> {
        let is_slow = |trial: &Self| trial.results.iter().filter(|it| it.is_time_out()).count() > 1;
        while self.results.len() < self.jobs.len().min(cases) && !is_slow(self) {
            self.run_next()?;
        }
        Ok(())
    }

    /// Whether, in some reading, the first case's answer has the right shape.
    pub fn looks_sound(&self) -> bool {
        let (job, printed) = (self.jobs[0], &self.results[0]);
        let mut readings = self
            .readings
            .iter()
            .filter(|it| matches!(it.source, None | Some(Source::Printed)));
        readings.any(|reading| is_sound(&read(reading, printed.clone(), job), job))
    }

    /// How many cases pass, and of how many, unless that could well be luck. An entry that is
    /// called wrongly mostly fails to answer, or gives one answer to everything.
    pub fn evidence(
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
        let is_clean = |printed: &Printed| matches!(printed.ending, Ending::Clean);
        let is_constant = ignores_forms
            && !is_silent
            && reading.source.is_none()
            && answers.len() == 1
            && self.results.iter().all(is_clean);
        let beats_a_coin = !judge.rules.expects_truth || passed * 2 > tried;
        let is_more_than_luck =
            is_constant || sound * 2 > tried && answers.len() > 1 && beats_a_coin;
        (passed > 0 && is_more_than_luck).then_some((passed, tried))
    }

    pub fn complaint(&self, judge: &Judge) -> Option<String> {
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

    pub fn read_as(&self, reading: Reader) -> Facts {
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
