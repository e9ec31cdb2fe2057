//! Checks on the cases themselves, whatever shape they came in.

use std::collections::HashMap;

use itertools::{Itertools, iproduct};

use crate::table::case::Case;
use crate::table::cell::parts;
use crate::table::notes::{Doubt, Notes, Skip};
use crate::table::options::Options;

/// Notes each case that repeats earlier inputs with another output.
pub fn contradictions(cases: &[Case], notes: &mut Notes) {
    let mut seen = HashMap::new();
    let skipped = notes.skipped.iter();
    let headings = skipped.filter(|it| matches!(it.why, Skip::Header | Skip::Heading));
    let headings = headings.map(|it| it.line).sorted().collect_vec();
    for case in cases {
        let first: &Case = seen.entry(&case.arguments).or_insert(case);
        let mut pairs = iproduct!(case.answers.iter().take(16), first.answers.iter().take(16));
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

/// Notes the first case whose number of inputs differs from the first case's.
pub fn counts(cases: &[Case], options: &Options, notes: &mut Notes) {
    let count = cases[0].arguments.len();
    let odd = cases.iter().find(|it| it.arguments.len() != count);
    if let Some(odd) = odd.filter(|_| options.spaces.is_none()) {
        notes.doubt(odd.line, Doubt::Count);
    }
}

/// Notes where the comparison would let wrong outputs pass, or fail right ones.
pub fn comparison(cases: &[Case], options: &Options, notes: &mut Notes) {
    if options.tolerance >= Some(1.0) || options.relative_tolerance >= Some(1.0) {
        notes.doubt(cases[0].line, Doubt::WideTolerance);
    }
    for case in cases.iter().filter(|_| !options.has_tolerance()) {
        let places = case.output.split_once('.').map_or("", |it| it.1);
        let is_padded = places.len() > 1 && places.ends_with('0') && !places.contains(['e', 'E']);
        let is_number = !case.answers[0].literal.starts_with(['"', '[']);
        if parts::approximation(&case.output).is_some() {
            notes.doubt(case.line, Doubt::Approximate);
        } else if is_padded && is_number && options.compare.is_none() {
            notes.doubt(case.line, Doubt::FinalZeros);
        }
    }
}
