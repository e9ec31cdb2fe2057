//! What a worker is asked to do, and how it does it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::challenge::{Facts, to_bytes};
use crate::judge::calling::arguments::arguments;
use crate::judge::limits::CaseLimits;
use crate::judge::local::{compile, run_program};
use crate::judge::printed::{Ending, JudgeError, Printed};
use crate::judge::runner::Job;
use crate::program::Spelling;
use crate::value::Value;

/// An Antgolf entry, and how it is to be run.
pub struct Task<'a> {
    pub bytes: &'a [u8],
    /// If set, `bytes` is a program in words. It is not run, and each result is its glyphs.
    pub only_compiles: bool,
    pub facts: Facts,
    pub limits: &'a CaseLimits,
}

/// A task and some of its cases, as they are sent to a worker.
#[derive(Serialize, Deserialize)]
pub struct WorkerRequest<'a> {
    bytes: Cow<'a, [u8]>,
    only_compiles: bool,
    limits: CaseLimits,
    runs: Vec<RunRequest<'a>>,
}

#[derive(Serialize, Deserialize)]
struct RunRequest<'a> {
    /// The inputs as literals, or why the entry cannot take them.
    inputs: Result<Cow<'a, [String]>, String>,
    seed: u64,
    terms: Option<usize>,
}

impl Task<'_> {
    pub(super) fn request<'a>(
        &'a self,
        limits: CaseLimits,
        jobs: impl Iterator<Item = &'a Job<'a>>,
    ) -> WorkerRequest<'a> {
        let facts = &self.facts;
        let run = |job: &Job<'a>| RunRequest {
            inputs: match is_plain(facts) {
                true => Ok(job.check.literals.as_slice().into()),
                false => arguments(&job.check.inputs, facts)
                    .map(|groups| groups.iter().flatten().map(Value::literal).collect()),
            },
            seed: job.seed,
            terms: job.terms,
        };
        WorkerRequest {
            bytes: self.bytes.into(),
            only_compiles: self.only_compiles,
            limits,
            runs: jobs.map(run).collect(),
        }
    }
}

/// Keeps the last request's inputs as values, since the next entry mostly has the same cases.
#[derive(Default)]
pub struct RequestRunner(Vec<(Vec<String>, Vec<Value>)>);

impl RequestRunner {
    /// A result for each run, made only when it is asked for.
    pub(super) fn answer<'a>(
        &'a mut self,
        request: WorkerRequest<'a>,
    ) -> impl Iterator<Item = Result<Printed, JudgeError>> {
        let WorkerRequest {
            bytes,
            only_compiles,
            limits,
            runs,
        } = request;
        let program = match only_compiles {
            true => to_bytes(&bytes, Spelling::Words).and_then(|bytes| compile(&bytes)),
            false => compile(&bytes),
        };
        let program = program.map_err(JudgeError::Broken);
        self.0.resize_with(runs.len(), Default::default);
        runs.into_iter()
            .zip(&mut self.0)
            .map(move |(run, (literals, values))| {
                let program = program.as_ref().map_err(JudgeError::clone)?;
                match run.inputs {
                    _ if only_compiles => return Ok(Printed::new(program.glyphs(), Ending::Clean)),
                    Err(why) => return Ok(Printed::refused(why)),
                    Ok(inputs) if *inputs == **literals => {}
                    Ok(inputs) => {
                        *values = inputs
                            .iter()
                            .map(|literal| Value::from_input(literal))
                            .collect();
                        *literals = inputs.into_owned();
                    }
                }
                Ok(run_program(program, values, &limits, run.seed, run.terms))
            })
    }
}

/// Whether [`arguments`] would only give the inputs back.
fn is_plain(facts: &Facts) -> bool {
    let is_unformed = facts.forms.is_empty() && facts.positions.is_empty() && !facts.gather;
    is_unformed && facts.arguments.is_none() && facts.spare.is_none()
}
