//! How an entry is given its inputs, and how its answer is read. What the values are never changes.

mod answer;
pub mod forms;
pub mod harness;
mod notation;
pub mod tokens;

pub use answer::Reader;
