//! Says how likely each next move of a program is, and how promising a state, given the values on
//! the stack and the answers. It has learned that from golfed examples.
//!
//! A cost is in bits: a move that follows one time in eight costs three. The model only orders the
//! guided search and weighs luck. It never decides whether a program passes.

mod kind;
mod literals;
mod moves;
mod network;
mod observation;
mod opinion;
mod outline;
mod replay;
mod situation;

pub use kind::ValueKind;
pub use moves::{Move, MoveKind, instructions, nodes};
pub use network::NETWORK;
pub use observation::{COMPARED_CASES, Observation};
pub use opinion::{Choice, Opinion};
pub use replay::bits_of;
pub use situation::Scene;
#[cfg(test)]
pub use {moves::of_program, replay::after, situation::History};

use crate::judge::Check;
use crate::syntax::Node;

/// Every move that the alphabet spells, with literals to suit these cases. The closer is first.
///
/// A shorter form of a `known` program tends to use its parts, so those are added or made likelier.
pub fn moves(checks: &[Check], alphabet: &[u8], known: &[Node]) -> Vec<Move> {
    /// How many bits more a move costs if the known program lacks it.
    const UNFAMILIAR: f32 = 1.5;
    let known = moves::of_program(known);
    let mut moves = moves::commands(alphabet);
    moves.extend(literals::literals(checks, alphabet, &known));
    let is_new = |made: &&mut Move| known.iter().all(|it| it.token != made.token);
    if !known.is_empty() {
        let new = moves[1..].iter_mut().filter(is_new);
        new.for_each(|made| made.extra += UNFAMILIAR);
    }
    moves
}
