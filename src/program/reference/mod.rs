//! The table of commands as a manual. All of its text comes from the rows, so it cannot go stale.

#[cfg(feature = "native")]
mod page;
mod wording;

#[cfg(feature = "native")]
pub use page::markdown;
#[cfg(test)]
pub use page::unassigned;
#[cfg(feature = "native")]
pub use wording::arguments;
pub use wording::{accepted_types, summary, usage};
