//! Reads a table by its first case, which the user gives as `--first-input` and `--first-output`.
//!
//! `generator` proposes further readings shaped like that case, and `filter` drops every reading
//! that lacks it. So the reading that wins always starts with the given case.

pub mod filter;
pub mod generator;
mod given;
mod surroundings;

pub use given::FirstCase;
