//! Step three: the cheapest reading wins, and the same price finds the cases in a whole question.

pub mod blocks;
mod cheapest;
pub mod checks;
pub mod question;
mod shown;

pub use cheapest::{Choice, choose};
