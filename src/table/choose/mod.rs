//! Step three: the cheapest reading wins, and the same price finds the cases in a whole question.

mod cheapest;
pub mod checks;
pub mod question;

pub use cheapest::{Choice, choose};
