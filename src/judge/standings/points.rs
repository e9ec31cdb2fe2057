//! A contest's overall table.

use std::collections::HashMap;

use super::ranking::Standings;

/// What the best entry on a challenge earns.
const MOST_POINTS: f64 = 1000.0;

pub struct Standing {
    pub author: String,
    pub rank: usize,
    pub points: f64,
    /// For each challenge, the score of the author's best passing entry.
    pub scores: Vec<Option<usize>>,
}

/// Ranks the authors, most points first. Equal points share a rank.
pub fn overall(authors: &[String], challenges: &[Standings]) -> Vec<Standing> {
    let unscored = |author: &String| Standing {
        author: author.clone(),
        rank: 0,
        points: 0.0,
        scores: vec![None; challenges.len()],
    };
    let mut table: Vec<Standing> = authors.iter().map(unscored).collect();
    let rows: HashMap<&String, usize> = authors.iter().zip(0..).collect();
    for (column, challenge) in challenges.iter().enumerate() {
        let ranked = challenge.verdicts.iter().filter(|it| it.rank.is_some());
        let mut best = None;
        for (author, score) in ranked.filter_map(|it| it.author.as_ref().zip(it.score)) {
            let (standing, best) = (&mut table[rows[author]], *best.get_or_insert(score));
            if standing.scores[column].is_none() {
                standing.scores[column] = Some(score);
                standing.points += match score == best {
                    true => MOST_POINTS,
                    false => MOST_POINTS * best as f64 / score as f64,
                };
            }
        }
    }
    // Rounded, so that thirds add up to a tie as they do on paper.
    for standing in &mut table {
        standing.points = (standing.points * 1e6).round() / 1e6;
    }
    table.sort_by(|a, b| b.points.total_cmp(&a.points));
    let mut ahead = 0;
    for tied in table.chunk_by_mut(|a, b| a.points == b.points) {
        tied.iter_mut().for_each(|it| it.rank = ahead + 1);
        ahead += tied.len();
    }
    table
}
