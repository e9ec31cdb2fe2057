//! Guessing what is called, with which flags, and where its input arrives.

use itertools::Itertools;

use super::guesser::{Guess, Guesser};
use crate::challenge::Facts;
use crate::challenge::calling::{InputMethod, Terms};
use crate::challenge::languages::{Call, Takes};
use crate::table::Kind;

impl Guesser<'_> {
    pub(super) fn terms(&self, facts: &Facts) -> Vec<Guess> {
        match self.judge.challenge.table.kind {
            Kind::Sequence => Terms::ALL
                .map(|terms| {
                    (
                        0,
                        Facts {
                            sequence: Some(terms),
                            ..facts.clone()
                        },
                    )
                })
                .into(),
            _ => vec![(0, facts.clone())],
        }
    }

    pub(super) fn calls(&self, facts: &Facts) -> Vec<Guess> {
        let Some(language) = self.language.filter(|_| facts.footer.is_none()) else {
            return vec![(0, facts.clone())];
        };
        let is_program = language
            .program
            .as_ref()
            .is_none_or(|sign| sign.is_in(self.code));
        let mut guesses = vec![(if is_program { 0 } else { 3 }, facts.clone())];
        let inputs = self.cases(facts)[0].inputs.len();
        for (name, call) in &language.calls {
            let is_needless = ["stdin", "args"].contains(&name.as_str())
                || call.takes == Takes::Curried && inputs < 2;
            if is_needless
                || call
                    .when
                    .as_ref()
                    .is_some_and(|sign| !sign.is_in(self.code))
            {
                continue;
            }
            let is_anonymous = call
                .anonymous
                .as_ref()
                .map_or(call.names.is_none(), |sign| sign.is_in(self.code));
            let functions = is_anonymous
                .then_some(None)
                .into_iter()
                .chain(names(call, self.code).map(Some));
            guesses.extend(functions.enumerate().map(|(rank, function)| {
                (
                    usize::from(is_program) + rank,
                    Facts {
                        call: Some(name.clone()),
                        function,
                        ..facts.clone()
                    },
                )
            }));
        }
        guesses
    }

    pub(super) fn flags(&self, facts: &Facts) -> Vec<Guess> {
        let Some(language) = self.language else {
            return vec![(0, facts.clone())];
        };
        let given = &facts.flags;
        let mut choices = vec![(0, given.clone()), (2, Vec::new())];
        // Those for reading lines mean nothing to a function.
        let usual = language
            .usual_flags
            .iter()
            .filter(|_| !self.takes_parameters(facts));
        for (rank, usual) in usual.enumerate() {
            choices.push((1 + rank / 2, usual.clone()));
            choices.push((2 + rank / 2, [given.as_slice(), usual].concat()));
        }
        let free = language
            .free_flags
            .iter()
            .filter(|(_, sign)| sign.is_in(self.code));
        let free = free.map(|(flag, _)| flag.clone()).collect_vec();
        let whole = |(cost, mut flags): (usize, Vec<String>)| {
            flags.extend(
                free.iter()
                    .filter(|flag| !flags.contains(flag))
                    .cloned()
                    .collect_vec(),
            );
            (
                cost,
                Facts {
                    flags,
                    ..facts.clone()
                },
            )
        };
        choices
            .into_iter()
            .map(whole)
            .unique_by(|(_, facts)| facts.flags.clone())
            .collect()
    }

    pub(super) fn channels(&self, facts: &Facts) -> Vec<Guess> {
        let mut guesses = vec![(0, facts.clone())];
        if self.language.is_none()
            || self
                .cases(facts)
                .iter()
                .all(|check| check.inputs.is_empty())
        {
            return guesses;
        }
        let mentions = |signs: &[&str]| signs.iter().any(|sign| self.code.contains(sign));
        let (input, cost) = match self.takes_parameters(facts) {
            true if mentions(&[
                "getchar",
                "scanf",
                "gets",
                "input(",
                "prompt",
                "scan(",
                "cin",
                "System.in",
            ]) =>
            {
                (InputMethod::Stdin, 2)
            }
            true => return guesses,
            false
                if mentions(&[
                    "arg", "ARG", "Arg", "$*", "$1", "$@", "pop", "shift", "...", "a[0]", "param",
                ]) =>
            {
                (InputMethod::Args, 0)
            }
            false => (InputMethod::Args, 2),
        };
        guesses.push((
            cost,
            Facts {
                input: Some(input),
                ..facts.clone()
            },
        ));
        guesses
    }
}

/// The functions that the code defines: `f` first, and then from the last.
fn names(call: &Call, code: &str) -> impl Iterator<Item = String> {
    let mut depth = 0_usize;
    let is_outside = |character: &char| {
        depth -= usize::from(*character == '}' && depth > 0);
        let is_outside = depth == 0 || !call.outermost;
        depth += usize::from(*character == '{');
        is_outside
    };
    let outline: String = code.chars().filter(is_outside).collect();
    let found = call.names.iter().flat_map(|names| names.groups(&outline));
    let names = found
        .map(|name| name.as_str().to_owned())
        .filter(|name| name != "main")
        .collect_vec();
    names
        .into_iter()
        .rev()
        .unique()
        .sorted_by_key(|name| name != "f")
        .take(4)
}
