//! One row of a table, and the values that it stands for.
//!
//! With `value`: `inputs() -> Vec<Value>`, and `expected() -> Vec<Expected>` (any one may match), where
//! `Expected { text: String, value: Value, truth: Option<bool> }`: `text` is what `exact` compares,
//! and `truth` is set when the cell asks only for a truthy or falsy output.

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Case {
    pub line: usize,
    /// The cell's text, without padding, comment or Markdown wrapper.
    pub input: String,
    pub output: String,
    /// The alternatives, when the output cell offers several.
    pub accept: Vec<String>,
}
