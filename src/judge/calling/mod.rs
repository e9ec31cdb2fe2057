//! Gives an entry its inputs, and reads its answer, as the keys of its `.toml` say.
//!
//! One way of calling holds for all of an entry's cases, and never changes what is counted.

pub mod arguments;
#[cfg(feature = "native")]
pub mod harness;
#[cfg(feature = "native")]
pub mod harness_input;
pub mod harness_output;
#[cfg(feature = "native")]
pub mod launch;
mod notation;
mod parser;
mod reader;

pub use reader::AnswerReader;
