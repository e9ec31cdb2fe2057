//! Tests that need the machine's modes or its meter, which the library keeps private.

mod modes;
mod programs;
mod sweep;

use itertools::Itertools;
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

use super::{Command, Inputs, Limits, Machine, Mode};
use crate::program::{Program, Spelling};
use crate::syntax::Shape;
use crate::value::Value;

pub fn compile(words: &str) -> Program {
    Program::compile(words, Spelling::Words).unwrap_or_else(|error| panic!("{words}: {error}"))
}

pub fn machine(inputs: &[Value], limits: &Limits, mode: Mode) -> Machine {
    let mut machine = Machine::new(Inputs::given(inputs.to_vec()), limits);
    machine.mode = mode;
    machine
}

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// The command, with something to apply if it is a modifier or a block.
pub fn usable(command: &Command) -> String {
    match command.word.shape {
        Shape::Modifier(count) => format!("{}{}", command.word.name, " add".repeat(count)),
        Shape::Block(_) => format!("{} dup pop end", command.word.name),
        _ => command.word.name.into(),
    }
}

/// Each line is words that leave one value. The playground's tests run them in wasm too.
pub fn edges() -> Vec<Value> {
    let value = |words| {
        let run = compile(&format!("{words} 0 write")).run(&[], &Limits::default());
        run.stack.into_iter().exactly_one().unwrap()
    };
    include_str!("../../../tests/data/edges.txt")
        .lines()
        .map(value)
        .collect()
}
