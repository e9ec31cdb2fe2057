//! An entry made ready to run, whatever its language.

use std::time::Duration;

use super::calling::AnswerReader;
use super::check::Check;
use super::printed::{JudgeError, Printed};

/// One run of an entry.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub check: &'a Check,
    /// The seed of Antgolf's random commands, so that a verdict can be repeated.
    pub seed: u64,
    /// For an endless program: how many terms to wait for.
    pub terms: Option<usize>,
}

impl<'a> Job<'a> {
    pub fn of(check: &'a Check) -> Self {
        Self {
            check,
            seed: 0,
            terms: None,
        }
    }
}

pub(super) type CaseResults<'a> = Box<dyn Iterator<Item = Result<Printed, JudgeError>> + 'a>;

/// Whatever runs code: this thread, a worker, or a process in the sandbox.
pub(super) trait Engine {
    /// Each job's result, in order. Few jobs are run before they are asked for.
    fn run_each<'a>(&'a self, jobs: Vec<Job<'a>>) -> CaseResults<'a>;

    fn run_one(&self, job: Job) -> Result<Printed, JudgeError> {
        let result = self.run_each(vec![job]).next();
        result.expect("a result for each job")
    }

    /// Whether [`Self::screen`] spares starting a process.
    fn has_session(&self) -> bool {
        false
    }

    /// A quicker run, within `time`. It may share a process with earlier ones.
    fn screen(&self, job: Job, _time: Duration) -> Result<Printed, JudgeError> {
        self.run_one(job)
    }
}

pub(super) struct Runner<'a> {
    pub engine: Box<dyn Engine + 'a>,
    pub reader: AnswerReader<'a>,
}

impl Runner<'_> {
    /// Each job's answer, read as the entry's `.toml` says.
    pub fn answers<'a>(&'a self, jobs: Vec<Job<'a>>) -> CaseResults<'a> {
        let results = self.engine.run_each(jobs.clone()).zip(jobs);
        Box::new(results.map(|(printed, job)| Ok(read(&self.reader, printed?, job))))
    }

    pub fn answer(&self, job: Job) -> Result<Printed, JudgeError> {
        Ok(read(&self.reader, self.engine.run_one(job)?, job))
    }
}

pub(super) fn read(reader: &AnswerReader, printed: Printed, job: Job) -> Printed {
    reader.read(printed, job.check.example(), job.check.wants_truth())
}
