//! Golfing by machine: the shortest programs for a challenge, and shorter forms of an entry.
//!
//! Values never leave their thread, so threads share only bytes and digests.

mod alarm;
mod bytes;
mod code;
mod crew;
mod digest;
mod endings;
mod finds;
mod grammar;
mod holes;
mod hopeless;
mod likely;
mod literals;
mod options;
mod ordering;
mod prefixes;
mod report;
mod shorten;
mod shortest;
mod stage;
#[cfg(test)]
mod tests;
mod trials;

pub use alarm::Stop;
pub use options::{Options, Progress, Shard};
pub use report::Report;
pub use shorten::{FURTHER_CASES, Refusal, Shortened, cases_for_shortening, shorten_entry};

use self::crew::Crew;
use self::finds::Finds;
use self::shortest::Shortest;
use crate::challenge::{Challenge, Error};
use crate::judge::RandomCase;

/// The shortest programs that pass the table and the further cases.
pub fn search(
    challenge: &Challenge,
    further: &[RandomCase],
    options: &Options,
    progress: &dyn Fn(&Progress),
) -> Result<Report, Error> {
    let finds = Finds::new(options.count);
    let crew = Crew::new(challenge, further, options, progress, &finds);
    let mut shortest = Shortest::new(&crew)?;
    shortest.search(options.max_bytes, &finds)?;
    Ok(Report::new(&crew, &shortest, &finds))
}
