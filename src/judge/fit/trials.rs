//! Trying one guess after another.
//!
//! Each is screened until its first failure. If none passes every case, the most promising are run on
//! more, to tell a wrong answer from one that was never called as it expects.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::guesser::Guesser;
use super::miss::{Miss, Showing};
use super::trial::Trial;
use crate::challenge::{Entry, Facts};
use crate::judge::judging::Judge;
use crate::judge::outside::{Builds, Host};
use crate::judge::verdict::{Printed, Unfit};
use crate::table::Kind;
use crate::thread::link;

/// For each input, as their orders multiply the ways, and in all.
const MOST_GUESSES: (usize, usize) = (50, 150);
/// A compiler may take seconds for each.
const MOST_BUILDS: usize = 12;
const MOST_TIME_OUTS: usize = 4;
/// For one entry, unless the time limit is long.
const PATIENCE: Duration = Duration::from_secs(20);
/// For a guess that has passed no case yet, on top of the time to start.
const GLANCE: Duration = Duration::from_millis(500);
/// Right answers in a row.
const SURE_AFTER: usize = 3;
/// Guesses of one kind that all give the same show that the inputs' forms are not the trouble.
const ALIKE: usize = 8;
/// How many guesses get a second look, and on how many cases.
const FINALISTS: (usize, usize) = (4, 24);

pub enum Outcome {
    Passes(Facts),
    Misses(Miss),
}

/// `is_said` tries the entry's own way first.
pub fn run(judge: &Judge, entry: &Entry, is_said: bool, host: &Host) -> Result<Outcome, Unfit> {
    let (language, limits) = (host.language_of(entry)?, &judge.limits);
    // Compiling the simplest program is put off until nothing has passed.
    let compiles = language.is_some_and(|it| !it.compile.is_empty());
    let start_up = language
        .filter(|_| !compiles)
        .map(|language| host.start_up(language, limits));
    let start_up = start_up.transpose().map_err(Unfit::NotRun)?;
    let glance = limits.time.min(GLANCE + start_up.unwrap_or(GLANCE) * 3);
    let code = String::from_utf8_lossy(&entry.code);
    let guesser = Guesser {
        judge,
        language,
        code: &code[..code.floor_char_boundary(1 << 14)],
        link: link::of(&entry.facts),
        forms: Default::default(),
    };
    let own = is_said.then(|| entry.facts.clone());
    let guesses = own
        .into_iter()
        .chain(guesser.guesses(&entry.facts.uncalled()));
    let ways_to_vary = judge.checks[0].inputs.len().max(1)
        + usize::from(judge.challenge.table.kind == Kind::Sequence);
    let most = MOST_GUESSES.1.min(MOST_GUESSES.0 * ways_to_vary);

    let deadline = Instant::now() + PATIENCE.max(limits.time * 4);
    let (mut builds, mut trials, mut complaints) = (Builds::new(), Vec::new(), Vec::new());
    let (mut time_outs, mut is_out_of_time) = (0, false);
    // The calls under which the code does not even load, so that no input can help.
    let mut unloaded = Vec::new();
    let sign = language.and_then(|it| it.unloaded.as_ref());
    let is_unloaded = |why: &str| sign.is_some_and(|sign| sign.is_in(why));
    for facts in guesses.take(most) {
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
            || is_ruled_out(&facts, &trials, judge)
            || judge.in_place_of(&facts).is_some()
        {
            continue;
        }
        let mut trial = match host.runner_from(&mut builds, entry, &facts, limits) {
            Ok(runner) => Trial::new(judge, facts, runner),
            Err(unfit) if language.is_none() => return Err(unfit),
            Err(Unfit::NotRun(why) | Unfit::Broken(why)) => {
                unloaded.extend(is_unloaded(&why).then_some(call));
                complaints.push(why);
                continue;
            }
        };
        match trial.run_while_right(glance) {
            Ok(Some(way)) => return Ok(Outcome::Passes(way)),
            // This one way may be too much for the system, as a huge argument is.
            Err(Unfit::NotRun(_)) if !trials.is_empty() => continue,
            other => other?,
        };
        if trial.results.last().is_some_and(Printed::is_time_out) {
            // After a right answer it has had its whole time, and is probably just slow.
            time_outs += trial.results.len();
        }
        let error = trial.first_said().1.unwrap_or_default();
        unloaded.extend(is_unloaded(&error).then_some(call));
        trials.push(trial);
    }
    let mut outcome = second_look(trials)?;
    if let Outcome::Misses(miss) = &mut outcome {
        if miss.passed == 0
            && let Some(why) = language.and_then(|language| host.fault(language, limits))
        {
            return Err(Unfit::NotRun(why));
        }
        if is_out_of_time && miss.passed * 2 <= miss.tried {
            miss.showing = Showing::Unfinished;
        }
        miss.complaints.extend(complaints);
    }
    Ok(outcome)
}

fn is_ruled_out(facts: &Facts, trials: &[Trial], judge: &Judge) -> bool {
    // After a few right answers, only the types and forms can still be at fault.
    let settled = trials
        .iter()
        .find(|it| it.results.len() > SURE_AFTER && !judge.rules.expects_truth);
    let kind = |it: &Facts| (call_of(it), it.input, it.sequence, it.spare);
    let is_alike = |it: &Facts| kind(it) == kind(facts) && it.positions == facts.positions;
    let alike = trials.iter().filter(|it| is_alike(&it.facts));
    let seen = alike.map(Trial::first_said).collect_vec();
    // Many ways give one truth by chance, but not one error or silence.
    let is_telling = |(output, _): &(String, _)| !judge.rules.expects_truth || output.is_empty();
    settled.is_some_and(|trial| outline(&trial.facts) != outline(facts))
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

fn second_look(trials: Vec<Trial>) -> Result<Outcome, Unfit> {
    let said = trials.iter().map(|trial| trial.first_said().0);
    let ignores_forms = said.filter(|output| !output.trim().is_empty()).all_equal();
    let errors = trials.iter().filter_map(|trial| trial.first_said().1);
    let complaints = errors.collect_vec();
    let never_answers = complaints.len() == trials.len();
    // The likeliest way that gives something like an answer comes first, and wins any tie.
    let likeliest = trials.iter().position(Trial::looks_sound).unwrap_or(0);
    let is_open = trials.iter().all(|it| it.results.len() <= SURE_AFTER);
    let is_first = |place: usize| place == likeliest && is_open;
    let ranked = trials.into_iter().enumerate();
    let mut trials = ranked
        .sorted_by_cached_key(|(place, it)| {
            Reverse((is_first(*place), it.results.len(), it.looks_sound()))
        })
        .map(|it| it.1)
        .collect_vec();
    let finalists = trials
        .iter_mut()
        .unique_by(|trial| (trial.facts.sequence.map(|it| it as u8), trial.first_said()));
    let mut best: Option<Miss> = None;
    for (place, trial) in finalists.take(FINALISTS.0).enumerate() {
        // The screening was hasty, and may have shared a process.
        if place == 0
            && let Some(way) = trial.run_alone()?
        {
            return Ok(Outcome::Passes(way));
        }
        let miss = trial.assess(FINALISTS.1, ignores_forms)?;
        let worth = |miss: &Miss| (miss.showing == Showing::MoreThanLuck).then_some(miss.passed);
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
    if never_answers && best.showing == Showing::Noise {
        best.showing = Showing::Errors;
    }
    Ok(Outcome::Misses(Miss { complaints, ..best }))
}
