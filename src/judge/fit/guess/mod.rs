//! Lists the ways in which an entry might be called, the likeliest first. Each choice has a cost,
//! and a way costs the sum of its choices.

mod calls;
mod guesser;
mod inputs;
mod link_hints;
mod types;

pub use guesser::Guesser;
use guesser::{Guess, MOST};
use itertools::Itertools;

use crate::challenge::Facts;

impl Guesser<'_> {
    pub fn guesses(&self, base: &Facts) -> Vec<Facts> {
        let then = |guesses: Vec<Guess>, step: fn(&Self, &Facts) -> Vec<Guess>| {
            let choices = |(cost, facts): &Guess| {
                let choices = step(self, facts).into_iter();
                choices
                    .map(|(more, facts)| (cost + more, facts))
                    .collect_vec()
            };
            let all = guesses
                .iter()
                .flat_map(choices)
                .sorted_by_key(|(cost, _)| *cost);
            all.take(MOST).collect_vec()
        };
        let passing = [
            Self::terms,
            Self::calls,
            Self::flags,
            Self::channels,
            Self::positions,
            Self::orders,
            Self::forms,
            Self::separators,
        ];
        let guesses = passing.into_iter().fold(vec![(0, base.clone())], then);
        let guesses = [Self::spares, Self::types]
            .into_iter()
            .fold(self.as_linked(guesses), then);
        guesses.into_iter().map(|(_, facts)| facts).collect()
    }
}
