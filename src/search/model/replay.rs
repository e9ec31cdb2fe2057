//! Goes through a finished program move by move, to price it or to learn from it.

use itertools::Itertools;

use super::moves::{self, Move, instructions};
use super::situation::{Answers, Observation, Situation};
use super::weights::MODEL;
use crate::machine::Limits;
use crate::search::probe::observed;
use crate::search::trials::{Budget, Expected, Trial, Trials};
use crate::syntax::Node;
use crate::value::Value;

const STEPS: u64 = 100_000;

/// The inputs, and the answer.
pub type Case<'a> = (&'a [Value], Expected<'a>);

/// The cost of a whole program, if each of its moves was picked from `choice`.
pub fn bits_of(program: &[Node], cases: &[Case], choice: &[Move]) -> f32 {
    /// The cost of each byte of a literal after its first.
    const SPELLING: f32 = 5.0;
    let cost = |(situation, made): (Situation, Move)| {
        let spelt = if made.token <= u8::MAX.into() {
            made.length.saturating_sub(1)
        } else {
            0
        };
        MODEL.costs(choice, situation)[made.token] + SPELLING * spelt as f32
    };
    replay(program, cases).into_iter().map(cost).sum()
}

/// Each of a program's moves, with the situation that it was made in.
pub fn replay(program: &[Node], cases: &[Case]) -> Vec<(Situation, Move)> {
    let _scope = Limits::default().enforce();
    let budget = Budget {
        steps: STEPS,
        memory: Budget::memory_for(STEPS),
    };
    let trials = cases
        .iter()
        .map(|(inputs, expected)| Trial::new(inputs, expected.clone(), budget));
    let mut trials = Trials::new(trials.collect());
    let answers = Answers::new(&cases.iter().map(|case| case.1.clone()).collect_vec());
    let (moves, probe) = (moves::of_program(program), Move::probe());
    let situation = |count: usize| {
        let before = moves[..count].iter().collect_vec();
        let code = instructions(before.iter().copied().chain([&probe]));
        let mut observation = Box::<Observation>::default();
        for case in 0..cases.len() {
            observation.passes = 0;
            observation = observed(observation, || trials.top(case, &code[..])).0;
        }
        Situation::new(&mut observation, &before, &answers)
    };
    let situations = (0..moves.len()).map(situation).collect_vec();
    situations.into_iter().zip(moves).collect()
}
