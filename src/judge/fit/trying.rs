//! Trying one guess after another.
//!
//! Each is screened until its first failure. If none passes every case, the most promising are run on
//! more, to tell a wrong answer from one that was never called as it expects.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::attempt::Attempt;
use super::guess::Guesser;
use super::near_miss::{NearMiss, Quality};
use crate::challenge::languages::Language;
use crate::challenge::{Entry, Facts};
use crate::judge::printed::{JudgeError, Printed};
use crate::judge::subprocess::{Builds, Host};
use crate::judge::table_judge::Judge;
use crate::table::Kind;
use crate::thread::link;

/// More inputs have more orders and forms, so each input allows more guesses.
const GUESSES_PER_INPUT: usize = 50;
const MOST_GUESSES: usize = 150;
/// Guesses look for their patterns in only this much of the code.
const MOST_CODE_BYTES: usize = 16 << 10;
/// A compiler may take seconds for each guess.
const MOST_BUILDS: usize = 12;
const MOST_TIME_OUTS: usize = 4;
/// The time for fitting one entry, unless the time limit for a case is long.
const MOST_TIME: Duration = Duration::from_secs(20);
/// The time for a guess's first case, on top of the language's time to start.
const FIRST_CASE_TIME: Duration = Duration::from_millis(500);
/// After this many right answers in a row, the function and the order of inputs are taken as
/// settled.
const SURE_AFTER: usize = 3;
/// If this many guesses of one kind all give the same result, the inputs' forms are not the
/// problem.
const ALIKE: usize = 8;
/// If no guess passes, this many get a second look.
const FINALISTS: usize = 4;
const FINALIST_CASES: usize = 24;

pub enum Conclusion {
    Passes(Facts),
    Misses(NearMiss),
}

/// Tries guesses until one passes. With `has_own_way`, the way in the entry's `.toml` comes first.
pub fn run(
    judge: &Judge,
    entry: &Entry,
    has_own_way: bool,
    host: &Host,
) -> Result<Conclusion, JudgeError> {
    let (language, limits) = (host.language_of(entry)?, &judge.limits);
    // Compiling the simplest program is put off until nothing has passed.
    let compiles = language.is_some_and(|it| !it.compile.is_empty());
    let start_up = language
        .filter(|_| !compiles)
        .map(|language| host.start_up(language, limits));
    let start_up = start_up.transpose().map_err(JudgeError::NotRun)?;
    let first_case_time = limits
        .time
        .min(FIRST_CASE_TIME + start_up.unwrap_or(FIRST_CASE_TIME) * 3);

    let guesses = guesses(judge, entry, language, has_own_way);
    let deadline = Instant::now() + MOST_TIME.max(limits.time * 4);
    let (mut builds, mut attempts, mut complaints) = (Builds::new(), Vec::new(), Vec::new());
    let (mut time_outs, mut is_out_of_time) = (0, false);
    // The calls under which the code does not even load, so that no input can help.
    let mut unloaded = Vec::new();
    let sign = language.and_then(|it| it.unloaded.as_ref());
    let is_unloaded = |why: &str| sign.is_some_and(|sign| sign.is_in(why));
    for facts in guesses {
        is_out_of_time = Instant::now() > deadline;
        if time_outs >= MOST_TIME_OUTS
            || is_out_of_time
            || limits.is_interrupted()
            || compiles && builds.len() == MOST_BUILDS
        {
            break;
        }
        let call = call_of(&facts);
        if unloaded.contains(&call)
            || is_ruled_out(&facts, &attempts, judge)
            || judge.plain_way_if_refused(&facts).is_some()
        {
            continue;
        }
        let mut attempt = match host.runner_from(&mut builds, entry, &facts, limits) {
            Ok(runner) => Attempt::new(judge, facts, runner),
            Err(error) if language.is_none() => return Err(error),
            Err(JudgeError::NotRun(why) | JudgeError::Broken(why)) => {
                unloaded.extend(is_unloaded(&why).then_some(call));
                complaints.push(why);
                continue;
            }
        };
        match attempt.run_while_right(first_case_time) {
            Ok(Some(way)) => return Ok(Conclusion::Passes(way)),
            // The system may refuse just this way, as it does a huge argument.
            Err(JudgeError::NotRun(_)) if !attempts.is_empty() => continue,
            other => other?,
        };
        if attempt.results.last().is_some_and(Printed::is_time_out) {
            // After a right answer a case gets the full time limit, so the entry is probably just
            // slow.
            time_outs += attempt.results.len();
        }
        let error = attempt.first_result().1.unwrap_or_default();
        unloaded.extend(is_unloaded(&error).then_some(call));
        attempts.push(attempt);
    }
    let mut conclusion = second_look(attempts)?;
    if let Conclusion::Misses(miss) = &mut conclusion {
        if miss.passed == 0
            && let Some(why) = language.and_then(|language| host.fault(language, limits))
        {
            return Err(JudgeError::NotRun(why));
        }
        if is_out_of_time && miss.passed * 2 <= miss.tried {
            miss.quality = Quality::Unfinished;
        }
        miss.complaints.extend(complaints);
    }
    Ok(conclusion)
}

