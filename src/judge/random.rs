//! Cases beyond the table: inputs from a challenge's generator, answers from its reference.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::check::{Check, RandomCase};
use super::judging::Judge;
use super::limits::CaseLimits;
use super::local::load_program;
use super::outside::Host;
use super::runner::{Job, Runner};
use super::verdict::{Ending, Unfit};
use crate::challenge::{Challenge, Entry, Error};
use crate::value::Value;

/// Sizes rise evenly from 1 towards this, so the first failure tends to be small.
const MAX_SIZE: usize = 100;
/// Every thread holds all the cases.
const MAX_BYTES: usize = 256 << 20;

/// The same seed gives the same cases. There are none if the challenge has no generator.
pub fn random_cases(
    challenge: &Challenge,
    count: usize,
    seed: u64,
    host: &Host,
    limits: &CaseLimits,
) -> Result<Vec<RandomCase>, Error> {
    let Some(entry) = challenge.generator.as_ref().filter(|_| count > 0) else {
        return Ok(Vec::new());
    };
    let generator = load_program(entry)?;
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
        let run = generator.run(&[Value::from(size)], &limits.for_machine(seeds.next_u64()));
        let fault = match run.error {
            Some(error) => Some(format!("met an error: {error}")),
            None => run
                .stack
                .is_empty()
                .then(|| "left no inputs on its stack".to_owned()),
        };
        if let Some(fault) = fault {
            return Err(Error::new(format!("at size {size}, the generator {fault}")).in_file(path));
        }
        spend(
            run.stack
                .iter()
                .map(Value::weight)
                .fold(0, usize::saturating_add)
                .min(MAX_BYTES),
        )?;
        cases.push(RandomCase::new(&run.stack, String::new()));
    }

    // The reference gets exactly what entries will: a float has by now become its decimal.
    let judge = Judge::new(challenge, limits.clone())?;
    let questions: Vec<Check> = cases
        .iter()
        .map(|case| judge.question(case.inputs()))
        .collect();
    let results = runner.answers(questions.iter().map(Job::of).collect());
    for ((case, question), printed) in cases.iter_mut().zip(&questions).zip(results) {
        let printed = printed.map_err(|unfit| reference.unfit(unfit))?;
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

pub(super) struct Reference<'a>(&'a Entry);

impl<'c> Reference<'c> {
    pub fn load(challenge: &'c Challenge) -> Result<Self, Error> {
        let missing = || {
            let error = Error::new(
                "challenge.toml names a `generator`, but no `reference` to give the answers",
            );
            Error {
                path: challenge.folder.clone(),
                ..error
            }
        };
        let entry = challenge.reference.as_ref().ok_or_else(missing)?;
        entry.as_ref().map(Self).map_err(Error::clone)
    }

    pub fn runner<'a>(
        &'a self,
        host: &'a Host,
        limits: &'a CaseLimits,
    ) -> Result<Runner<'a>, Error> {
        host.runner(self.0, &self.0.facts, limits)
            .map_err(|unfit| self.unfit(unfit))
    }

    fn unfit(&self, unfit: Unfit) -> Error {
        match unfit {
            Unfit::NotRun(why) => self.error(format!("cannot be run: {why}")),
            Unfit::Broken(why) => self.error(why),
        }
    }

    fn error(&self, fault: String) -> Error {
        Error::new(format!("the reference {fault}")).in_file(&self.0.path)
    }
}
