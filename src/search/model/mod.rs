//! Says how likely each next move of a program is, as learned from golfed examples.
//!
//! A cost is in bits: a move that follows one time in eight costs three. The model only orders the
//! guided search and weighs luck. It never decides whether a program passes.

mod kind;
mod literals;
mod moves;
mod outline;
mod replay;
mod situation;
#[cfg(test)]
mod tests;
mod weights;

pub use kind::ValueKind;
pub use moves::{Move, MoveKind, instructions, nodes};
pub use outline::Outline;
pub use replay::bits_of;
pub use situation::{Answers, Observation, Situation};
pub use weights::{MODEL, Ranking};

use crate::judge::Check;

/// Every move that the alphabet spells, with literals to suit these cases. The closer is first.
pub fn moves(checks: &[Check], alphabet: &[u8]) -> Vec<Move> {
    let mut moves = moves::commands(alphabet);
    moves.extend(literals::literals(checks, alphabet));
    moves
}
