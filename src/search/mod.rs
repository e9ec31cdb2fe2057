//! Finds short programs for a challenge, and shorter forms of an entry. `schedule` divides the time
//! among three passes: `exhaustive`, `guided` and `shorten`.
//!
//! Candidates are screened by quick `trials`, but a program is reported only after the judge has
//! passed its bytes. Values never leave their thread, so threads share only bytes and digests.

mod code;
mod digest;
mod exhaustive;
mod finds;
mod guided;
mod luck;
mod model;
mod options;
mod ordering;
mod probe;
mod pruning;
mod report;
mod schedule;
mod shorten;
mod stop_signal;
#[cfg(test)]
mod tests;
mod trials;
mod ways;
mod workers;

pub use finds::Find;
pub use options::{Progress, SearchOptions, Shard};
pub use report::{KeyedFind, SearchReport};
pub use schedule::search;
pub use shorten::{FURTHER_CASES, shorten_entry};
#[cfg(feature = "native")]
pub use shorten::{Refusal, Shortened, cases_for_shortening};
pub use stop_signal::Stop;
