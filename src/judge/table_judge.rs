//! [`Judge`], which runs one program on a table of any kind and tallies the results.

use std::cell::OnceCell;
use std::rc::Rc;

use super::calling::{AnswerReader, arguments};
use super::check::{Check, Checker, RandomCase, Rules};
use super::limits::CaseLimits;
use super::local::{load_program, run_program};
use super::printed::{Ending, JudgeError, Printed};
use super::runner::{CaseResults, Engine, Job, Runner, read};
use super::tally::Tally;
use super::{guard, sampling, sequence};
use crate::challenge::calling::Terms;
use crate::challenge::{Case, Challenge, Facts};
use crate::error::Error;
use crate::program::Program;
use crate::table::Kind;

/// An entry is given up after this many time-outs in a row, or one more in all. It has failed
/// either way, and an endless loop would otherwise cost the time limit on every case.
const TIME_OUTS_IN_A_ROW: usize = 2;

/// After this many failures in a shared process, each case gets a process of its own.
const SHARED_MISSES: usize = 3;

pub(super) const REFUSED_WAY: &str =
    "its forms of input and output would do the task themselves, so it is judged without them";

pub struct Judge<'a> {
    pub challenge: &'a Challenge,
    pub limits: CaseLimits,
    /// The table's cases. For a sequence, they ask for the nth term, counting from 1.
    pub checks: Vec<Check>,
    pub random: Vec<Check>,
    pub(super) rules: Rc<Rules>,
    /// A sequence's cases, rewritten on first use for each way of giving it.
    recast: [OnceCell<Vec<Check>>; Terms::ALL.len()],
}

impl<'a> Judge<'a> {
    /// Fails if the challenge has a checker that is not a valid Antgolf program. `limits` usually
    /// comes from [`CaseLimits::of`].
    pub fn new(challenge: &'a Challenge, limits: CaseLimits) -> Result<Self, Error> {
        let program = challenge.checker.as_ref().map(load_program).transpose()?;
        let checker = program.map(|it| Rc::new((it, limits.for_machine(0))) as Rc<dyn Checker>);
        let cases = &challenge.table.cases;
        Ok(Self::checked_by(challenge, cases, limits, checker))
    }

    pub(super) fn checked_by(
        challenge: &'a Challenge,
        cases: &[Case],
        limits: CaseLimits,
        checker: Option<Rc<dyn Checker>>,
    ) -> Self {
        let (rules, checks) = Rules::prepare(challenge, cases, checker);
        Self {
            challenge,
            limits,
            checks,
            random: Vec::new(),
            rules,
            recast: Default::default(),
        }
    }

    /// Adds cases that whatever passes the table must pass too.
    pub fn with_random(mut self, cases: &[RandomCase]) -> Self {
        let check = |case: &RandomCase| self.rules.check(case.inputs(), &case.output);
        self.random.extend(cases.iter().map(check));
        self
    }

    /// For a search: each check gets the inputs, and reads the answer, as `facts` say.
    pub fn called(mut self, facts: &Facts) -> Result<Self, Error> {
        let facts = &self
            .plain_way_if_refused(facts)
            .unwrap_or_else(|| facts.clone());
        let mut reader = AnswerReader::new(facts, None, false);
        match facts
            .sequence
            .filter(|_| self.challenge.table.kind == Kind::Sequence)
        {
            None | Some(Terms::FromOne) => {}
            Some(Terms::Forever) => {
                return Err(Error::new(
                    "search and shorten cannot work on a program that gives terms for ever",
                ));
            }
            Some(terms) => {
                self.checks = sequence::recast(&self.checks, &self.rules, terms);
                reader = sequence::reader(&reader, terms);
            }
        }
        for check in self.checks.iter_mut().chain(&mut self.random) {
            check.call(facts, &reader).map_err(Error::new)?;
        }
        Ok(self)
    }

