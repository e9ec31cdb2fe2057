//! The order of a leaderboard.

use super::verdict::{Status, Verdict};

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
