//! The ways in which the site's rules let an entry give a sequence.

use std::rc::Rc;

use itertools::Itertools;

use super::calling::AnswerReader;
use super::check::{Check, Rules};
use super::limits::StopReason;
use super::output_text::terms_in;
use super::printed::{Ending, Printed};
use super::tally::FailureCause;
use crate::challenge::calling::{OutputFormat, Terms};
use crate::value::Value;

/// Rewrites the cases for the nth term from 1 as cases for another way of giving the sequence. An
/// endless entry is run once, with no input.
pub fn recast(from_one: &[Check], rules: &Rc<Rules>, terms: Terms) -> Vec<Check> {
    let first = |count: usize| {
        let literals = from_one[..count]
            .iter()
            .map(|check| check.example().literal());
        format!("[{}]", literals.format(", "))
    };
    let recast = |(index, original): (usize, &Check)| {
        let mut check = match terms {
            Terms::FirstN => rules.check_list(vec![Value::from(index + 1)], &first(index + 1)),
            _ => rules.check(vec![Value::from(index)], &original.example().to_string()),
        };
        (check.case, check.line) = (original.case, original.line);
        check
    };
    match terms {
        Terms::Forever => vec![rules.check_list(Vec::new(), &first(from_one.len()))],
        _ => from_one.iter().enumerate().map(recast).collect(),
    }
}

/// Several terms may have any of the usual separators between them.
pub fn reader<'a>(own: &AnswerReader<'a>, terms: Terms) -> AnswerReader<'a> {
    let output = matches!(terms, Terms::FirstN | Terms::Forever).then_some(OutputFormat::Value);
    AnswerReader {
        output: own.output.or(output),
        is_endless: terms == Terms::Forever,
        ..own.clone()
    }
}

/// What an endless program printed, as if it had been run for each of `count` terms.
pub fn term_by_term(printed: Printed, count: usize) -> Vec<Printed> {
    let mut terms = terms_in(&printed.output).take(count + 1).collect_vec();
    let is_cut_short = matches!(printed.ending, Ending::Stopped(_))
        && terms
            .last()
            .is_some_and(|last| printed.output.ends_with(last));
    let has_ended = matches!(printed.ending, Ending::Clean) && terms.len() <= count;
    // A program that prints just these terms and ends is not endless, so its last term is not
    // credited.
    let whole = terms.len() - usize::from(is_cut_short);
    terms.truncate(if has_ended {
        whole.min(count - 1)
    } else {
        whole
    });
    let ending = match printed.ending {
        Ending::Clean => Ending::Refused(
            FailureCause::Wrong,
            "it ends, instead of giving terms for ever".into(),
        ),
        Ending::Stopped(StopReason::Interrupt) => return vec![printed; count],
        ref other => other.clone(),
    };
    let result = |place: usize| match terms.get(place) {
        Some(term) => Printed::new((*term).to_owned(), Ending::Clean),
        None => Printed::new(String::new(), ending.clone()),
    };
    (0..count).map(result).collect()
}
