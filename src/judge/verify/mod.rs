//! Takes entries in any language to their verdicts: the table, the random cases, then the hidden ones.
//!
//! Hidden cases run last, and only their count is reported unless the host asks for more.

mod batch;
mod challenge_program;
mod counterexample;
mod entry;
mod hidden;
mod random_cases;
mod reference;
mod shrink;
mod submission;

pub use batch::{Batch, fit_all, judge_all};
pub use random_cases::random_cases;
