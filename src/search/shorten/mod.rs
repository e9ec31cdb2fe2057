//! Makes a passing program shorter, by editing its bytes and by replacing stretches of its tree.
//!
//! Each gain passes the judge before it is built on, so the best so far is always a valid entry.

mod attempt;
mod edits;
mod phases;
mod policy;
mod solving;
mod stretch;
mod tactics;
mod variants;

pub use policy::{FURTHER_CASES, shorten_entry, shorten_find};
#[cfg(feature = "native")]
pub use policy::{Refusal, Shortened, cases_for_shortening};
#[cfg(test)]
pub use solving::parts;
