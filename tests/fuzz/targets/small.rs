//! Runs a program under limits so small that a slow run is a finding.

use antgolf::{Limits, Outcome, Program};

pub fn run(program: &Program, inputs: &[&str]) -> Outcome {
    let mut limits = Limits::default();
    limits.steps = Some(50_000);
    limits.memory = 4 << 20;
    limits.output = 1 << 20;
    antgolf::run(program, inputs, &limits)
}
