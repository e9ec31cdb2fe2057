//! Checks on the cases themselves, whatever shape they came in.

use std::collections::HashMap;

use itertools::Itertools;

use crate::table::case::Case;
use crate::table::cell::parts;
use crate::table::notes::{Doubt, Notes};
use crate::table::options::Options;

/// The same inputs with another output.
pub fn contradictions(cases: &[Case], notes: &mut Notes) {
    let mut seen = HashMap::new();
    let headings = notes
        .skipped
        .iter()
        .filter(|it| matches!(it.why, "header" | "heading"));
    let headings = headings.map(|it| it.line).sorted().collect_vec();
    for case in cases {
        let first: &Case = seen.entry(&case.arguments).or_insert(case);
        let mut pairs =
            (case.answers.iter().take(16)).cartesian_product(first.answers.iter().take(16));
        if pairs.any(|(ours, theirs)| ours.literal == theirs.literal) {
            continue;
        }
        let above = &headings[..headings.partition_point(|&line| line < case.line)];
        match above.last().filter(|&&line| line > first.line) {
            Some(&line) => notes.doubt(line, Doubt::SecondTable),
            None => notes.doubt(case.line, Doubt::Contradiction),
        }
    }
}

pub fn counts(cases: &[Case], options: &Options, notes: &mut Notes) {
    let odd = cases
        .iter()
        .find(|it| it.arguments.len() != cases[0].arguments.len());
    if let Some(odd) = odd.filter(|_| options.spaces.is_none()) {
        notes.doubt(odd.line, Doubt::Count);
    }
}

/// Comparisons that would let wrong outputs pass, or fail right ones.
pub fn comparison(cases: &[Case], options: &Options, notes: &mut Notes) {
    let mut amounts = options
        .tolerance
        .into_iter()
        .chain(options.relative_tolerance);
    if amounts.any(|amount| amount >= 1.0) {
        notes.doubt(cases[0].line, Doubt::WideTolerance);
    }
    if options.has_tolerance() {
        return;
    }
    for case in cases
        .iter()
        .filter(|it| parts::approximation(&it.output).is_some())
    {
        notes.doubt(case.line, Doubt::Approximate);
    }
    let is_padded = |case: &&Case| {
        let places = case.output.split_once('.').map_or("", |it| it.1);
        let is_number = case
            .answers
            .iter()
            .all(|it| !it.literal.starts_with(['"', '[']));
        places.len() > 1 && places.ends_with('0') && !places.contains(['e', 'E']) && is_number
    };
    if let Some(case) = cases
        .iter()
        .find(is_padded)
        .filter(|_| options.compare.is_none())
    {
        notes.doubt(case.line, Doubt::FinalZeros);
    }
}
