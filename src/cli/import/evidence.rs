//! Answers as evidence of how their question's table is read. Nearly every posted answer is right.

use itertools::Itertools;

use crate::challenge::{Challenge, Entry};
use crate::cli::failure::Failure;
use crate::cli::judging::RunFlags;
use crate::judge::Found;

/// How many answers are tried.
const WITNESSES: usize = 6;

/// Whether independent answers pass the rival reading, and fewer the first.
pub fn favours(
    rival: Challenge,
    first: Challenge,
    entries: &[&Entry],
    running: &RunFlags,
) -> Result<bool, Failure> {
    let languages = running.languages()?;
    // An answer that needs no compiler is quick to try.
    let is_quick = |entry: &&&Entry| {
        let language = languages.of(entry);
        language.is_none_or(|it| !it.run.is_empty() && it.compile.is_empty())
    };
    let quick = entries.iter().filter(is_quick);
    let independent = quick.unique_by(|it| it.facts.author.as_ref().ok_or(&it.code));
    let witnesses = independent.take(WITNESSES).collect_vec();
    let passes = |challenge| -> Result<usize, Failure> {
        let entries = witnesses.iter().map(|&&entry| Ok(entry.clone())).collect();
        let fits = running.fit(challenge, entries)?.into_iter().flatten();
        Ok(fits.filter(|fit| fit.found == Found::Right).count())
    };
    let count = passes(rival)?;
    Ok(count > 1 && count > passes(first)?)
}
