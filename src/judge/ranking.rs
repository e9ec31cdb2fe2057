//! The order of a leaderboard.

use itertools::Itertools;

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
    fn standing(verdict: &Verdict) -> (Status, usize, bool, Option<&str>) {
        let score = verdict.score.unwrap_or(usize::MAX);
        (
            verdict.status,
            score,
            verdict.date.is_none(),
            verdict.date.as_deref(),
        )
    }
    verdicts
        .sort_by(|a, b| (standing(a), &a.entry, &a.path).cmp(&(standing(b), &b.entry, &b.path)));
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