    /// Whether one run passes each case, random ones too. Stops at the first that fails.
    pub fn passes(&self, program: &Program) -> bool {
        self.checks.iter().chain(&self.random).all(|check| {
            let printed = run_program(program, &check.inputs, &self.limits, 0, None);
            check.failure(&check.read(printed), &self.limits).is_none()
        })
    }

    /// How the program does on the table, called as `facts` say.
    pub fn program(&self, program: &Program, facts: &Facts) -> Tally {
        let plain = self.plain_way_if_refused(facts);
        let facts = plain.as_ref().unwrap_or(facts);
        let mut runner = Runner {
            engine: Box::new(LocalEngine {
                program,
                facts,
                limits: &self.limits,
            }),
            reader: AnswerReader::new(facts, None, false),
        };
        let tally = self.table(&mut runner, facts.sequence);
        let mut tally = tally.expect("a compiled program can be run");
        tally
            .notes
            .extend(plain.is_some().then(|| REFUSED_WAY.into()));
        tally
    }

    /// If this way of calling would do the task itself, gives the plain way to use instead.
    pub(super) fn plain_way_if_refused(&self, facts: &Facts) -> Option<Facts> {
        let is_refused = self.challenge.table.kind == Kind::Cases
            && guard::does_the_task(&self.checks, facts, &self.limits);
        is_refused.then(|| facts.unformed())
    }

    /// Judges the table. If the entry passes only by its language's own rules of truth, `runner` is
    /// left using those rules for later cases.
    pub(super) fn table(
        &self,
        runner: &mut Runner,
        terms: Option<Terms>,
    ) -> Result<Tally, JudgeError> {
        match self.challenge.table.kind {
            Kind::Sequence => return self.sequence(runner, terms),
            Kind::Random => {
                let summed_up = |check| sampling::sum_up(check, runner, &self.limits);
                return self.tally(self.checks.iter(), self.checks.iter().map(summed_up), false);
            }
            Kind::Cases | Kind::Fixed => {}
        }
        let tally = self.cases(runner)?;
        // In a language where 0 is truthy, an entry may still use it for no, but it must mean the
        // same on every case.
        let is_disputed = |actual: &str| {
            (runner.reader.language).is_some_and(|it| {
                it.only_truthy.is_some() || it.truthy.iter().any(|form| form == actual)
            })
        };
        if self.rules.expects_truth && tally.failures.iter().any(|it| is_disputed(&it.actual)) {
            runner.reader.is_strict = true;
            let strict = self.cases(runner)?;
            runner.reader.is_strict = strict.is_pass();
            return Ok(if strict.is_pass() { strict } else { tally });
        }
        Ok(tally)
    }

    fn cases(&self, runner: &Runner) -> Result<Tally, JudgeError> {
        let jobs = self.jobs(None);
        if !runner.engine.has_session() || jobs.len() < 4 {
            return self.tally(self.checks.iter(), runner.answers(jobs), false);
        }
        // A shared process can only confirm a pass. Anything else is run again alone, and so is the
        // last case, which an entry that leans on earlier ones would fail.
        let (last, mut misses) = (jobs.len() - 1, 0);
        let result = |(place, job): (usize, Job)| {
            if place < last && misses < SHARED_MISSES {
                let printed = runner.engine.screen(job, self.limits.time / 2)?;
                let printed = read(&runner.reader, printed, job);
                if job.check.failure(&printed, &self.limits).is_none() {
                    return Ok(printed);
                }
                misses += if printed.is_time_out() {
                    SHARED_MISSES
                } else {
                    1
                };
            }
            runner.answer(job)
        };
        self.tally(
            self.checks.iter(),
            jobs.into_iter().enumerate().map(result),
            false,
        )
    }

