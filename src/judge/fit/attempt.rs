//! One guess at how an entry is called, and how it fares.

use std::collections::HashSet;
use std::rc::Rc;
use std::time::Duration;

use super::near_miss::{NearMiss, Quality};
use super::readings::readings;
use crate::challenge::Facts;
use crate::challenge::calling::AnswerSource;
use crate::judge::calling::{AnswerReader, harness_output};
use crate::judge::check::Check;
use crate::judge::limits::StopReason;
use crate::judge::output_text::number_or_list;
use crate::judge::printed::{Ending, JudgeError, Printed};
use crate::judge::runner::{Job, Runner, read};
use crate::judge::sequence;
use crate::judge::table_judge::Judge;
use crate::judge::tally::FailedCase;

/// One guess, and what it printed on the cases so far.
pub(super) struct Attempt<'a> {
    pub facts: Facts,
    judge: &'a Judge<'a>,
    runner: Runner<'a>,
    jobs: Vec<Job<'a>>,
    readings: Vec<AnswerReader<'a>>,
    pub results: Vec<Printed>,
}

impl<'a> Attempt<'a> {
    pub fn new(judge: &'a Judge<'a>, facts: Facts, runner: Runner<'a>) -> Self {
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
        let answer = |job: &Job| job.check.answers[0].truth.ok_or(job.check.expected.clone());
        if let Some(other) = jobs.iter().position(|job| answer(job) != answer(&jobs[0])) {
            jobs[1..=other].rotate_right(1);
        }
        let plain = match facts.sequence {
            Some(terms) => sequence::reader(&runner.reader, terms),
            None => runner.reader.clone(),
        };
        let readings = match facts.result.is_some() || !runner.reader.is_plain() {
            true => vec![plain],
            false => readings(&plain, judge, &jobs),
        };
        Self {
            facts,
            judge,
            runner,
            jobs,
            readings,
            results: Vec::new(),
        }
    }

    fn screen_next(&mut self, time: Duration) -> Result<(), JudgeError> {
        let job = self.jobs[self.results.len()];
        let mut result = self.runner.engine.screen(job, time)?;
        // A wrong type can make an entry flood its output, which is slow to read in every way.
        if matches!(result.ending, Ending::Stopped(StopReason::Output)) && job.terms.is_none() {
            result.output.clear();
        }
        self.results.push(result);
        Ok(())
    }

    /// The answer to job `place` in this reading, and any failure. An endless program's job has one
    /// for each term.
    fn marks(&self, reading: &AnswerReader, place: usize) -> Vec<(Printed, Option<FailedCase>)> {
        let job = self.jobs[place];
        let results_by_case = self
            .judge
            .results_by_case(job, read(reading, self.results[place].clone(), job));
        let mark = |(check, printed): (&Check, Printed)| {
            let failure = check.failure(&printed, &self.judge.limits);
            (printed, failure)
        };
        results_by_case.into_iter().map(mark).collect()
    }

    fn is_right(&self, reading: &AnswerReader, place: usize) -> bool {
        let marks = self.marks(reading, place);
        marks.iter().all(|(_, failure)| failure.is_none())
    }

    /// Runs cases until one fails. If none does, gives the way of calling and reading that passes.
    pub fn run_while_right(
        &mut self,
        first_case_time: Duration,
    ) -> Result<Option<Facts>, JudgeError> {
        let whole = self.judge.limits.time;
        self.while_right(|attempt, place| {
            attempt.screen_next(if place == 0 { first_case_time } else { whole })
        })
    }

    /// Continues from the case that failed, with a process for each case as in `verify`.
    pub fn run_alone(&mut self) -> Result<Option<Facts>, JudgeError> {
        let failed = self.results.len() - 1;
        if failed > 0 && self.results[failed].is_time_out() {
            return Ok(None);
        }
        self.results.truncate(failed);
        self.while_right(|attempt, place| {
            if place >= failed {
                let result = attempt.runner.engine.run_one(attempt.jobs[place])?;
                attempt.results.push(result);
            }
            Ok(())
        })
    }

