//! Tests that need the table or the machine's modes, which the library keeps private.

mod programs;
mod properties;
mod sequences;
mod sweep;
mod table;

use super::{Program, Spelling};
use crate::machine::{Inputs, Limits, Machine, Mode};
use crate::value::Value;

fn compile(words: &str) -> Program {
    Program::compile(words, Spelling::Words).unwrap_or_else(|error| panic!("{words}: {error}"))
}

fn machine(inputs: &[Value], limits: &Limits, mode: Mode) -> Machine {
    let mut machine = Machine::new(Inputs::given(inputs.to_vec()), limits);
    machine.mode = mode;
    machine
}
