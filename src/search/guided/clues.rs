//! Signs that a state is near the answers, such as having as many items as they do.
//!
//! No sign has a weight of its own. The fewer of a problem's states show it, the more it is worth.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::search::model::Outline;

const SIGNS: usize = 12;
/// Most rare signs mislead, so each earns only this share of its rarity.
const TRUST: f32 = 0.45;

pub struct Clues {
    /// Scratch space, which is kept to save allocating it for each state.
    map: FxHashMap<u64, u64>,
    /// For each set of signs, how many states have shown all of them.
    counts: Vec<u32>,
}

impl Clues {
    pub fn new() -> Self {
        Self {
            map: FxHashMap::default(),
            counts: vec![0; 1 << SIGNS],
        }
    }

    /// How many bits further a state with these values on top is worth following.
    pub fn bonus(&mut self, tops: &[Outline], answers: &[Outline]) -> f32 {
        if tops.len() != answers.len() {
            return 0.0;
        }
        let signs = self
            .signs(tops, answers)
            .into_iter()
            .fold(0, |all, it| all << 1 | usize::from(it));
        let subsets = std::iter::successors(Some(signs), |set| Some(set.checked_sub(1)? & signs));
        subsets.for_each(|set| self.counts[set] = self.counts[set].saturating_add(1));
        let rarity = (self.counts[0] as f32 + 8.0) / (self.counts[signs] as f32 + 1.0);
        TRUST * rarity.log2()
    }

    fn signs(&mut self, tops: &[Outline], answers: &[Outline]) -> [bool; SIGNS] {
        let cases = || tops.iter().zip(answers);
        let always = |holds: fn(&Outline, &Outline) -> bool| cases().all(|(a, b)| holds(a, b));
        // Count the pairs of cases that have equal tops, equal answers, and both.
        let (mut equal_tops, mut equal_answers, mut both_equal) = (0, 0, 0);
        let (mut rises, mut falls) = (0, 0);
        for (place, (top, answer)) in cases().enumerate() {
            for (other_top, other_answer) in cases().take(place) {
                let is_same_top = top.digest == other_top.digest;
                let is_same_answer = answer.digest == other_answer.digest;
                equal_tops += usize::from(is_same_top);
                equal_answers += usize::from(is_same_answer);
                both_equal += usize::from(is_same_top && is_same_answer);
                let slope = (top.size - other_top.size) * (answer.size - other_answer.size);
                rises += usize::from(slope > 0.0);
                falls += usize::from(slope < 0.0);
            }
        }
        let determines = both_equal == equal_tops;
        let has_as_many = always(|top, answer| top.leaves.len() == answer.leaves.len());
        let is_long = answers.iter().any(|answer| answer.leaves.len() > 1);
        let lines_up = has_as_many && is_long && {
            self.map.clear();
            let mut pairs = cases().flat_map(|(top, answer)| top.leaves.iter().zip(&answer.leaves));
            pairs.all(|(&from, &to)| match self.map.entry(from) {
                Entry::Occupied(known) => *known.get() == to,
                Entry::Vacant(new) => *new.insert(to) == to,
            })
        };
        let right = cases()
            .filter(|(top, answer)| top.digest == answer.digest)
            .count();
        [
            determines,
            determines && equal_tops > 0 && 6 * both_equal >= equal_answers,
            determines && equal_tops > 0 && 5 * both_equal >= 2 * equal_answers,
            determines && rises.min(falls) == 0 && rises + falls > 0,
            determines && 2 * right >= answers.len(),
            always(|top, answer| top.is_sequence && answer.is_sequence && top.size == answer.size),
            has_as_many && is_long,
            lines_up,
            always(|top, answer| top.bag == answer.bag),
            determines && always(Outline::covers),
            determines && always(|top, answer| answer.covers(top)),
            determines && always(sizes_divide),
        ]
    }
}

/// Whether one size is a multiple of the other.
fn sizes_divide(top: &Outline, answer: &Outline) -> bool {
    let (top, answer) = (top.size.abs(), answer.size.abs());
    let (small, large) = (top.min(answer), top.max(answer));
    small == 0.0 && large < 2.0 || large % small == 0.0
}
