//! The search for the shortest programs: every length in turn, and the likely programs first.
//!
//! A program is a merged prefix and a last piece. Nothing is stored of the two longest lengths.

use super::bytes::Bytes;
use super::crew::Crew;
use super::finds::Finds;
use super::grammar::{Grammar, Next, heads};
use super::ordering::order;
use super::prefixes::{Batch, Prefixes};
use super::stage::{QUICK_LENGTH, Stage, Work};
use super::trials::{Budget, Slot, size};
use crate::challenge::Error;

const LEAST_STEPS: u64 = 1000;

pub struct Shortest<'a> {
    crew: &'a Crew<'a>,
    prefixes: Prefixes,
    order: Vec<usize>,
    /// The steps on the first two cases in which a likely program would be done.
    thrift: Vec<u64>,
    /// Every program within this on each case is covered.
    pub budget: Budget,
    /// The longest length of which, as of every shorter, all programs have been covered.
    pub exhausted: Option<usize>,
}

impl<'a> Shortest<'a> {
    pub fn new(crew: &'a Crew<'a>) -> Result<Self, Error> {
        let task = &crew.task;
        let (order, thrift, budget) = crew.run_once("weighing the cases", || {
            let judge = task.judge()?;
            let smallest = judge.checks.iter().map(size).min().unwrap_or(0) as u64;
            let steps = (task.options.steps).unwrap_or(LEAST_STEPS.max(10 * smallest));
            let most = task.memory_share() / (judge.checks.len() + judge.random.len()).max(1);
            let memory = Budget::memory_for(steps).min(most);
            let budget = Budget { steps, memory };
            let alphabet = &task.options.alphabet;
            let grammar = Grammar::new(heads(alphabet), alphabet, &task.alarm);
            let short = grammar.kept(1, Next::Nothing).iter();
            let sample = short.chain(grammar.kept(2, Next::Nothing).iter().step_by(11));
            let sample: Vec<_> = sample.map(|piece| piece.instruction.clone()).collect();
            let sizes: Vec<usize> = judge.checks.iter().map(size).collect();
            let order = order(judge, &sample, |_| budget);
            let first = order.iter().filter_map(|&case| sizes.get(case)).take(2);
            let thrift = first.map(|&size| steps / 8 + 6 * size as u64).collect();
            Ok((order, thrift, budget))
        })?;
        Ok(Self {
            crew,
            prefixes: Prefixes::new(),
            order,
            thrift,
            budget,
            exhausted: None,
        })
    }

    /// Goes on from the length exhausted until there are finds, or `most` bytes are exhausted.
    pub fn search(&mut self, most: usize, finds: &Finds) -> Result<(), Error> {
        let task = &self.crew.task;
        let has_found = |length| finds.programs().first().is_some_and(|p| p.len() <= length);
        for length in self.exhausted.map_or(0, |done| done + 1)..=most.min(Bytes::MOST) {
            while self.prefixes.levels.len() + 1 < length {
                let slots: Vec<Slot> = self.order.iter().map(|&case| (case, self.budget)).collect();
                self.prefixes.grow(self.crew, &slots)?;
            }
            let stages = Stage::all(length);
            for (place, &stage) in stages.iter().enumerate() {
                if length > QUICK_LENGTH && has_found(length) {
                    return Ok(());
                }
                let what = if stage.is_likely_only {
                    "likely"
                } else {
                    "all"
                };
                let (part, parts) = (place + 1, stages.len());
                let name = format!("{length} bytes: {what} programs (part {part} of {parts})");
                self.run(&name, length, stage, finds)?;
                if task.alarm.has_rung() {
                    return Ok(());
                }
            }
            self.exhausted = Some(length);
            if has_found(length) {
                break;
            }
        }
        Ok(())
    }

    /// Few candidates get past each case, so each earns a larger budget for the next.
    fn slots(&self, stage: Stage) -> Vec<Slot> {
        let Budget { steps, memory } = self.budget;
        let most_memory = self.crew.task.memory_share() / self.order.len().max(1);
        let slot = |(place, &case): (usize, &usize)| {
            let growth = 3_usize.pow(place.saturating_sub(1).min(7) as u32);
            let steps = match self.thrift.get(place) {
                Some(&thrift) if stage.is_likely_only => steps.min(thrift),
                _ => steps.saturating_mul(growth as u64),
            };
            let memory = memory.saturating_mul(growth).min(most_memory);
            (case, Budget { steps, memory })
        };
        self.order.iter().enumerate().map(slot).collect()
    }

    fn run(&self, name: &str, length: usize, stage: Stage, finds: &Finds) -> Result<(), Error> {
        let task = &self.crew.task;
        let prefixes = &self.prefixes.levels[length - stage.piece - usize::from(stage.is_bridge)];
        let work = Work {
            task,
            batch: Batch::new(prefixes, stage.piece, &heads(&task.options.alphabet)),
            sample: self.prefixes.levels.get(1).map_or(&[], Vec::as_slice),
            slots: self.slots(stage),
            stage,
            length,
            finds,
        };
        let count = task.options.shard.share_of(work.batch.jobs());
        self.crew.run(name, count, |jobs| work.run(jobs))?;
        Ok(())
    }
}
