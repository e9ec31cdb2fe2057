//! `antgolf cube`, through the real binary.

#[path = "../common/mod.rs"]
pub mod common;
mod errors;
mod pictures;
mod tables;

use serde_json::Value;

/// The JSON for moves given on standard input.
fn cube(size: &str, moves: impl Into<Vec<u8>>) -> Value {
    common::run_with_input(&["cube", "--json", "--size", size, "-"], moves).json()
}
