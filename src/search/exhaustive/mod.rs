//! Tries every program of each length in turn, so that a search can say what it has ruled out.
//!
//! A program is skipped only if another that is no longer does the same on every case, or if it is
//! sure to fail. `docs/search.md` gives the exact claim.

mod bytes;
mod grammar;
mod last_block;
mod last_pieces;
mod lengths;
mod literals;
mod prefixes;
mod stage;
#[cfg(test)]
mod tests;

pub use grammar::{FillRules, Fragment, Grammar};
pub use lengths::Exhaustive;
