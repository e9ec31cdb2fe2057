//! Tries one kind of change all over a program.

use itertools::Itertools;

use super::attempt::Attempt;
use super::edits::{Edit, less_one};
use super::stretch::{Stretch, stretches, ungrouped};
use super::variants::Variants;
use crate::error::Error;
use crate::search::code::compile;
use crate::search::guided::{Round, Seen};
use crate::search::ordering::order;
use crate::search::trials::{Budget, CaseBudget, Trials};
use crate::search::ways::Way;
use crate::search::workers::{Jobs, Workers};

/// A candidate may take this many times the entry's steps on a case.
const STEP_FACTOR: u64 = 10;
/// A candidate may also take this many steps more.
const EXTRA_STEPS: u64 = 1000;

#[derive(Clone, Copy)]
pub enum Tactic {
    /// Edits the bytes. An edit that keeps the length is also tried with a byte deleted.
    Edit(Edit),
    /// Replaces each longer stretch with all code of this many bytes.
    Replace(usize),
    /// Replaces each stretch with likely code that leaves the same value, up to this round.
    Solve(Round),
}

pub struct Shortener<'a> {
    workers: &'a Workers<'a>,
    way: &'a Way,
    slots: Vec<CaseBudget>,
    /// The budget for solving stretches.
    budget: Budget,
    seen: Seen,
    pub variants: Variants,
}

impl<'a> Shortener<'a> {
    pub fn new(
        workers: &'a Workers<'a>,
        entry: &[u8],
        way: &'a Way,
        budget: Budget,
    ) -> Result<Self, Error> {
        let task = &workers.task;
        let slots = workers.run_once("weighing the cases", || {
            let judge = task.judge(&way.calling)?;
            let count = judge.checks.len() + judge.random.len();
            let (steps, memory) = (u64::MAX / 2, task.memory_share());
            let ample = (0..count).map(|case| (case, Budget { steps, memory }));
            let mut trials = Trials::on(&judge, &ample.collect_vec());
            let body = |bytes: &[u8]| Some(compile(bytes)?.body().clone());
            let original = body(entry).ok_or_else(|| Error::new("the entry does not compile"))?;
            let budget = |case| {
                trials.passes(case, &original);
                let own = trials
                    .steps
                    .saturating_mul(STEP_FACTOR)
                    .saturating_add(EXTRA_STEPS);
                let steps = own.max(task.options.steps.unwrap_or(0));
                let memory = memory.min(Budget::memory_for(steps));
                Budget { steps, memory }
            };
            let budgets = (0..count).map(budget).collect_vec();
            let mut sample = Vec::new();
            less_one(entry, 0, &mut |bytes| {
                sample.extend(body(bytes));
                true
            });
            let order = order(&judge, &sample, |case| budgets[case]);
            Ok(order
                .into_iter()
                .map(|case| (case, budgets[case]))
                .collect())
        })?;
        Ok(Self {
            workers,
            way,
            slots,
            budget,
            seen: Seen::default(),
            variants: Variants::of(entry),
        })
    }

    pub fn in_way(&self, way: &'a Way) -> Self {
        Self {
            way,
            slots: self.slots.clone(),
            seen: Seen::default(),
            variants: Variants::of(&[]),
            ..*self
        }
    }

    /// Tries the tactics on a program, which need not pass, and again on each gain.
    pub fn descend(&mut self, program: &[u8], tactics: &[Tactic]) -> Result<(), Error> {
        for &tactic in tactics {
            self.try_on(program, tactic)?;
            if let Some(shorter) = self.way.finds.sure().filter(|it| it.len() < program.len()) {
                return self.descend(&shorter, tactics);
            }
        }
        Ok(())
    }

    /// Tries the tactics on up to `count` variants, which may give more variants, until one gains.
    pub fn wander(&mut self, count: usize, tactics: &[Tactic]) -> Result<(), Error> {
        for _ in 0..count {
            let Some(variant) = self.variants.next() else {
                break;
            };
            for &tactic in tactics {
                let has_gained = self.way.finds.shortest() < Some(variant.len());
                if has_gained || self.workers.task.signal.is_stopped() {
                    return Ok(());
                }
                self.try_on(&variant, tactic)?;
            }
        }
        Ok(())
    }

    pub fn try_on(&mut self, program: &[u8], tactic: Tactic) -> Result<(), Error> {
        let task = &self.workers.task;
        let stage = match tactic {
            Tactic::Edit(Edit::Delete) => "deleting",
            Tactic::Edit(Edit::Move) => "reordering",
            Tactic::Edit(Edit::Change) => "changing bytes",
            Tactic::Replace(room) => &format!("replacing stretches by {room}-byte code"),
            Tactic::Solve(_) => "solving stretches",
        };
        let stretches = match tactic {
            Tactic::Edit(_) => None,
            Tactic::Replace(room) => Some(self.longer_stretches(stage, program, room)?),
            Tactic::Solve(round) => {
                let bits = Round(round.0 + 3).bits();
                self.seen.make_room(bits, task.options.memory);
                Some(self.longer_stretches(stage, program, 2)?)
            }
        };
        let count = stretches.as_ref().map_or(program.len(), Vec::len);
        let (stretches, way) = (&stretches.unwrap_or_default(), self.way);
        let (slots, seen, budget) = (&self.slots, &self.seen, self.budget);
        let work = |jobs: &Jobs| {
            let judge = &task.judge(&way.calling)?;
            let attempt = Attempt::new(task, way, judge, slots, program.len());
            Ok(match tactic {
                Tactic::Edit(edit) => attempt.edit(program, edit, jobs),
                Tactic::Replace(room) => attempt.replace(program, stretches, room, jobs),
                Tactic::Solve(round) => {
                    attempt.solve(program, stretches, round, seen, budget, jobs)
                }
            })
        };
        let count = task.options.shard.share_of(count);
        let outcomes = self.workers.run(stage, count, work)?;
        // Threads finish later jobs by chance, so only the first job that gained counts.
        let first = outcomes.iter().filter_map(|outcomes| outcomes.job).min();
        for outcomes in outcomes {
            self.variants.waiting.extend(outcomes.variants);
            if outcomes.job == first && first.is_some() {
                way.finds.keep(outcomes.shorter);
            }
        }
        Ok(())
    }

    /// The stretches of over `room` bytes. The shortest come first, as they most often have a
    /// shorter form.
    fn longer_stretches(
        &self,
        stage: &str,
        bytes: &[u8],
        room: usize,
    ) -> Result<Vec<Stretch>, Error> {
        let task = &self.workers.task;
        self.workers.run_once(stage, || {
            let tree = compile(bytes).map_or_else(Vec::new, |program| ungrouped(program.tree()));
            // A stretch is measured against one byte, as an empty operand would need a block.
            let filler = compile(b":").map_or_else(Vec::new, |program| program.tree().to_vec());
            let all = stretches(&tree).into_iter();
            let all = all.take_while(|_| !task.signal.poll()).map(|mut stretch| {
                let rest = stretch.replaced(&tree, &filler).len();
                stretch.bytes = (bytes.len() + 1).saturating_sub(rest);
                stretch
            });
            let longer = all.filter(|stretch| stretch.bytes > room);
            Ok(longer
                .sorted_by_cached_key(|stretch| stretch.bytes)
                .collect())
        })
    }
}
