//! Every program of each length in turn, so that a search can say what it has ruled out.

mod bytes;
mod endings;
mod grammar;
mod holes;
mod literals;
mod prefixes;
mod shortest;
mod stage;
#[cfg(test)]
mod tests;

pub use grammar::{Draft, Grammar, Row};
pub use shortest::Shortest;
