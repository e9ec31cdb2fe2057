//! Goes through a finished program move by move, to price it.

use itertools::Itertools;

use super::moves::{self, Move, instructions};
use super::observation::Observation;
use super::opinion::Choice;
use super::situation::{History, Scene};
use crate::search::trials::Trials;
use crate::syntax::Node;

/// The cost of a whole program, if each of its moves was picked from `choice`.
pub fn bits_of(program: &[Node], trials: &mut Trials, choice: &[Move]) -> f32 {
    /// The cost of each byte of a literal after its first.
    const SPELLING: f32 = 5.0;
    /// The model sees some answers, which makes a move that suits them cheaper even if by luck.
    const HINDSIGHT: f32 = 1.0;
    let (mut scene, moves) = (Scene::new(trials, false), moves::of_program(program));
    let (moves, choice) = (moves.iter().collect_vec(), Choice::new(choice));
    let cost = |(count, made): (usize, &&Move)| {
        let (before, is_prefixed) = (&moves[..count], made.token > u8::MAX.into());
        let spelt = made.length.saturating_sub(1 + usize::from(is_prefixed));
        let opinion = scene.opinion(&after(before, trials).0, before);
        opinion.cost(made.token, &choice) + HINDSIGHT + SPELLING * spelt as f32
    };
    moves.iter().enumerate().map(cost).sum()
}

/// Observes the state after some first moves, and says whether it is worth going on from.
pub fn after(moves: &[&Move], trials: &mut Trials) -> (Box<Observation>, bool) {
    let code = instructions(moves.iter().copied().chain([&Move::probe()]));
    Box::<Observation>::default().take(trials, &code, History::of(moves).open > 0)
}
