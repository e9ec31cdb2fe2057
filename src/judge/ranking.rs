//! The order of a leaderboard.

use itertools::Itertools;
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::verdict::{Status, Verdict};
use crate::challenge::Challenge;

pub struct Standings<'a> {
    pub challenge: &'a Challenge,
    pub random_cases: usize,
    /// The ranked entries first.
    pub verdicts: Vec<Verdict>,
}

impl Standings<'_> {
    /// The first passing entry of each language, in order of rank.
    pub fn best_per_language(&self) -> impl Iterator<Item = &Verdict> {
        let passing = self
            .verdicts
            .iter()
            .filter(|verdict| verdict.status == Status::Pass);
        passing.unique_by(|verdict| verdict.language.as_str())
    }
}

/// Sorts the entries and ranks those that pass: by score, then by date, with the undated last.
pub fn rank(verdicts: &mut [Verdict]) {
    let standing = |verdict: &Verdict| {
        let date = verdict.date.as_deref().and_then(instant);
        (
            verdict.status,
            verdict.score.unwrap_or(usize::MAX),
            date.is_none(),
            date,
        )
    };
    verdicts.sort_by_cached_key(|it| (standing(it), it.entry.clone(), it.path.clone()));
    let mut ahead = 0;
    for tied in verdicts.chunk_by_mut(|a, b| standing(a) == standing(b)) {
        for verdict in tied
            .iter_mut()
            .filter(|verdict| verdict.status == Status::Pass)
        {
            verdict.rank = Some(ahead + 1);
        }
        ahead += tied.len();
    }
}

/// A date or a time with no offset is taken as UTC.
fn instant(date: &str) -> Option<Timestamp> {
    let in_utc = || {
        Offset::UTC
            .to_timestamp(date.parse::<DateTime>().ok()?)
            .ok()
    };
    date.parse().ok().or_else(in_utc)
}
