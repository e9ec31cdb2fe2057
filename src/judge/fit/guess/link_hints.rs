//! What an answer's link shows about its call. It orders the guesses, and decides nothing.

use itertools::Itertools;

use super::guesser::{Guess, Guesser};
use crate::challenge::Facts;
use crate::judge::calling::arguments::arguments;
use crate::judge::check::Check;
use crate::value::Value;

/// The extra cost of a guess that does not match the link.
const UNSHOWN: usize = 2;
const MOST_CASES: usize = 12;

impl Guesser<'_> {
    /// Puts first the guesses under which some case is given as the link gives it.
    pub(super) fn as_linked(&self, guesses: Vec<Guess>) -> Vec<Guess> {
        let link = &self.link;
        let (frame, lines) = (
            squashed(&self.frame()),
            format!("\n{}\n", unquoted(&link.input)),
        );
        let words = link.arguments.iter().map(|it| unquoted(it)).collect_vec();
        if frame.is_empty() && link.input.is_empty() && words.is_empty() {
            return guesses;
        }
        let is_shown = |facts: &Facts, check: &Check| {
            let launch = self
                .caller(facts)?
                .launch(&check.inputs, &check.written, 0)
                .ok()?;
            Some(match (launch.input.trim(), launch.arguments.as_slice()) {
                ("", []) => {
                    let given = arguments(&check.inputs, facts).ok()?.concat();
                    let call = squashed(&given.iter().map(Value::literal).join(","));
                    call.len() > 2 && frame.contains(&call)
                }
                ("", given) => given
                    .iter()
                    .map(|it| unquoted(it))
                    .eq(words.iter().cloned()),
                (input, _) => lines.contains(&format!("\n{}\n", unquoted(input))),
            })
        };
        let priced = |(cost, facts): Guess| {
            let mut cases = self.judge.checks.iter().take(MOST_CASES);
            let is_shown = cases.any(|check| is_shown(&facts, check) == Some(true));
            (cost + if is_shown { 0 } else { UNSHOWN }, facts)
        };
        guesses.into_iter().map(priced).collect()
    }

    /// The link's code around the answer's.
    pub(super) fn frame(&self) -> String {
        [self.link.header.as_str(), &self.link.footer].concat()
    }

    /// Whether the link's own code has this name as a whole word.
    pub(super) fn is_named_in_link(&self, name: &str) -> bool {
        let frame = self.frame();
        let is_within = |c: char| c.is_alphanumeric() || c == '[';
        let mut places = frame.match_indices(name).map(|(at, _)| at);
        places.any(|at| {
            !frame[..at].ends_with(char::is_alphanumeric)
                && !frame[at + name.len()..].starts_with(is_within)
        })
    }

    /// What stands between a case's first two arguments in the link's input.
    pub(super) fn linked_separator(&self, facts: &Facts) -> Option<String> {
        let given = [&self.link.input]
            .into_iter()
            .chain(&self.link.arguments)
            .collect_vec();
        let between = |check: &Check| {
            let values = arguments(&check.inputs, facts).ok()?.concat();
            let [first, second] = [values.first()?, values.get(1)?].map(Value::to_string);
            let mut lines = given.iter().flat_map(|text| text.lines());
            lines.find_map(|line| {
                let (between, _) = line.strip_prefix(&first)?.split_once(&second)?;
                let is_mark =
                    (1..=3).contains(&between.len()) && !between.contains(char::is_alphanumeric);
                is_mark.then(|| between.to_owned())
            })
        };
        self.judge.checks.iter().take(MOST_CASES).find_map(between)
    }
}

/// Normalises text to one kind of quote, and no space after a comma.
fn unquoted(text: &str) -> String {
    text.trim().replace('\'', "\"").replace(", ", ",")
}

/// Normalises a call's arguments, so that they look the same in any language, curried or not.
fn squashed(code: &str) -> String {
    let code: String = code.split_whitespace().collect();
    code.replace(['\'', '`'], "\"")
        .replace(")(", ",")
        .replace('{', "[")
        .replace('}', "]")
}