    fn while_right(
        &mut self,
        run: impl Fn(&mut Self, usize) -> Result<(), JudgeError>,
    ) -> Result<Option<Facts>, JudgeError> {
        let mut open = self.readings.clone();
        for place in 0..self.jobs.len() {
            run(self, place)?;
            open.retain(|reading| self.is_right(reading, place));
            let may_be_a_value = place == 0 && self.may_have_two_values();
            if place == 1 && self.may_have_two_values() {
                open.extend(self.with_two_values());
            }
            if open.is_empty() && !may_be_a_value {
                return Ok(None);
            }
        }
        let mut ways = open.iter().map(|reading| self.read_as(reading));
        Ok(ways.find(|way| self.judge.plain_way_if_refused(way).is_none()))
    }

    /// Whether the entry may use two values of its own for yes and no. That needs over two cases,
    /// since any two answers would pass two.
    fn may_have_two_values(&self) -> bool {
        let is_clean = matches!(self.results[0].ending, Ending::Clean);
        self.judge.rules.expects_truth && self.jobs.len() > 2 && self.readings.len() > 1 && is_clean
    }

    /// The readings of what was returned or printed.
    fn direct_readings(&self) -> impl Iterator<Item = &AnswerReader<'a>> {
        let is_direct =
            |it: &&AnswerReader| matches!(it.source, None | Some(AnswerSource::Printed));
        self.readings.iter().filter(is_direct)
    }

    /// Readings that take the first two answers for yes and no.
    fn with_two_values(&self) -> Vec<AnswerReader<'a>> {
        const LONGEST: usize = 40;
        let plain = self
            .direct_readings()
            .filter(|it| it.is_plain() && !it.is_strict);
        let with_values = |reading: &AnswerReader<'a>| {
            let said = |truth: bool| {
                let place =
                    (0..2).find(|&place| self.jobs[place].check.answers[0].truth == Some(truth))?;
                let printed = read(reading, self.results[place].clone(), self.jobs[place]);
                let is_fit =
                    matches!(printed.ending, Ending::Clean) && printed.output.len() <= LONGEST;
                is_fit.then(|| printed.output.trim().to_owned())
            };
            let values = [said(true)?, said(false)?];
            (values[0] != values[1]).then(|| AnswerReader {
                truth: Some(Rc::new(values)),
                ..reading.clone()
            })
        };
        plain.filter_map(with_values).collect()
    }

    /// The first case's output, without any arguments that a harness added, and its error.
    pub fn first_result(&self) -> (String, Option<String>) {
        let Printed { output, ending, .. } = &self.results[0];
        let shown = output
            .match_indices(harness_output::MARK)
            .nth(1)
            .map_or(output.as_str(), |(at, _)| &output[..at]);
        let error = match ending {
            Ending::Error(why) | Ending::Refused(_, why) => Some(why.clone()),
            Ending::Clean | Ending::Stopped(_) => None,
        };
        (shown.to_owned(), error)
    }

    /// The first reading in which the first case's answer has the right shape.
    fn sound_reading(&self) -> Option<&AnswerReader<'a>> {
        let (job, printed) = (self.jobs[0], &self.results[0]);
        self.direct_readings()
            .find(|reading| is_sound(&read(reading, printed.clone(), job), job))
    }

    pub fn looks_sound(&self) -> bool {
        self.sound_reading().is_some()
    }

    /// Runs up to this many cases, and gives the reading that passes most.
    pub fn assess(&mut self, cases: usize, ignores_forms: bool) -> Result<NearMiss, JudgeError> {
        // A way that passes none of these is not worth the rest.
        let first = if self.looks_sound() { 8 } else { 4 };
        while self.results.len() < self.jobs.len().min(cases)
            && !self.results.iter().any(Printed::is_time_out)
        {
            if self.results.len() == first && self.best(ignores_forms).passed == 0 {
                break;
            }
            self.screen_next(self.judge.limits.time)?;
        }
        Ok(self.best(ignores_forms))
    }

    fn best(&self, ignores_forms: bool) -> NearMiss {
        let usual = self
            .readings
            .iter()
            .filter(|it| it.source != Some(AnswerSource::ExitStatus) && !it.is_inverted);
        let allowed =
            usual.filter(|it| self.judge.plain_way_if_refused(&self.read_as(it)).is_none());
        let misses = allowed.map(|reading| self.miss(reading, ignores_forms));
        // `max_by_key` takes the last of equals, so reversing makes the likeliest reading win a
        // tie.
        let best = misses
            .rev()
            .filter(|miss| miss.quality == Quality::MoreThanLuck)
            .max_by_key(|miss| miss.passed);
        best.unwrap_or_else(|| {
            let sound = self.sound_reading();
            let miss = self.miss(sound.unwrap_or(&self.readings[0]), ignores_forms);
            let quality = match sound.is_some() || miss.passed > 0 || miss.is_slow() {
                true => Quality::Luck,
                false => Quality::Noise,
            };
            NearMiss { quality, ..miss }
        })
    }

    fn miss(&self, reading: &AnswerReader, ignores_forms: bool) -> NearMiss {
        let mut miss = NearMiss {
            way: Some(self.read_as(reading)),
            quality: Quality::Luck,
            ..NearMiss::default()
        };
        let (mut sound, mut answers) = (0, HashSet::new());
        for (place, job) in self.jobs.iter().enumerate().take(self.results.len()) {
            for (printed, failure) in self.marks(reading, place) {
                let is_term = job.terms.is_some() && !printed.output.is_empty();
                miss.tried += 1;
                miss.passed += usize::from(failure.is_none());
                let is_like_an_answer =
                    is_term || printed.is_time_out() || is_sound(&printed, *job);
                sound += usize::from(failure.is_none() || is_like_an_answer);
                let truth = printed.truth.map(|truth| truth.to_string());
                answers.insert(truth.unwrap_or(printed.output));
                miss.failures.extend(failure);
            }
        }
        let is_silent = self.results.iter().all(|it| it.output.trim().is_empty());
        let is_clean = |printed: &Printed| matches!(printed.ending, Ending::Clean);
        let is_constant = ignores_forms
            && !is_silent
            && reading.source.is_none()
            && answers.len() == 1
            && self.results.iter().all(is_clean);
        let beats_a_coin = !self.judge.rules.expects_truth || miss.passed * 2 > miss.tried;
        // An argument that is left as it was can match the answer by luck.
        let least = usize::from(reading.source == Some(AnswerSource::Changed)) * miss.tried / 2;
        let is_varied = sound * 2 > miss.tried && answers.len() > 1 && beats_a_coin;
        if miss.passed > least && (is_constant || is_varied) {
            miss.quality = Quality::MoreThanLuck;
        }
        miss
    }

    fn read_as(&self, reading: &AnswerReader) -> Facts {
        let is_implied = reading.output == self.readings[0].output;
        Facts {
            result: reading.source,
            output: if is_implied {
                self.facts.output
            } else {
                reading.output
            },
            inverted: reading.is_inverted,
            truth: reading.truth.as_deref().cloned(),
            ..self.facts.clone()
        }
    }
}

/// Whether the run ended well, with output of the expected answer's kind.
fn is_sound(printed: &Printed, job: Job) -> bool {
    let (like, output) = (job.check.example(), printed.output.trim());
    let has_shape = match number_or_list(output) {
        _ if job.check.wants_truth() => true,
        _ if like.as_str().is_some() => {
            let is_stray_list = output.starts_with('[') && !like.to_string().starts_with('[');
            !output.is_empty() && output != "null" && !is_stray_list
        }
        Some(value) => {
            value.is_number() == like.is_number() && value.is_truthy() | like.is_number()
        }
        None => false,
    };
    has_shape && matches!(printed.ending, Ending::Clean)
}
