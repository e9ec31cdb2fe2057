//! A pasted text as lines, and what each line looks like by itself.

pub mod html;
pub mod lines;
pub mod look;
pub mod mask;
pub mod tidy;
pub mod words;

pub use lines::{Line, Place};
pub use look::Look;
