//! The entry that a challenge names to give the answers to random cases.

use crate::challenge::{Challenge, Entry};
use crate::error::Error;
use crate::judge::check::Check;
use crate::judge::limits::CaseLimits;
use crate::judge::output_text::is_truthy;
use crate::judge::printed::{JudgeError, Printed};
use crate::judge::runner::Runner;
use crate::judge::subprocess::Host;
use crate::judge::table_judge::Judge;
use crate::value::Value;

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
            .map_err(|error| self.cannot_run(error))
    }

    pub fn cannot_run(&self, error: JudgeError) -> Error {
        match error {
            JudgeError::NotRun(why) => self.error(format!("cannot be run: {why}")),
            JudgeError::Broken(why) => self.error(why),
        }
    }

    pub fn error(&self, fault: String) -> Error {
        Error::new(format!("the reference {fault}")).in_file(&self.0.path)
    }
}

impl Judge<'_> {
    /// Makes a case for the reference to answer. Its stand-in answer only gives the reader a shape.
    pub(super) fn question(&self, inputs: Vec<Value>) -> Check {
        self.rules
            .check(inputs, &self.checks[0].example().to_string())
    }
}

impl Printed {
    /// A reference's output, with any truth value spelt so that it means the same in every
    /// language.
    pub fn into_answer(self) -> String {
        match self.truth {
            Some(truth) if truth != is_truthy(&self.output) => u8::from(truth).to_string(),
            _ => self.output,
        }
    }
}
