//! Shares rounds of ever higher cost among the threads, for each way of calling.

use itertools::Itertools;

use super::problem::Problem;
use super::round::Round;
use super::seen::Seen;
use super::walk::{Passed, Walker};
use crate::commands::VOCABULARY;
use crate::error::Error;
use crate::program::Program;
use crate::search::code::compile;
use crate::search::model;
use crate::search::options::Shard;
use crate::search::trials::Budget;
use crate::search::ways::Ways;
use crate::search::workers::{Jobs, Workers};
use crate::syntax::{Node, encode};

pub struct Guided<'a> {
    workers: &'a Workers<'a>,
    order: Vec<usize>,
    pub budget: Budget,
    seen: Seen,
    /// The first round that is not finished.
    pub round: Round,
    /// Up to this length, all programs have been tried in the plain way.
    pub exhausted: Option<usize>,
}

impl<'a> Guided<'a> {
    /// `steps` is the budget for an ordinary case.
    pub fn new(workers: &'a Workers<'a>, order: &[usize], steps: u64) -> Self {
        // A path holds a state on each case for each of its moves.
        let memory = workers.task.memory_share() / order.len().max(1) / 8;
        Self {
            workers,
            order: order.to_vec(),
            budget: Budget { steps, memory },
            seen: Seen::default(),
            round: Round(0),
            exhausted: None,
        }
    }

    pub fn is_done(&self, ways: &Ways) -> bool {
        let is_settled = |way| room(ways, way, self.round, self.exhausted).is_none();
        self.round.0 >= Round::COUNT || (0..ways.all.len()).all(is_settled)
    }

    /// Runs rounds up to `last`, for as long as `goes_on` says so and a better find is possible.
    pub fn run(
        &mut self,
        ways: &Ways,
        last: Round,
        goes_on: &(dyn Fn() -> bool + Sync),
    ) -> Result<(), Error> {
        if self.is_done(ways) {
            return Ok(());
        }
        self.seen
            .make_room(last.bits(), self.workers.task.options.memory);
        let task = &self.workers.task;
        let (first, parts) = (self.round.0, 2 * task.threads.max(1));
        let (order, budget, seen, exhausted) =
            (&self.order, self.budget, &self.seen, self.exhausted);
        let known = ways.plain().sure();
        let work = |jobs: &Jobs| {
            let judges: Vec<_> = ways
                .all
                .iter()
                .map(|way| task.judge(&way.calling))
                .try_collect()?;
            let known = known.as_deref().and_then(compile);
            let known = known.as_ref().map_or(&[][..], Program::tree);
            let moves = model::moves(&judges[0].checks, &task.options.alphabet, known);
            let problem = |(judge, digest)| Problem::whole(judge, order, digest, budget);
            let mut problems = judges.iter().zip(0..).map(problem).collect_vec();
            let mut walker = Walker::new(&moves, seen, task, jobs);
            while let Some(job) = jobs.take() {
                let (round, shard) = (Round(first + job / parts), task.options.shard);
                if !goes_on()
                    || (0..judges.len()).all(|way| room(ways, way, round, exhausted).is_none())
                {
                    return Ok(round.0);
                }
                let part = Shard {
                    index: shard.job(job % parts),
                    count: shard.count * parts,
                };
                for (way, problem) in problems.iter_mut().enumerate() {
                    let Some(most) = room(ways, way, round, exhausted) else {
                        continue;
                    };
                    let mut offer = |nodes: &[Node], passed: Passed| {
                        let bytes = encode(nodes, &VOCABULARY);
                        match passed {
                            Passed::ValidCases => ways.all[way].offer_table_only(&bytes, task),
                            Passed::Examples if !ways.passes_soon(&bytes, &judges[way]) => {}
                            _ => ways.offer(way, &bytes, &judges),
                        }
                        // The rest of the job may find others that are as short.
                        ways.room(way, 0.0)
                            .map_or(0, |left| most.min(left.saturating_add(1)))
                    };
                    let bound = round.bits() - ways.all[way].extra_bits;
                    walker.solve(problem, bound, part, most, &mut offer);
                }
            }
            Ok(last.0 + 1)
        };
        let count = (last.0 + 1).saturating_sub(first) * parts;
        let reached = self.workers.run("likely programs", count, work)?;
        self.round = Round(reached.into_iter().min().unwrap_or(first).max(first));
        Ok(())
    }
}

fn room(ways: &Ways, way: usize, round: Round, exhausted: Option<usize>) -> Option<usize> {
    ways.room(way, round.bits())
        .filter(|&most| round.has_any_of(most) && (way > 0 || Some(most) > exhausted))
}
