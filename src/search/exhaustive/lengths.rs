//! Runs the exhaustive pass, one length after another.
//!
//! A program is a merged prefix and a last piece. The two longest lengths are not stored, as they
//! would take nearly all of the memory.

use super::bytes::ShortBytes;
use super::grammar::{Grammar, heads};
use super::prefixes::{Batch, Prefixes};
use super::stage::{Stage, StageWork};
use crate::error::Error;
use crate::search::finds::Finds;
use crate::search::ordering::order;
use crate::search::trials::{Budget, CaseBudget, size};
use crate::search::workers::Workers;
use crate::syntax::Ending;

const LEAST_STEPS: u64 = 1000;
/// Up to this length all programs take moments, so all are tried even after a find.
const QUICK_LENGTH: usize = 3;

pub struct Exhaustive<'a> {
    workers: &'a Workers<'a>,
    prefixes: Prefixes,
    /// The cases in the order in which they are tried.
    pub order: Vec<usize>,
    /// Every program that keeps within this budget on each case is covered.
    pub budget: Budget,
    /// All programs of up to this length have been covered.
    pub exhausted: Option<usize>,
}

impl<'a> Exhaustive<'a> {
    pub fn new(workers: &'a Workers<'a>) -> Result<Self, Error> {
        let task = &workers.task;
        let (order, budget) = workers.run_once("weighing the cases", || {
            let judge = task.judge(&task.options.calling)?;
            let smallest = judge.checks.iter().map(size).min().unwrap_or(0) as u64;
            let steps = (task.options.steps).unwrap_or(LEAST_STEPS.max(10 * smallest));
            let most = task.memory_share() / (judge.checks.len() + judge.random.len()).max(1);
            let memory = Budget::memory_for(steps).min(most);
            let budget = Budget { steps, memory };
            let grammar = Grammar::new(&task.options.alphabet, &task.signal);
            let short = grammar.kept(1, Ending::Final).iter();
            let sample = short.chain(grammar.kept(2, Ending::Final).iter().step_by(11));
            let sample: Vec<_> = sample.map(|piece| piece.instruction.clone()).collect();
            Ok((order(&judge, &sample, |_| budget), budget))
        })?;
        Ok(Self {
            workers,
            prefixes: Prefixes::new(),
            order,
            budget,
            exhausted: None,
        })
    }

    /// The next length to try, if it could hold a shorter program, or is quick and could hold
    /// others as short.
    pub fn next(&self, most: usize, finds: &Finds) -> Option<usize> {
        let length = self.exhausted.map_or(0, |done| done + 1);
        let is_wanted = |found| length < found || length == found && length <= QUICK_LENGTH;
        (length <= most.min(ShortBytes::MOST) && finds.shortest().is_none_or(is_wanted))
            .then_some(length)
    }

    /// Goes on from the length exhausted until there are finds, or `most` bytes are exhausted.
    pub fn search(&mut self, most: usize, finds: &Finds) -> Result<(), Error> {
        let task = &self.workers.task;
        let has_found = |length| finds.shortest().is_some_and(|found| found <= length);
        while let Some(length) = self.next(most, finds) {
            while self.prefixes.levels.len() + 1 < length {
                let slots: Vec<CaseBudget> =
                    self.order.iter().map(|&case| (case, self.budget)).collect();
                self.prefixes.grow(self.workers, &slots)?;
            }
            let stages = Stage::all(length);
            for (place, &stage) in stages.iter().enumerate() {
                if length > QUICK_LENGTH && has_found(length) {
                    return Ok(());
                }
                let (part, parts) = (place + 1, stages.len());
                let name = format!("{length} bytes: all programs (part {part} of {parts})");
                self.run(&name, length, stage, finds)?;
                if task.signal.is_stopped() {
                    return Ok(());
                }
            }
            self.exhausted = Some(length);
        }
        Ok(())
    }

    /// Few candidates get past each case, so each earns a larger budget for the next.
    fn slots(&self) -> Vec<CaseBudget> {
        let Budget { steps, memory } = self.budget;
        let most_memory = self.workers.task.memory_share() / self.order.len().max(1);
        let slot = |(place, &case): (usize, &usize)| {
            let growth = 3_usize.pow(place.min(7) as u32);
            let steps = steps.saturating_mul(growth as u64);
            let memory = memory.saturating_mul(growth).min(most_memory);
            (case, Budget { steps, memory })
        };
        self.order.iter().enumerate().map(slot).collect()
    }

    fn run(&self, name: &str, length: usize, stage: Stage, finds: &Finds) -> Result<(), Error> {
        let task = &self.workers.task;
        let prefixes =
            &self.prefixes.levels[length - stage.piece - usize::from(stage.has_last_byte)];
        let work = StageWork {
            task,
            batch: Batch::new(prefixes, stage.piece, &heads(&task.options.alphabet)),
            slots: self.slots(),
            stage,
            length,
            finds,
        };
        let count = task.options.shard.share_of(work.batch.jobs());
        self.workers.run(name, count, |jobs| work.run(jobs))?;
        Ok(())
    }
}
