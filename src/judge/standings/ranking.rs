//! The order of a leaderboard.

use itertools::Itertools;
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use crate::challenge::{Challenge, Claim};
use crate::judge::verdict::{Status, Verdict};

pub struct Standings<'a> {
    pub challenge: &'a Challenge,
    pub hidden_cases: usize,
    pub random_cases: usize,
    /// The ranked entries first.
    pub verdicts: Vec<Verdict>,
}

impl Standings<'_> {
    /// The first ranked entry of each language, in order of rank.
    pub fn best_per_language(&self) -> impl Iterator<Item = &Verdict> {
        let ranked = self.verdicts.iter().filter(|it| it.rank.is_some());
        ranked.unique_by(|verdict| verdict.language.as_str())
    }

    /// Gives every entry, passing or not, by score and then by date. An entry that is not counted
    /// is placed by its claim.
    pub fn by_score(&self) -> impl Iterator<Item = &Verdict> {
        let size = |verdict: &Verdict| {
            let claim = verdict.claimed.filter(|_| verdict.claim_only);
            let size = verdict.score.map(Claim::from).or(claim);
            size.map_or(f64::INFINITY, Claim::bytes)
        };
        let by_date = self.verdicts.iter().sorted_by_cached_key(|it| posted(it));
        by_date.sorted_by(|a, b| size(a).total_cmp(&size(b)))
    }
}

/// Sorts the entries and ranks those that pass and are counted: by score, then by date.
pub fn rank(verdicts: &mut [Verdict]) {
    let standing = |verdict: &Verdict| {
        let score = verdict.score.unwrap_or(usize::MAX);
        (verdict.status, score, posted(verdict))
    };
    verdicts.sort_by_cached_key(|it| (standing(it), it.entry.clone(), it.path.clone()));
    let mut ahead = 0;
    for tied in verdicts.chunk_by_mut(|a, b| standing(a) == standing(b)) {
        for verdict in tied
            .iter_mut()
            .filter(|verdict| verdict.status == Status::Pass && !verdict.claim_only)
        {
            verdict.rank = Some(ahead + 1);
        }
        ahead += tied.len();
    }
}

/// The undated come last.
fn posted(verdict: &Verdict) -> Timestamp {
    let date = verdict.date.as_deref().and_then(instant);
    date.unwrap_or(Timestamp::MAX)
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
