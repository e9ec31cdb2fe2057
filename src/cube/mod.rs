//! Cubes of any size, their move notation and the ant. Knows nothing of the language.
//!
//! A cube is any run of 6·n² stickers: the faces U R F D L B, each row by row as on the net.
//! Functions here deal in sticker indices, so that the stickers themselves can be anything.
//!
//! Work that can far exceed its input has a [`Cost`] that is cheap to ask for first, and a limit.

mod ant;
mod cost;
mod error;
mod geometry;
mod item;
mod layout;
mod lexer;
mod metrics;
mod moves;
mod parser;
mod permutation;
mod rewrite;
mod scramble;
mod turn;
mod walk;

pub use ant::ant;
pub use cost::Cost;
pub use error::Error;
pub use geometry::{Face, Size};
pub use layout::{is_solved, net, pieces, solved};
pub use moves::Moves;
pub use scramble::{scramble, scramble_turns};
pub use walk::{Ant, AntCommand, Heading, commands, walk};

#[cfg(test)]
mod tests;
