//! How likely each next piece of a program is, as learned from golfed examples.
//!
//! A cost is in bits: a move that follows one time in eight costs three.

mod kind;
mod literals;
mod moves;
mod outline;
mod replay;
mod situation;
#[cfg(test)]
mod tests;
mod weights;

pub use kind::Kind;
pub use moves::{Move, Role, instructions, nodes};
pub use outline::Outline;
pub use replay::bits_of;
pub use situation::{Answers, Sight, Situation};
pub use weights::{MODEL, Menu};

use crate::judge::Check;

/// All that the alphabet spells, with literals to suit these cases. The closer is first.
pub fn moves(checks: &[Check], alphabet: &[u8]) -> Vec<Move> {
    let mut moves = moves::commands(alphabet);
    moves.extend(literals::literals(checks, alphabet));
    moves
}
