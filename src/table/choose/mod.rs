//! Step three: picks the cheapest reading. The same price finds the cases in a whole question,
//! where the work is bounded by the question's length.

mod cheapest;
pub mod checks;
pub mod in_question;
pub mod sections;

pub use cheapest::{Cheapest, choose};
