//! Answers as evidence about their question's table. Nearly every posted answer is right.

use itertools::Itertools;

use crate::challenge::languages::Languages;
use crate::challenge::{Challenge, Entry, Table};
use crate::judge::{Fit, FitStatus};

/// Finds how each entry is called, in order.
pub type Fitter<'a, E> = &'a dyn Fn(Challenge, Vec<Entry>) -> Result<Vec<Fit>, E>;

/// How many answers are tried on a rival reading.
const WITNESSES: usize = 6;
/// This many answers seldom share a mistake.
const QUORUM: usize = 3;

/// Whether independent answers pass the rival reading, and fewer the first.
pub fn favour<E>(
    rival: Challenge,
    first: Challenge,
    entries: &[Entry],
    languages: &Languages,
    fit: Fitter<E>,
) -> Result<bool, E> {
    // An answer that needs no compiler or rare interpreter is quick, and likely to run.
    let is_quick = |entry: &&Entry| {
        let language = languages.of(entry);
        entry.is_antgolf()
            || language
                .is_some_and(|it| !it.run.is_empty() && it.compile.is_empty() && !it.code_page)
    };
    let independent = entries
        .iter()
        .filter(is_quick)
        .unique_by(|it| it.facts.author.as_ref().ok_or(&it.code));
    let witnesses = independent.take(WITNESSES).cloned().collect_vec();
    let passes = |challenge| {
        let fits = fit(challenge, witnesses.clone())?;
        Ok(fits
            .iter()
            .filter(|fit| fit.found == FitStatus::Right)
            .count())
    };
    let count = passes(rival)?;
    Ok(count > 1 && count > passes(first)?)
}

/// Finds the cases that the answers speak against, and blames no answer for those alone.
pub fn check_table(table: &Table, fits: &mut [Fit]) -> Vec<String> {
    let passing = fits
        .iter()
        .filter(|fit| fit.found == FitStatus::Right)
        .count();
    let tried = fits
        .iter()
        .filter(|fit| !matches!(fit.found, FitStatus::NotRun(_)))
        .count();
    let against = fits.iter().flat_map(|fit| fit.wrong.clone()).counts();
    let disputed = against
        .iter()
        .filter(|(_, count)| **count >= QUORUM && **count > passing);
    let disputed = disputed.map(|(case, _)| *case).sorted().collect_vec();
    let lines = disputed
        .iter()
        .map(|case| table.cases[case - 1].line)
        .join(", ");
    let is_all_disputed = passing == 0 && tried >= 2 * QUORUM;
    let doubt = match disputed.len() {
        0 if is_all_disputed => "no answer passes this table, so it may be misread".into(),
        0 => return Vec::new(),
        1 => format!("most answers disagree with line {lines} of the table"),
        _ => format!("most answers disagree with lines {lines} of the table"),
    };
    for fit in fits
        .iter_mut()
        .filter(|fit| matches!(fit.found, FitStatus::Partly(..)))
    {
        if is_all_disputed
            || !fit.wrong.is_empty() && fit.wrong.iter().all(|case| disputed.contains(case))
        {
            (fit.facts.doubt, fit.found) = (Some(doubt.clone()), FitStatus::Doubt(doubt.clone()));
        }
    }
    vec![format!(
        "Check the table, and run `antgolf fit` if you mend it: {doubt}."
    )]
}
