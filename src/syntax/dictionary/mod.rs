//! Dictionary text is one number that spells words, characters and copies of earlier stretches.
//!
//! The word list and the odds are part of the format, so neither may change.

mod format;
mod odds;
mod packing;
#[cfg(test)]
mod tests;
pub mod words;

pub use format::unpack;
pub use packing::pack;
