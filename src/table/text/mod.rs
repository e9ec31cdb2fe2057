//! Splits a pasted text into lines, and classifies each line by itself. Nothing here depends on the
//! table's layout, and every line keeps the number that the user knows it by.

pub mod from_html;
pub mod line_kind;
pub mod lines;
pub mod mask;
pub mod tidy;
pub mod words;

pub use line_kind::LineKind;
pub use lines::{Fence, Line};