    /// Judges a sequence in the way that the entry names. If it names none, the site's rules allow
    /// any, so its best way counts.
    fn sequence(&self, runner: &mut Runner, named: Option<Terms>) -> Result<Tally, JudgeError> {
        let own = runner.reader.clone();
        let mut in_one_way = |terms: Terms, stops_at_failure: bool| {
            runner.reader = sequence::reader(&own, terms);
            let jobs = self.jobs(Some(terms));
            let tally = if terms == Terms::Forever {
                let results_by_case = self
                    .results_by_case(jobs[0], runner.answer(jobs[0])?)
                    .into_iter();
                self.tally(
                    self.checks.iter(),
                    results_by_case.map(|(_, printed)| Ok(printed)),
                    stops_at_failure,
                )
            } else {
                self.tally(
                    jobs.iter().map(|job| job.check),
                    runner.answers(jobs.clone()),
                    stops_at_failure,
                )
            };
            tally.map(|tally| Tally {
                sequence: Some(terms),
                ..tally
            })
        };
        let mut best = (0, named.unwrap_or(Terms::FromOne));
        for terms in Terms::ALL.into_iter().filter(|_| named.is_none()) {
            match in_one_way(terms, true)? {
                tally if tally.is_pass() => return Ok(tally),
                tally if tally.passed > best.0 => best = (tally.passed, terms),
                _ => {}
            }
        }
        in_one_way(best.1, false)
    }

    /// The cases that are run on an entry that gives these terms of a sequence.
    pub(super) fn jobs(&self, terms: Option<Terms>) -> Vec<Job<'_>> {
        let checks = match terms {
            None | Some(Terms::FromOne) => &self.checks,
            Some(terms) => self.recast[terms as usize]
                .get_or_init(|| sequence::recast(&self.checks, &self.rules, terms)),
        };
        let terms = (terms == Some(Terms::Forever)).then_some(self.checks.len());
        checks
            .iter()
            .map(|check| Job {
                terms,
                ..Job::of(check)
            })
            .collect()
    }

    /// Pairs one job's answer with its case. An endless program's answer is split into a result for
    /// each term.
    pub(super) fn results_by_case<'j>(
        &'j self,
        job: Job<'j>,
        printed: Printed,
    ) -> Vec<(&'j Check, Printed)> {
        match job.terms {
            None => vec![(job.check, printed)],
            Some(count) => self
                .checks
                .iter()
                .zip(sequence::term_by_term(printed, count))
                .collect(),
        }
    }

    /// Compares each result with its case, and counts the passes.
    pub(super) fn tally<'c>(
        &self,
        checks: impl ExactSizeIterator<Item = &'c Check>,
        results: impl Iterator<Item = Result<Printed, JudgeError>>,
        stops_at_failure: bool,
    ) -> Result<Tally, JudgeError> {
        let mut tally = Tally {
            untried: checks.len(),
            ..Tally::default()
        };
        let (mut time_outs, mut in_a_row) = (0, 0);
        let (mut late_errors, mut first_late_error) = (0, None);
        for (check, printed) in checks.zip(results) {
            if self.limits.is_interrupted() {
                break;
            }
            let printed = printed?;
            tally.untried -= 1;
            let is_time_out = printed.is_time_out();
            match (check.failure(&printed, &self.limits), printed.ending) {
                (Some(failure), _) if stops_at_failure => {
                    return Ok(Tally {
                        failures: vec![failure],
                        ..tally
                    });
                }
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
        Ok(tally)
    }
}

struct LocalEngine<'a> {
    program: &'a Program,
    facts: &'a Facts,
    limits: &'a CaseLimits,
}

impl Engine for LocalEngine<'_> {
    fn run_each<'a>(&'a self, jobs: Vec<Job<'a>>) -> CaseResults<'a> {
        let run = |job: Job| match arguments::arguments(&job.check.inputs, self.facts) {
            Ok(groups) => run_program(
                self.program,
                &groups.concat(),
                self.limits,
                job.seed,
                job.terms,
            ),
            Err(why) => Printed::refused(why),
        };
        Box::new(jobs.into_iter().map(run).map(Ok))
    }
}
