//! What an entry must pass to be shortened, and what the shorter forms are held to.

use super::phases::{Depth, shorten};
use crate::challenge::Challenge;
use crate::challenge::calling::Terms;
use crate::error::Error;
use crate::judge::{CaseLimits, Judge, RandomCase, varied_cases};
use crate::program::Program;
use crate::search::code::compile;
use crate::search::options::{Progress, SearchOptions, Shard};
use crate::search::report::SearchReport;
use crate::search::workers::Workers;

/// The default number of cases beyond the table. It is small, as every merged prefix runs on all.
pub const FURTHER_CASES: usize = 100;

/// How many random cases to shorten against. Edits readily find what is wrong on rare inputs, and
/// more cases cost almost nothing if the reference needs no process.
#[cfg(feature = "native")]
pub fn cases_for_shortening(reference_is_antgolf: bool) -> usize {
    FURTHER_CASES * if reference_is_antgolf { 10 } else { 1 }
}

pub struct Shortened {
    pub report: SearchReport,
    /// How many cases beyond the table the results were held to.
    pub further: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("only a passing program can be shortened, and this fails on {case}: {reason}")]
    Fails { case: String, reason: String },
    #[error("interrupted")]
    Interrupted,
    #[error(transparent)]
    Challenge(#[from] Error),
}

/// Shortens an entry that passes the table and the generator's `random` cases. With no generator,
/// up to `most_varied` inputs like the table's stand in for those.
pub fn shorten_entry(
    challenge: &Challenge,
    entry: &Program,
    random: &[RandomCase],
    most_varied: usize,
    options: &SearchOptions,
    progress: &dyn Fn(&Progress),
) -> Result<Shortened, Refusal> {
    let mut options = options.clone();
    options.calling.sequence = require_pass(challenge, entry, random, &options)?;
    let varied = match challenge.settings.generator {
        None if random.is_empty() => varied_cases(challenge, entry, &options.calling, most_varied)?,
        _ => Vec::new(),
    };
    let further = if varied.is_empty() { random } else { &varied };
    let bytes = entry.bytes();
    Ok(Shortened {
        report: shorten(challenge, further, bytes, Depth::Full, &options, progress)?,
        further: further.len(),
    })
}

/// Shortens a search's find for part of the time left. It must still do the same beyond the table.
pub fn shorten_find(workers: &Workers, bytes: &[u8]) -> Result<SearchReport, Error> {
    let (challenge, random) = (workers.task.challenge, workers.task.further);
    let options = SearchOptions {
        time: workers.task.signal.time_left() / 2,
        memory: workers.task.options.memory / 2,
        shard: Shard::WHOLE,
        ..workers.task.options.clone()
    };
    let varied = match compile(bytes).filter(|_| random.is_empty()) {
        Some(find) => varied_cases(challenge, &find, &options.calling, FURTHER_CASES)?,
        None => Vec::new(),
    };
    let further = if varied.is_empty() { random } else { &varied };
    let progress = workers.progress;
    shorten(challenge, further, bytes, Depth::Quick, &options, progress)
}

/// Refuses an entry that fails. For a sequence, says in which way the entry gives its terms.
fn require_pass(
    challenge: &Challenge,
    entry: &Program,
    random: &[RandomCase],
    options: &SearchOptions,
) -> Result<Option<Terms>, Refusal> {
    let limits = CaseLimits {
        interrupt: Some(options.interrupt.clone()),
        ..CaseLimits::of(&challenge.settings)
    };
    let mut judge = Judge::new(challenge, limits)?.with_random(random);
    judge.checks.append(&mut judge.random);
    let tally = judge.program(entry, &options.calling);
    if tally.is_pass() {
        return Ok(tally.sequence);
    }
    let failure = (tally.failures.into_iter().next()).ok_or(Refusal::Interrupted)?;
    let input: String = failure.input.chars().take(200).collect();
    Err(Refusal::Fails {
        case: match failure.line {
            Some(line) => format!("line {line} of the table"),
            None => format!("the random input `{input}`"),
        },
        reason: failure.reason,
    })
}
