//! Cases beyond the table: inputs from a challenge's generator, answers from its reference.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::check::cell;
use super::limits::CaseLimits;
use super::outside::Host;
use super::runner::{Runner, load_program};
use super::verdict::{Ending, Printed, Unfit};
use crate::challenge::{Challenge, Entry, Error};
use crate::value::Value;

/// Sizes rise evenly from 1 towards this, so the first failure tends to be small.
const MAX_SIZE: usize = 100;
/// Every thread holds all the cases.
const MAX_BYTES: usize = 256 << 20;

/// As text, so that threads can share it.
#[derive(Clone, Debug)]
pub struct RandomCase {
    literals: Vec<String>,
    /// What the reference printed.
    pub output: String,
}

impl RandomCase {
    pub fn new(inputs: &[Value], output: String) -> Self {
        let literals = inputs.iter().map(Value::literal).collect();
        Self { literals, output }
    }

    pub fn inputs(&self) -> Vec<Value> {
        read(&self.literals)
    }
}

fn read(literals: &[String]) -> Vec<Value> {
    literals
        .iter()
        .map(|literal| Value::from_input(literal))
        .collect()
}

/// The same seed gives the same cases. There are none if the challenge has no generator.
pub fn random_cases(
    challenge: &Challenge,
    count: usize,
    seed: u64,
    host: &Host,
    limits: &CaseLimits,
) -> Result<Vec<RandomCase>, Error> {
    let Some(path) = challenge.settings.generator.as_ref().filter(|_| count > 0) else {
        return Ok(Vec::new());
    };
    let generator = load_program(path)?;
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
    let mut all_literals = Vec::new();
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
        all_literals.push(run.stack.iter().map(Value::literal).collect::<Vec<_>>());
    }

    // The reference gets exactly what entries will: a float has by now become its decimal.
    let inputs: Vec<Vec<Value>> = all_literals.iter().map(|literals| read(literals)).collect();
    let inputs: Vec<&[Value]> = inputs.iter().map(Vec::as_slice).collect();
    let mut cases = Vec::new();
    for (literals, Printed { output, ending }) in
        all_literals.into_iter().zip(runner.run_each(&inputs))
    {
        let fault = match ending {
            Ending::Error(why) if output.is_empty() => why,
            Ending::Refused(why) => why,
            Ending::Stopped(limit) => limits.reason(limit),
            Ending::Clean | Ending::Error(_) => {
                spend(output.len())?;
                cases.push(RandomCase { literals, output });
                continue;
            }
        };
        let input: String = cell(&read(&literals)).chars().take(200).collect();
        return Err(reference.error(format!("fails on the random input `{input}`: {fault}")));
    }
    Ok(cases)
}

pub(super) struct Reference(Entry);

impl Reference {
    pub fn load(challenge: &Challenge) -> Result<Self, Error> {
        let missing = || {
            let error = Error::new(
                "challenge.toml names a `generator`, but no `reference` to give the answers",
            );
            error.in_file(challenge.folder.as_ref().unwrap_or(&challenge.table_path))
        };
        Entry::load(challenge.settings.reference.as_ref().ok_or_else(missing)?).map(Self)
    }

    pub fn runner<'a>(
        &'a self,
        host: &'a Host,
        limits: &'a CaseLimits,
    ) -> Result<Runner<'a>, Error> {
        Runner::new(&self.0, host, limits).map_err(|unfit| match unfit {
            Unfit::NotRun(why) => self.error(format!("cannot be run: {why}")),
            Unfit::Broken(why) => self.error(why),
        })
    }

    fn error(&self, fault: String) -> Error {
        Error::new(format!("the reference {fault}")).in_file(&self.0.path)
    }
}
