//! Guessing a function's signature, in a language that must be told it.

use itertools::Itertools;

use super::guesser::{Guess, Guesser, MOST, guess};
use crate::challenge::Facts;
use crate::challenge::calling::Spare;
use crate::judge::fit::shape::ValueShape;

impl Guesser<'_> {
    pub(super) fn spares(&self, facts: &Facts) -> Vec<Guess> {
        let is_custom = self.call(facts).is_some_and(|call| call.pointers);
        let spare = match self.answer_shape(facts) {
            ValueShape::List(_) => Spare::List,
            ValueShape::Text | ValueShape::Character => Spare::Text,
            _ => Spare::Number,
        };
        let spared = (is_custom && facts.input.is_none())
            .then(|| guess(2, facts, |it| it.spare = Some(spare)));
        [(0, facts.clone())].into_iter().chain(spared).collect()
    }

    /// Arguments of one shape are taken to have one type.
    pub(super) fn types(&self, facts: &Facts) -> Vec<Guess> {
        let Some(call) = self.call(facts).filter(|call| call.is_typed()) else {
            return vec![(0, facts.clone())];
        };
        let columns = facts
            .input
            .map_or_else(|| self.argument_columns(facts), |_| Some(Vec::new()));
        let Some(mut shapes) =
            columns.map(|columns| columns.iter().map(ValueShape::of).collect_vec())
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
            let is_linked = |name: &String| self.is_named_in_link(without_package(name));
            let unlinked = usize::from(!types.iter().all(is_linked));
            let cost = choice.iter().map(|(cost, _)| cost).sum::<usize>() + 2 * unlinked;
            let typed = |returns| Facts {
                types: types.clone(),
                returns,
                ..facts.clone()
            };
            guesses.push((cost, typed(None)));
            for returns in call.returns.iter().skip(1) {
                let more = match call.returns_when.get(returns) {
                    Some(sign) if sign.is_in(self.code) => 0,
                    None if call.types.text.contains(returns)
                        && self.answer_shape(facts) == ValueShape::Text =>
                    {
                        1
                    }
                    _ => continue,
                };
                guesses.push((cost + more, typed(Some(returns.clone()))));
            }
        }
        guesses.sort_by_key(|(cost, _)| *cost);
        guesses.truncate(MOST / 10);
        guesses
    }
}

/// A type's name, as code that imports it would write.
fn without_package(name: &str) -> &str {
    let outer = name.split('<').next().unwrap_or(name);
    &name[outer.rfind(['.', ':']).map_or(0, |at| at + 1)..]
}
