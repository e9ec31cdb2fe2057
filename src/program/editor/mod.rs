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

pub use complete::complete;
pub use document::Document;
pub use highlight::highlight;
pub use hover::{Subject, hover};
pub use insert::insert;
pub use layout::lay_out;
pub use paste::paste;
#[cfg(feature = "native")]
pub use {
    complete::{Completion, completions_of},
    document::has_names,
    highlight::Highlight,
    layout::format,
};
