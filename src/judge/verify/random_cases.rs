//! Cases beyond the table: inputs from a challenge's generator, or else varied from the table's, and
//! answers from its reference.

use std::cell::Cell;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::challenge_program::ChallengeProgram;
use super::reference::Reference;
use crate::challenge::Challenge;
use crate::error::Error;
use crate::judge::check::{Check, RandomCase};
use crate::judge::limits::CaseLimits;
use crate::judge::local::load_program;
use crate::judge::printed::Ending;
use crate::judge::runner::Job;
use crate::judge::subprocess::Host;
use crate::judge::table_judge::Judge;
use crate::judge::varied_inputs::answered_by;
use crate::program::Program;
use crate::table::Kind;
use crate::value::Value;

/// Sizes rise evenly from 1 towards this, so the first failure tends to be small.
const MAX_SIZE: usize = 100;
/// This bounds the cases' total size, since every thread holds them all.
const MAX_BYTES: usize = 256 << 20;

/// The same seed gives the same cases. There are none if the challenge has no generator or reference.
pub fn random_cases(
    challenge: &Challenge,
    count: usize,
    seed: u64,
    host: &Host,
    limits: &CaseLimits,
) -> Result<Vec<RandomCase>, Error> {
    let entry = match &challenge.generator {
        _ if count == 0 => return Ok(Vec::new()),
        Some(entry) => entry,
        None if challenge.reference.is_none() => return Ok(Vec::new()),
        None => return varied(challenge, count, seed, host, limits),
    };
    let generator = match entry {
        Ok(entry) if !entry.is_antgolf() => {
            Generator::Other(ChallengeProgram::new(entry, "generator", host, limits)?)
        }
        _ => Generator::Antgolf(load_program(entry)?),
    };
    let path = &entry.as_ref().map_err(Error::clone)?.path;
    let reference = Reference::load(challenge)?;
    let runner = reference.runner(host, limits)?;
    let mut room = MAX_BYTES;
    let mut spend = |bytes: usize| {
        let full = || {
            Error::new(format!(
                "{count} cases take over {} MiB: ask for fewer",
                MAX_BYTES >> 20
            ))
        };
        room = room
            .checked_sub(bytes + size_of::<RandomCase>())
            .ok_or_else(|| full().in_file(path))?;
        Ok::<(), Error>(())
    };

    let mut seeds = SplitMix64::seed_from_u64(seed);
    let mut cases = Vec::new();
    for index in 0..count {
        let size = 1 + index * MAX_SIZE / count;
        let inputs = generator.inputs(size, seeds.next_u64(), limits);
        let inputs = inputs.map_err(|fault| {
            Error::new(format!("at size {size}, the generator {fault}")).in_file(path)
        })?;
        let weights = inputs.iter().map(Value::weight);
        spend(weights.fold(0, usize::saturating_add).min(MAX_BYTES))?;
        cases.push(RandomCase::new(&inputs, String::new()));
    }

    // The reference gets exactly what entries will: a float has by now become its decimal.
    let judge = Judge::with_host(challenge, limits.clone(), host)?;
    let questions: Vec<Check> = cases
        .iter()
        .map(|case| judge.question(case.inputs()))
        .collect();
    let results = runner.answers(questions.iter().map(Job::of).collect());
    for ((case, question), printed) in cases.iter_mut().zip(&questions).zip(results) {
        let printed = printed.map_err(|error| reference.cannot_run(error))?;
        let fault = match printed.ending {
            Ending::Error(why) if printed.output.is_empty() => why,
            Ending::Refused(_, why) => why,
            Ending::Stopped(limit) => limits.reason(limit),
            Ending::Clean | Ending::Error(_) => {
                spend(printed.output.len())?;
                case.output = printed.into_answer();
                continue;
            }
        };
        let input: String = question.input.chars().take(200).collect();
        return Err(reference.error(format!("fails on the random input `{input}`: {fault}")));
    }
    Ok(cases)
}

enum Generator {
    Antgolf(Program),
    Other(ChallengeProgram),
}

impl Generator {
    /// An error is the end of a sentence that starts "the generator".
    fn inputs(&self, size: usize, seed: u64, limits: &CaseLimits) -> Result<Vec<Value>, String> {
        let run = match self {
            Self::Antgolf(program) => program.run(&[Value::from(size)], &limits.for_machine(seed)),
            Self::Other(external) => return external.generate(size, seed),
        };
        match run.error {
            Some(error) => Err(format!("met an error: {error}")),
            None if run.stack.is_empty() => Err("left no inputs on its stack".into()),
            None => Ok(run.stack),
        }
    }
}

/// Up to `count` inputs like the public table's, on which the reference ends well.
fn varied(
    challenge: &Challenge,
    count: usize,
    seed: u64,
    host: &Host,
    limits: &CaseLimits,
) -> Result<Vec<RandomCase>, Error> {
    // The search is stopped by counts and not by the clock, so that a seed repeats it.
    const RUNS_A_CASE: usize = 4;
    const MOST_STOPS: usize = 3;
    if challenge.table.kind != Kind::Cases {
        return Ok(Vec::new());
    }
    let judge = Judge::with_host(challenge, limits.clone(), host)?;
    let reference = Reference::load(challenge)?;
    let mut runner = reference.runner(host, limits)?;
    let tally = judge.table(&mut runner, None);
    if let Some(failure) = tally
        .map_err(|it| reference.cannot_run(it))?
        .failures
        .first()
    {
        let (line, why) = (failure.line.unwrap_or_default(), &failure.reason);
        return Err(reference.error(format!("fails on line {line} of the table: {why}")));
    }
    let (runs, stops, bytes) = (Cell::new(0), Cell::new(0), Cell::new(0));
    let run = |inputs: &[Value]| {
        let question = judge.question(inputs.to_vec());
        runs.update(|runs| runs + 1);
        let printed = runner.answer(Job::of(&question)).ok()?;
        stops.update(|stops| stops + usize::from(printed.is_time_out()));
        bytes.update(|bytes| bytes + question.input.len() + printed.output.len());
        matches!(printed.ending, Ending::Clean).then(|| printed.into_answer())
    };
    let may_go_on = || {
        runs.get() < RUNS_A_CASE * count
            && stops.get() < MOST_STOPS
            && bytes.get() < MAX_BYTES
            && !limits.is_interrupted()
    };
    Ok(answered_by(&run, &judge, count, seed, &may_go_on))
}
