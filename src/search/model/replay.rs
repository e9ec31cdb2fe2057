//! Goes through a finished program move by move, to price it or to learn from it.

use itertools::Itertools;

use super::moves::{self, Move, instructions};
use super::situation::{Answers, Sight, Situation};
use super::weights::MODEL;
use crate::machine::Limits;
use crate::search::spy::watched;
use crate::search::trials::{Budget, Trial, Trials, Want};
use crate::syntax::Node;
use crate::value::Value;

const STEPS: u64 = 100_000;

/// The inputs, and the answer.
pub type Case<'a> = (&'a [Value], Want<'a>);

/// The cost of a whole program, where these moves are the choice.
pub fn bits_of(program: &[Node], cases: &[Case], choice: &[Move]) -> f32 {
    /// For each byte of a literal after its first.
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
        .map(|(inputs, want)| Trial::new(inputs, want.clone(), budget));
    let mut trials = Trials::new(trials.collect());
    let answers = Answers::new(&cases.iter().map(|case| case.1.clone()).collect_vec());
    let (moves, spy) = (moves::of_program(program), Move::spy());
    let situation = |count: usize| {
        let before = moves[..count].iter().collect_vec();
        let code = instructions(before.iter().copied().chain([&spy]));
        let mut sight = Box::<Sight>::default();
        for case in 0..cases.len() {
            sight.passes = 0;
            sight = watched(sight, || trials.top(case, &code[..])).0;
        }
        Situation::new(&mut sight, &before, &answers)
    };
    let situations = (0..moves.len()).map(situation).collect_vec();
    situations.into_iter().zip(moves).collect()
}
