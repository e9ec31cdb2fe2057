//! The ways in which an entry might be called, the likeliest first. A way costs the sum of its choices.

use itertools::Itertools;

use super::guesser::{Guess, Guesser, MOST};
use crate::challenge::Facts;

impl Guesser<'_> {
    pub fn guesses(&self, base: &Facts) -> Vec<Facts> {
        let steps: [fn(&Self, &Facts) -> Vec<Guess>; 9] = [
            Self::terms,
            Self::calls,
            Self::flags,
            Self::channels,
            Self::orders,
            Self::forms,
            Self::separators,
            Self::spares,
            Self::types,
        ];
        let mut guesses = vec![(0, base.clone())];
        for step in steps {
            let choices = |(cost, facts): &Guess| {
                step(self, facts)
                    .into_iter()
                    .map(|(more, facts)| (cost + more, facts))
                    .collect_vec()
            };
            guesses = guesses
                .iter()
                .flat_map(choices)
                .sorted_by_key(|(cost, _)| *cost)
                .take(MOST)
                .collect();
        }
        guesses.into_iter().map(|(_, facts)| facts).collect()
    }
}
