//! What a worker is asked to do, and how it does it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::challenge::{Facts, to_bytes};
use crate::judge::calling::arguments::{arguments, is_plain};
use crate::judge::limits::CaseLimits;
use crate::judge::local::{compile, run_program};
use crate::judge::runner::Job;
use crate::judge::verdict::{Ending, Printed, Unfit};
use crate::program::Spelling;
use crate::value::Value;

#[derive(Serialize, Deserialize)]
pub struct Request<'a> {
    bytes: Cow<'a, [u8]>,
    /// `bytes` are a program in words, and each result is its glyphs.
    pub is_words: bool,
    limits: CaseLimits,
    runs: Vec<Run<'a>>,
}

#[derive(Serialize, Deserialize)]
struct Run<'a> {
    /// As literals, or why the entry cannot take them.
    inputs: Result<Cow<'a, [String]>, String>,
    seed: u64,
    terms: Option<usize>,
}

impl<'a> Request<'a> {
    pub(in crate::judge) fn new(
        bytes: &'a [u8],
        facts: &Facts,
        limits: &CaseLimits,
        jobs: impl Iterator<Item = &'a Job<'a>>,
    ) -> Self {
        let run = |job: &Job<'a>| Run {
            inputs: match is_plain(facts) {
                true => Ok(job.check.literals.as_slice().into()),
                false => arguments(&job.check.inputs, facts)
                    .map(|groups| groups.iter().flatten().map(Value::literal).collect()),
            },
            seed: job.seed,
            terms: job.terms,
        };
        Self {
            bytes: bytes.into(),
            is_words: false,
            limits: limits.clone(),
            runs: jobs.map(run).collect(),
        }
    }
}

/// Keeps the last request's inputs as values, since the next entry mostly has the same cases.
#[derive(Default)]
pub struct Server(Vec<(Vec<String>, Vec<Value>)>);

impl Server {
    /// A result for each run, made only when it is asked for.
    pub fn answer<'a>(
        &'a mut self,
        request: Request<'a>,
    ) -> impl Iterator<Item = Result<Printed, Unfit>> {
        let Request {
            bytes,
            is_words,
            limits,
            runs,
        } = request;
        let program = match is_words {
            true => to_bytes(&bytes, Spelling::Words).and_then(|bytes| compile(&bytes)),
            false => compile(&bytes),
        };
        let program = program.map_err(Unfit::Broken);
        self.0.resize_with(runs.len(), Default::default);
        runs.into_iter()
            .zip(&mut self.0)
            .map(move |(run, (literals, values))| {
                let program = program.as_ref().map_err(Unfit::clone)?;
                match run.inputs {
                    _ if is_words => return Ok(Printed::new(program.glyphs(), Ending::Clean)),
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
