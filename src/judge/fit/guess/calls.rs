//! Guessing what is called, with which flags, and where its input arrives.

use itertools::Itertools;

use super::guesser::{Guess, Guesser, guess};
use crate::challenge::Facts;
use crate::challenge::calling::{InputMethod, Terms};
use crate::challenge::languages::{Call, LazyRegex, Takes};
use crate::table::Kind;

impl Guesser<'_> {
    pub(super) fn terms(&self, facts: &Facts) -> Vec<Guess> {
        match self.judge.challenge.table.kind {
            Kind::Sequence => Terms::ALL
                .map(|terms| guess(0, facts, |it| it.sequence = Some(terms)))
                .into(),
            _ => vec![(0, facts.clone())],
        }
    }

    pub(super) fn calls(&self, facts: &Facts) -> Vec<Guess> {
        let Some(language) = self.language.filter(|_| facts.footer.is_none()) else {
            return vec![(0, facts.clone())];
        };
        let is_program = self.may_be_a_program();
        let mut guesses = vec![(if is_program { 0 } else { 3 }, facts.clone())];
        for (name, call) in &language.calls {
            let is_needless = ["stdin", "args"].contains(&name.as_str());
            let is_unsuited = call.when.as_ref().is_some_and(|it| !it.is_in(self.code));
            if is_needless || is_unsuited {
                continue;
            }
            let is_anonymous = call
                .anonymous
                .as_ref()
                .map_or(call.names.is_none(), |sign| sign.is_in(self.code));
            let functions = is_anonymous
                .then_some(None)
                .into_iter()
                .chain(self.names(call).map(Some));
            guesses.extend(functions.enumerate().map(|(rank, function)| {
                let cost = usize::from(is_program) + rank + 2 * usize::from(call.rare);
                guess(cost, facts, |it| {
                    (it.call, it.function) = (Some(name.clone()), function)
                })
            }));
        }
        guesses
    }

    pub(super) fn flags(&self, facts: &Facts) -> Vec<Guess> {
        let Some(language) = self.language else {
            return vec![(0, facts.clone())];
        };
        let given = &facts.flags;
        let mut choices = vec![(0, given.clone()), (3, Vec::new())];
        // A heading often leaves out a flag that only loads a library.
        let linked = given.iter().chain(&self.link.flags).unique().cloned();
        choices.extend(language.values.is_none().then(|| (1, linked.collect())));
        // The usual flags are for reading lines, which means nothing to a function.
        let is_function = self.takes_parameters(facts) || self.is_only_a_function();
        let usual = language.usual_flags.iter().filter(|_| !is_function);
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
            let missing = free.iter().filter(|flag| !flags.contains(flag));
            flags.extend(missing.cloned().collect_vec());
            guess(cost, facts, |it| it.flags = flags)
        };
        choices
            .into_iter()
            .map(whole)
            .unique_by(|(_, facts)| facts.flags.clone())
            .collect()
    }

    pub(super) fn channels(&self, facts: &Facts) -> Vec<Guess> {
        let has_input = self.cases(facts).iter().any(|it| !it.inputs.is_empty());
        let Some(caller) = self.caller(facts).filter(|_| has_input) else {
            return vec![(0, facts.clone())];
        };
        let language = caller.language;
        let has = |sign: &Option<LazyRegex>| sign.as_ref().is_some_and(|it| it.is_in(self.code));
        let (reads_input, reads_arguments) =
            (has(&language.reads_input), has(&language.reads_arguments));
        let by = |cost, input| guess(cost, facts, |it| it.input = input);
        let (stdin, args) = (Some(InputMethod::Stdin), Some(InputMethod::Args));
        match caller.channel() {
            None if reads_input => vec![by(0, None), by(1, stdin)],
            None => vec![by(0, None)],
            Some(InputMethod::Args) => vec![by(0, None), by(3, stdin)],
            // This interpreter has only one way of reading values.
            Some(InputMethod::Stdin) if language.values.is_some() => vec![by(0, None)],
            Some(InputMethod::Stdin) if reads_arguments => {
                vec![by(usize::from(!reads_input), None), by(0, args)]
            }
            Some(InputMethod::Stdin) if language.reads_arguments.is_some() => {
                vec![by(0, None), by(4, args)]
            }
            Some(InputMethod::Stdin) => vec![by(0, None), by(2, args)],
        }
    }

    fn may_be_a_program(&self) -> bool {
        let sign = self.language.and_then(|it| it.program.as_ref());
        sign.is_none_or(|sign| sign.is_in(self.code))
    }

    fn is_only_a_function(&self) -> bool {
        let calls = self.language.iter().flat_map(|it| it.calls.values());
        let functions = calls.filter(|it| it.takes != Takes::Input);
        let mut signs = functions.flat_map(|it| &it.when);
        !self.may_be_a_program() && signs.any(|sign| sign.is_in(self.code))
    }

    /// The functions that the code defines: any that its link calls, then `f`, and then from the last.
    fn names(&self, call: &Call) -> impl Iterator<Item = String> {
        const MOST: usize = 6;
        let mut depth = 0_usize;
        let is_outside = |character: &char| {
            depth -= usize::from(*character == '}' && depth > 0);
            let is_outside = depth == 0 || !call.outermost;
            depth += usize::from(*character == '{');
            is_outside
        };
        let outline: String = self.code.chars().filter(is_outside).collect();
        let found = call.names.iter().flat_map(|names| names.groups(&outline));
        // A program's own entry point is no answer.
        let program = self.language.and_then(|it| it.program.as_ref());
        let is_main =
            |name: &str| name.len() > 3 && program.is_some_and(|it| it.is_in(&format!("{name}(")));
        let names = found
            .map(|name| name.as_str())
            .filter(|name| !is_main(name))
            .collect_vec();
        let names = names.into_iter().rev().unique().map(str::to_owned);
        names
            .sorted_by_key(|name| (!self.is_named_in_link(name), name != "f"))
            .take(MOST)
    }
}
