//! The cheapest tactics first, and from the top after each gain.

use super::edits::Edit;
use super::tactics::{Bench, Tactic};
use crate::challenge::Challenge;
use crate::error::Error;
use crate::judge::RandomCase;
use crate::search::crew::Crew;
use crate::search::exhaustive::Shortest;
use crate::search::guided::{Guided, Round};
use crate::search::options::{Options, Progress};
use crate::search::report::Report;
use crate::search::ways::Ways;

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Quick,
    Full,
}

#[derive(Clone, Copy)]
enum Step {
    Try(Tactic),
    /// The same on other programs of the same length, which earlier steps came across.
    TryOnVariants(Tactic),
    /// The edits, with the inputs in another order or as one list.
    TryOtherWays,
    /// All programs up to this length.
    Exhaust(usize),
    /// The likely programs, up to this round.
    Search(Round),
}

const EDITS: [Tactic; 4] = [
    Tactic::Edit(Edit::Delete),
    Tactic::Replace(1),
    Tactic::Edit(Edit::Move),
    Tactic::Edit(Edit::Change),
];

fn steps(depth: Depth) -> Vec<Step> {
    let on_variants = || EDITS[1..].iter().copied().map(Step::TryOnVariants);
    let mut steps = EDITS.map(Step::Try).to_vec();
    steps.push(Step::Try(Tactic::Solve(Round(5))));
    steps.extend(on_variants());
    if depth == Depth::Full {
        steps.insert(2, Step::Exhaust(2));
        steps.extend([
            Step::Search(Round(9)),
            Step::Try(Tactic::Solve(Round(7))),
            Step::TryOtherWays,
            Step::TryOnVariants(Tactic::Solve(Round(5))),
            Step::Try(Tactic::Replace(2)),
        ]);
        for round in 9..Round::COUNT - 3 {
            steps.extend([
                Step::Try(Tactic::Solve(Round(round))),
                Step::Search(Round(round + 3)),
            ]);
            match round {
                9 => steps.extend(on_variants()),
                10 => steps.push(Step::TryOnVariants(Tactic::Replace(2))),
                11 => steps.push(Step::Exhaust(3)),
                _ => {}
            }
        }
    }
    steps
}

/// The shortest forms found of a program that passes the table and the further cases.
/// If none is shorter, the only one is the program itself.
pub fn shorten(
    challenge: &Challenge,
    further: &[RandomCase],
    program: &[u8],
    depth: Depth,
    options: &Options,
    progress: &dyn Fn(&Progress),
) -> Result<Report, Error> {
    let ways = Ways::new(challenge, options, None);
    let finds = ways.plain();
    finds.keep(vec![program.to_vec()]);
    let crew = Crew::new(challenge, further, options, progress, finds);
    let mut shortest = Shortest::new(&crew)?;
    let mut guided = Guided::new(&crew, &shortest.order, shortest.budget.steps);
    let mut bench = Bench::new(&crew, program, &ways.all[0], guided.budget)?;
    let (all, mut current) = (steps(depth), program.to_vec());
    let mut steps = all.iter();
    while let Some(&step) = steps.next().filter(|_| !crew.task.alarm.is_due()) {
        // Once all shorter programs have been searched, no edit can find one.
        let is_shortest = shortest.exhausted.map_or(0, |done| done + 1) >= current.len();
        guided.exhausted = shortest.exhausted;
        match step {
            Step::Search(round) => {
                guided.run(&ways, round, &|| finds.shortest() == Some(current.len()))?
            }
            Step::TryOtherWays => {
                for way in &ways.all[1..] {
                    bench.in_way(way).descend(&current, &EDITS)?;
                }
            }
            _ if is_shortest => {}
            Step::Try(tactic) => bench.try_on(&current, tactic)?,
            Step::TryOnVariants(tactic) => bench.try_on_variants(&current, tactic)?,
            Step::Exhaust(most) => shortest.search(most.min(current.len() - 1), finds)?,
        }
        if let Some(shorter) = finds.sure().filter(|it| it.len() < current.len()) {
            (current, steps) = (shorter, all.iter());
            bench.variants.clear();
        }
    }
    let mut report = Report::new(&crew, &shortest, &ways);
    if current == program {
        report.programs.truncate(1);
        report.programs[0].bytes = current.clone();
    }
    Ok(report)
}
