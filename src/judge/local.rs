//! Running Antgolf on this thread.

use super::limits::Limit;
use super::verdict::{Ending, Printed};
use crate::challenge::{Entry, Error};
use crate::machine::Limits;
use crate::program::{Program, Spelling};
use crate::value::{self, Cause, Value};

pub(super) fn run_program(program: &Program, inputs: &[Value], limits: &Limits) -> Printed {
    let run = program.run(inputs, limits);
    let ending = run
        .error
        .map_or(Ending::Clean, |error| match error.cause() {
            Cause::Interrupted => Ending::Stopped(Limit::Interrupt),
            Cause::Limit(value::Limit::Time(_)) => Ending::Stopped(Limit::Time),
            Cause::Limit(value::Limit::Memory(_)) => Ending::Stopped(Limit::Memory),
            Cause::Limit(value::Limit::Output(_)) => Ending::Stopped(Limit::Output),
            Cause::Limit(value::Limit::Steps(steps)) => {
                Ending::Refused(format!("over the step limit of {steps}"))
            }
            Cause::Limit(limit) => Ending::Refused(limit.to_string()),
            _ => Ending::Error(error.to_string()),
        });
    Printed {
        output: run.output,
        ending,
    }
}

pub(super) fn compile(entry: &Entry) -> Result<Program, String> {
    let spelling = entry.spelling().unwrap_or(Spelling::Glyphs);
    let program = Program::compile(&entry.code, spelling).and_then(|program| match spelling {
        // What is counted is what is run.
        Spelling::Words => Program::compile(program.bytes(), Spelling::Bytes),
        _ => Ok(program),
    });
    program.map_err(|error| format!("does not compile: {error}"))
}

/// A challenge's checker or generator.
pub(super) fn load_program(entry: &Result<Entry, Error>) -> Result<Program, Error> {
    let entry = entry.as_ref().map_err(Error::clone)?;
    let path = &entry.path;
    if !entry.is_antgolf() {
        return Err(Error::new("expected an Antgolf program: .ant, .antw or .antb").in_file(path));
    }
    compile(entry).map_err(|why| Error::new(why).in_file(path))
}
