//! Guessing a function's signature, in a language that must be told it.

use itertools::Itertools;

use super::guesser::{Guess, Guesser, MOST};
use super::shape::Shape;
use crate::challenge::Facts;
use crate::challenge::calling::Spare;
use crate::judge::check::Check;

impl Guesser<'_> {
    pub(super) fn spares(&self, facts: &Facts) -> Vec<Guess> {
        let is_custom = self
            .call(facts)
            .is_some_and(|call| call.types.text.iter().any(|text| text.ends_with('*')));
        let spare = match self.answer_shape(facts) {
            Shape::List(_) => Spare::List,
            Shape::Text | Shape::Character => Spare::Text,
            _ => Spare::Number,
        };
        let spared = (is_custom && facts.input.is_none()).then(|| {
            (
                2,
                Facts {
                    spare: Some(spare),
                    ..facts.clone()
                },
            )
        });
        [(0, facts.clone())].into_iter().chain(spared).collect()
    }

    fn answer_shape(&self, facts: &Facts) -> Shape {
        Shape::of(self.cases(facts).into_iter().map(Check::example))
    }

    /// Arguments of one shape are taken to have one type.
    pub(super) fn types(&self, facts: &Facts) -> Vec<Guess> {
        let Some(call) = self.call(facts).filter(|call| call.is_typed()) else {
            return vec![(0, facts.clone())];
        };
        let columns = if facts.input.is_some() {
            Some(Vec::new())
        } else {
            self.argument_columns(facts)
        };
        let Some(mut shapes) = columns.map(|columns| columns.iter().map(Shape::of).collect_vec())
        else {
            return Vec::new();
        };
        if let Some(spare) = shapes.last_mut().filter(|_| facts.spare.is_some()) {
            *spare = self.answer_shape(facts);
        }
        let lists = shapes
            .iter()
            .map(|shape| shape.types(&call.types))
            .collect_vec();
        let kinds = lists.iter().unique().take(3).collect_vec();
        let mut guesses = Vec::new();
        for choice in kinds
            .iter()
            .map(|kind| kind.iter().take(8))
            .multi_cartesian_product()
        {
            let chosen = |list: &Vec<_>| {
                kinds
                    .iter()
                    .position(|kind| *kind == list)
                    .map(|at| choice[at])
                    .or(list.first())
                    .cloned()
            };
            let types = lists
                .iter()
                .filter_map(chosen)
                .map(|(_, name)| name)
                .collect_vec();
            let cost: usize = choice.iter().map(|(cost, _)| cost).sum();
            guesses.push((
                cost,
                Facts {
                    types: types.clone(),
                    ..facts.clone()
                },
            ));
            for returns in call.returns.iter().skip(1) {
                // Java's code shows when there is no result, and only text is worth a cast in C.
                let more = match returns.as_str() {
                    "void" if self.code.contains("return") => continue,
                    "void" => {
                        usize::from(!self.code.contains(['{']) && !self.code.contains("print")) * 3
                    }
                    _ if self.answer_shape(facts) == Shape::Text => 1,
                    _ => continue,
                };
                guesses.push((
                    cost + more,
                    Facts {
                        types: types.clone(),
                        returns: Some(returns.clone()),
                        ..facts.clone()
                    },
                ));
            }
        }
        guesses.sort_by_key(|(cost, _)| *cost);
        guesses.truncate(MOST / 10);
        guesses
    }
}
