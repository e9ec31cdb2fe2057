//! Runs the tactics in order, the cheapest first, and starts again after each gain.

use super::edits::Edit;
use super::tactics::{Shortener, Tactic};
use super::variants::Variants;
use crate::challenge::Challenge;
use crate::error::Error;
use crate::judge::RandomCase;
use crate::search::exhaustive::Exhaustive;
use crate::search::guided::{Guided, Round};
use crate::search::options::{Progress, SearchOptions};
use crate::search::report::SearchReport;
use crate::search::ways::Ways;
use crate::search::workers::Workers;

/// However few forms are to be shown, they are picked from this many.
const COMPARED: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Quick,
    Full,
}

#[derive(Clone, Copy)]
enum Phase {
    Try(Tactic),
    /// Tries the quick tactics on this many other programs of the same length.
    Wander(usize),
    /// Tries the edits with the inputs in another order, or as one list.
    TryOtherWays,
    /// Tries all programs up to this length.
    Exhaust(usize),
    /// Tries the likely programs, up to this round.
    Search(Round),
}

const EDITS: [Tactic; 4] = [
    Tactic::Edit(Edit::Delete),
    Tactic::Replace(1),
    Tactic::Edit(Edit::Move),
    Tactic::Edit(Edit::Change),
];

const ON_VARIANTS: [Tactic; 4] = [EDITS[1], EDITS[2], EDITS[3], Tactic::Solve(Round(3))];

fn phases(depth: Depth) -> Vec<Phase> {
    let mut phases = EDITS.map(Phase::Try).to_vec();
    phases.extend([Phase::Try(Tactic::Solve(Round(3))), Phase::Wander(3)]);
    if depth == Depth::Full {
        phases.insert(2, Phase::Exhaust(2));
        phases.extend([
            Phase::Search(Round(7)),
            Phase::Try(Tactic::Solve(Round(5))),
            Phase::TryOtherWays,
            Phase::Wander(6),
            Phase::Try(Tactic::Replace(2)),
        ]);
        for round in 6..Round::COUNT - 2 {
            phases.extend([
                Phase::Try(Tactic::Solve(Round(round))),
                Phase::Search(Round(round + 2)),
                Phase::Wander(1 << (round - 3).min(16)),
            ]);
            phases.extend((round == 9).then_some(Phase::Exhaust(3)));
        }
    }
    phases
}

/// The shortest forms found of a program that passes the table and the further cases.
/// If none is shorter, the only one is the program itself.
pub fn shorten(
    challenge: &Challenge,
    further: &[RandomCase],
    program: &[u8],
    depth: Depth,
    options: &SearchOptions,
    progress: &dyn Fn(&Progress),
) -> Result<SearchReport, Error> {
    let ample = SearchOptions {
        count: options.count.max(COMPARED),
        ..options.clone()
    };
    let ways = Ways::new(challenge, &ample, None);
    let finds = ways.plain();
    finds.keep(vec![program.to_vec()]);
    let workers = Workers::new(challenge, further, options, progress, finds);
    let mut exhaustive = Exhaustive::new(&workers)?;
    let mut guided = Guided::new(&workers, &exhaustive.order, exhaustive.budget.steps);
    let mut shortener = Shortener::new(&workers, program, &ways.all[0], guided.budget)?;
    let (all, mut current) = (phases(depth), program.to_vec());
    let mut phases = all.iter();
    while let Some(&phase) = phases.next().filter(|_| !workers.task.signal.poll()) {
        // Once all shorter programs have been searched, no edit can find one.
        let is_shortest = exhaustive.exhausted.map_or(0, |done| done + 1) >= current.len();
        guided.exhausted = exhaustive.exhausted;
        match phase {
            Phase::Search(round) => {
                guided.run(&ways, round, &|| finds.shortest() == Some(current.len()))?
            }
            Phase::TryOtherWays => {
                for way in &ways.all[1..] {
                    shortener.in_way(way).descend(&current, &EDITS)?;
                }
            }
            _ if is_shortest => {}
            Phase::Try(tactic) => shortener.try_on(&current, tactic)?,
            Phase::Wander(count) => shortener.wander(count, &ON_VARIANTS)?,
            Phase::Exhaust(most) => exhaustive.search(most.min(current.len() - 1), finds)?,
        }
        if let Some(shorter) = finds.sure().filter(|it| it.len() < current.len()) {
            shortener.variants = Variants::of(&shorter);
            (current, phases) = (shorter, all.iter());
        }
    }
    let mut report = SearchReport::new(&workers, &exhaustive, &ways);
    // The less is new in a form, the likelier it is to be right on inputs that were not tried.
    let new_bytes = |bytes: &[u8]| bytes.iter().filter(|it| !program.contains(it)).count();
    report.programs.sort_by_key(|find| new_bytes(&find.bytes));
    report.programs.truncate(options.count);
    if current == program {
        report.programs.truncate(1);
        report.programs[0].bytes = current.clone();
    }
    Ok(report)
}
