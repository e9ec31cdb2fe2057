//! Divides a search's time among likely programs, all programs, and shortening what it has found.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::exhaustive::Exhaustive;
use super::guided::{Guided, Round};
use super::options::{Progress, SearchOptions};
use super::report::SearchReport;
use super::shorten::shorten_find;
use super::ways::Ways;
use super::workers::Workers;
use crate::challenge::Challenge;
use crate::error::Error;
use crate::judge::{CaseLimits, Judge, RandomCase};

/// The rounds up to this take less time than all programs of three bytes.
const QUICK: Round = Round(7);

/// The shortest programs found that pass the table and the further cases.
pub fn search(
    challenge: &Challenge,
    further: &[RandomCase],
    options: &SearchOptions,
    progress: &dyn Fn(&Progress),
) -> Result<SearchReport, Error> {
    let judge = Judge::new(challenge, CaseLimits::of(&challenge.settings))?.with_random(further);
    let ways = Ways::new(challenge, options, Some(&judge));
    let finds = ways.plain();
    let workers = Workers::new(challenge, further, options, progress, finds);
    let signal = &workers.task.signal;
    let mut exhaustive = Exhaustive::new(&workers)?;
    exhaustive.search(options.max_bytes.min(2), finds)?;
    let mut guided = Guided::new(&workers, &exhaustive.order, exhaustive.budget.steps);
    guided.exhausted = exhaustive.exhausted;
    guided.run(&ways, QUICK, &|| true)?;
    // `estimate` is how long the next length would take to exhaust. The guided pass goes first, for
    // a quarter of that time.
    let (mut estimate, mut guided_until) = (Duration::ZERO, Duration::ZERO);
    let mut shortened = None;
    while !signal.is_stopped() {
        let (next, sure) = (exhaustive.next(options.max_bytes, finds), finds.sure());
        let fits = estimate <= signal.time_left();
        let is_waiting = || next.is_none() || !fits || signal.elapsed() < guided_until;
        let can_shorten = |bytes: &&Vec<u8>| bytes.len() > 4 && shortened != Some(bytes.len());
        if let Some(bytes) = sure.as_ref().filter(can_shorten) {
            let report = shorten_find(&workers, bytes)?;
            workers.task.tried.fetch_add(report.tried, Relaxed);
            finds.keep(report.programs.into_iter().map(|it| it.bytes).collect());
            shortened = finds.sure().map(|it| it.len());
            signal.poll();
        } else if !guided.is_done(&ways) && is_waiting() {
            let goes_on = || is_waiting() && finds.sure() == sure;
            guided.run(&ways, Round(Round::COUNT - 1), &goes_on)?;
        } else if let Some(length) = next.filter(|_| fits || finds.shortest().is_none()) {
            let started = signal.elapsed();
            exhaustive.search(length, finds)?;
            guided.exhausted = exhaustive.exhausted;
            estimate = (signal.elapsed() - started) * (options.alphabet.len() as u32 / 2).max(8);
            guided_until = signal.elapsed() + estimate / 4;
        } else {
            break;
        }
    }
    Ok(SearchReport::new(&workers, &exhaustive, &ways))
}
