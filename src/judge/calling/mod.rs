//! How an entry is given its inputs, and how its answer is read. What the values are never changes.

mod answer;
pub mod arguments;
pub mod harness;
pub mod launch;
mod notation;
mod output;
pub mod tokens;

pub use answer::{Reader, names_nothing};
