//! Dictionary text: one number that spells words, characters and copies of earlier stretches.

mod format;
mod odds;
mod packing;
#[cfg(test)]
mod tests;
pub mod words;

pub use format::unpack;
pub use packing::pack;
