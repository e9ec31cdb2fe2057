//! Golfing by machine: the shortest programs for a challenge, and shorter forms of an entry.
//!
//! Values never leave their thread, so threads share only bytes and digests.

mod alarm;
mod code;
mod crew;
mod digest;
mod exhaustive;
mod finds;
mod guided;
mod hopeless;
mod luck;
mod model;
mod options;
mod ordering;
mod report;
mod schedule;
mod shorten;
mod spy;
#[cfg(test)]
mod tests;
mod trials;
mod ways;

pub use alarm::Stop;
pub use finds::Find;
pub use options::{Options, Progress, Shard};
pub use report::{Keyed, Report};
pub use schedule::search;
pub use shorten::{FURTHER_CASES, Refusal, Shortened, cases_for_shortening, shorten_entry};
