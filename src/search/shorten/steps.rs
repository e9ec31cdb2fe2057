//! The cheapest tactics first, and from the top after each gain.

use super::edits::Edit;
use super::tactics::{Bench, Tactic};
use crate::challenge::{Challenge, Error, Facts};
use crate::judge::{CaseLimits, FailedCase, Judge, RandomCase};
use crate::search::code::compile;
use crate::search::crew::Crew;
use crate::search::finds::Finds;
use crate::search::options::{Options, Progress};
use crate::search::report::Report;
use crate::search::shortest::Shortest;

enum Step {
    Try(Tactic),
    /// The same on other programs of the same length, which one edit reaches.
    TryOnVariants(Tactic),
    /// For whole programs up to this length.
    Search(usize),
}

const STEPS: &[Step] = &[
    Step::Try(Tactic::Edit(Edit::Delete)),
    Step::Try(Tactic::Replace(1)),
    Step::Search(2),
    Step::Try(Tactic::Edit(Edit::Move)),
    Step::Try(Tactic::Edit(Edit::Change)),
    Step::TryOnVariants(Tactic::Replace(1)),
    Step::Try(Tactic::Replace(2)),
    Step::TryOnVariants(Tactic::Edit(Edit::Move)),
    Step::TryOnVariants(Tactic::Edit(Edit::Change)),
    Step::TryOnVariants(Tactic::Replace(2)),
    Step::Search(3),
    Step::Try(Tactic::Replace(3)),
    Step::Search(4),
];

/// The shortest forms found of a program that passes the table and the further cases.
/// If none is shorter, the only one is the program itself.
pub fn shorten(
    challenge: &Challenge,
    further: &[RandomCase],
    program: &[u8],
    options: &Options,
    progress: &dyn Fn(&Progress),
) -> Result<Report, Error> {
    let finds = Finds::new(options.count);
    let crew = Crew::new(challenge, further, options, progress, &finds);
    let mut shortest = Shortest::new(&crew)?;
    let mut bench = Bench::new(&crew, program, &finds)?;
    let mut current = program.to_vec();
    let mut steps = STEPS.iter();
    while let Some(step) = steps.next().filter(|_| !crew.task.alarm.is_due()) {
        // Once all shorter programs have been searched, no edit can find one.
        if shortest.exhausted.map_or(0, |done| done + 1) >= current.len() {
            break;
        }
        match *step {
            Step::Try(tactic) => bench.try_on(&current, tactic)?,
            Step::TryOnVariants(tactic) => bench.try_on_variants(&current, tactic)?,
            // Four bytes take the rest of the time, and are seldom enough for a long program.
            Step::Search(4) if current.len() > 7 => {}
            Step::Search(most) => shortest.search(most.min(current.len() - 1), &finds)?,
        }
        if let Some(shorter) = finds.programs().into_iter().next()
            && shorter.len() < current.len()
        {
            (current, steps) = (shorter, STEPS.iter());
            bench.variants.clear();
        }
    }
    let mut report = Report::new(&crew, &shortest, &finds);
    if report.programs.is_empty() {
        report.programs.push(current.clone());
    }
    report.table_only = bench.table_only().filter(|fit| fit.len() < current.len());
    if let Some(doubtful) = &report.table_only {
        report.difference = difference(challenge, further, doubtful, &options.calling);
    }
    Ok(report)
}

/// The first of the further cases that a program fails.
fn difference(
    challenge: &Challenge,
    further: &[RandomCase],
    bytes: &[u8],
    calling: &Facts,
) -> Option<FailedCase> {
    let judge = Judge::new(challenge, CaseLimits::of(&challenge.settings)).ok()?;
    let mut judge = judge.with_random(further);
    let program = compile(bytes)?;
    std::mem::take(&mut judge.random)
        .into_iter()
        .find_map(|check| {
            judge.checks = vec![check];
            judge
                .program(
                    &program,
                    &Facts {
                        sequence: None,
                        ..calling.clone()
                    },
                )
                .failures
                .into_iter()
                .next()
        })
}
