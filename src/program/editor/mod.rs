//! What an editor needs, as plain data. Everything but `format` works on a half-typed program.
//!
//! Spans and cursors are byte offsets into the text.

mod complete;
mod document;
mod highlight;
mod hover;
mod insert;
mod layout;
mod paste;
#[cfg(test)]
mod tests;

pub use complete::{Completion, complete, completions_of};
pub use document::{Document, has_names};
pub use highlight::{Highlight, highlight};
pub use hover::{Subject, hover};
pub use insert::insert;
pub use layout::{format, lay_out};
pub use paste::paste;