/// The ways to try, in order.
fn guesses(
    judge: &Judge,
    entry: &Entry,
    language: Option<&Language>,
    has_own_way: bool,
) -> Vec<Facts> {
    let code = String::from_utf8_lossy(&entry.code);
    let guesser = Guesser {
        judge,
        language,
        code: &code[..code.floor_char_boundary(MOST_CODE_BYTES)],
        link: link::of(&entry.facts),
        forms: Default::default(),
    };
    let own = has_own_way.then(|| entry.facts.clone());
    let guesses = own
        .into_iter()
        .chain(guesser.guesses(&entry.facts.uncalled()));
    let ways_to_vary = judge.checks[0].inputs.len().max(1)
        + usize::from(judge.challenge.table.kind == Kind::Sequence);
    let most = MOST_GUESSES.min(GUESSES_PER_INPUT * ways_to_vary);
    guesses.take(most).collect()
}

fn is_ruled_out(facts: &Facts, attempts: &[Attempt], judge: &Judge) -> bool {
    // After a few right answers, only the types and forms can still be at fault.
    let settled = attempts
        .iter()
        .find(|it| it.results.len() > SURE_AFTER && !judge.rules.expects_truth);
    let kind = |it: &Facts| (call_of(it), it.input, it.sequence, it.spare);
    let is_alike = |it: &Facts| kind(it) == kind(facts) && it.positions == facts.positions;
    let alike = attempts.iter().filter(|it| is_alike(&it.facts));
    let seen = alike.map(Attempt::first_result).collect_vec();
    // Many ways give the same truth value by chance, but not the same error or silence.
    let is_telling = |(output, _): &(String, _)| !judge.rules.expects_truth || output.is_empty();
    settled.is_some_and(|attempt| outline(&attempt.facts) != outline(facts))
        || seen.len() >= ALIKE && seen.iter().all_equal_value().is_ok_and(is_telling)
}

/// The choices that say how the code is loaded.
fn call_of(it: &Facts) -> impl PartialEq + use<> {
    (it.call.clone(), it.function.clone(), it.flags.clone())
}

/// The choices that cannot be wrong without most cases failing.
fn outline(facts: &Facts) -> impl PartialEq {
    (
        &facts.function,
        facts.input,
        &facts.arguments,
        facts.gather,
        facts.spare,
        facts.sequence,
    )
}

fn second_look(attempts: Vec<Attempt>) -> Result<Conclusion, JudgeError> {
    let said = attempts.iter().map(|attempt| attempt.first_result().0);
    let ignores_forms = said.filter(|output| !output.trim().is_empty()).all_equal();
    let errors = attempts
        .iter()
        .filter_map(|attempt| attempt.first_result().1);
    let complaints = errors.collect_vec();
    let never_answers = complaints.len() == attempts.len();
    // The likeliest way that gives something like an answer comes first, and wins any tie.
    let likeliest = attempts.iter().position(Attempt::looks_sound).unwrap_or(0);
    let is_open = attempts.iter().all(|it| it.results.len() <= SURE_AFTER);
    let is_first = |place: usize| place == likeliest && is_open;
    let ranked = attempts.into_iter().enumerate();
    let mut attempts = ranked
        .sorted_by_cached_key(|(place, it)| {
            Reverse((is_first(*place), it.results.len(), it.looks_sound()))
        })
        .map(|it| it.1)
        .collect_vec();
    let finalists = attempts.iter_mut().unique_by(|attempt| {
        (
            attempt.facts.sequence.map(|it| it as u8),
            attempt.first_result(),
        )
    });
    let mut best: Option<NearMiss> = None;
    for (place, attempt) in finalists.take(FINALISTS).enumerate() {
        // Screening had a short time limit and may have shared a process, so the best guess runs
        // again alone.
        if place == 0
            && let Some(way) = attempt.run_alone()?
        {
            return Ok(Conclusion::Passes(way));
        }
        let miss = attempt.assess(FINALIST_CASES, ignores_forms)?;
        let worth =
            |miss: &NearMiss| (miss.quality == Quality::MoreThanLuck).then_some(miss.passed);
        // No other way will do much better than one that fails only a few cases.
        let is_final = miss.is_slow() || worth(&miss) > Some(miss.tried * 3 / 4);
        if best.as_ref().is_none_or(|best| worth(&miss) > worth(best)) {
            best = Some(miss);
        }
        if is_final {
            break;
        }
    }
    let mut best = best.unwrap_or_default();
    if never_answers && best.quality == Quality::Noise {
        best.quality = Quality::Errors;
    }
    Ok(Conclusion::Misses(NearMiss { complaints, ..best }))
}
