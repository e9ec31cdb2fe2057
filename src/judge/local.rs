//! Running Antgolf on this thread.

use std::cell::RefCell;
use std::rc::Rc;

use super::limits::{CaseLimits, StopReason};
use super::output_text::terms_in;
use super::printed::{Ending, Printed};
use super::tally;
use crate::challenge::Entry;
use crate::error::Error;
use crate::machine::{Inputs, Limits, Machine};
use crate::program::{Program, Spelling};
use crate::value::{self, Cause, Value};

/// Runs one case. With `terms`, the program is stopped as at the output limit once it has printed
/// more terms than that.
pub(super) fn run_program(
    program: &Program,
    inputs: &[Value],
    limits: &CaseLimits,
    seed: u64,
    terms: Option<usize>,
) -> Printed {
    let limits = limits.for_machine(seed);
    let (output, error) = match terms {
        Some(terms) => run_for_terms(program, &limits, terms),
        None => {
            let run = program.run(inputs, &limits);
            (run.output, run.error)
        }
    };
    let ending = error.map_or(Ending::Clean, |error| match error.cause() {
        Cause::Interrupted => Ending::Stopped(StopReason::Interrupt),
        Cause::Limit(value::Limit::Time(_)) => Ending::Stopped(StopReason::Time),
        Cause::Limit(value::Limit::Memory(_)) => Ending::Stopped(StopReason::Memory),
        Cause::Limit(value::Limit::Output(_)) => Ending::Stopped(StopReason::Output),
        Cause::Limit(value::Limit::Steps(steps)) => Ending::Refused(
            tally::FailureCause::Time,
            format!("over the step limit of {steps}"),
        ),
        Cause::Limit(limit) => Ending::Refused(tally::FailureCause::Error, limit.to_string()),
        _ => Ending::Error(error.to_string()),
    });
    Printed::new(output, ending)
}

fn run_for_terms(
    program: &Program,
    limits: &Limits,
    terms: usize,
) -> (String, Option<crate::program::RunError>) {
    let output = Rc::new(RefCell::new(String::new()));
    let (kept, most, mut counted_at) = (Rc::clone(&output), limits.output, 0);
    let mut machine = Machine::new(Inputs::given(Vec::new()), limits);
    machine.sink = Some(Box::new(move |text| {
        let mut kept = kept.borrow_mut();
        kept.push_str(text);
        // Counting again only once it has grown a little keeps the cost linear.
        if kept.len() > counted_at + counted_at / 64 {
            counted_at = kept.len();
            if terms_in(&kept).nth(terms).is_some() {
                return Err(value::Limit::Output(most).into());
            }
        }
        Ok(())
    }));
    let error = program.run_on(&mut machine, limits).err();
    (output.take(), error)
}

pub(super) fn compile(bytes: &[u8]) -> Result<Program, String> {
    Program::compile(bytes, Spelling::Bytes).map_err(|error| format!("does not compile: {error}"))
}

/// A challenge's checker or generator, where that is in Antgolf.
pub(super) fn load_program(entry: &Result<Entry, Error>) -> Result<Program, Error> {
    let entry = entry.as_ref().map_err(Error::clone)?;
    let program = match entry.is_antgolf() {
        true => entry.counted().map_err(String::clone).and_then(compile),
        false => Err(
            "search, shorten and the REPL need a checker in Antgolf: .ant, .antw or .antb".into(),
        ),
    };
    program.map_err(|why| Error::new(why).in_file(&entry.path))
}
