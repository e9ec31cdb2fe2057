//! The search for the shortest programs: every length in turn, and the likely programs first.
//!
//! A program is a merged prefix and a last piece. Nothing is stored of the two longest lengths.

use std::mem::discriminant;
use std::sync::atomic::Ordering::Relaxed;

use super::bytes::Bytes;
use super::crew::{Crew, Jobs, Task};
use super::endings::Endings;
use super::finds::Finds;
use super::grammar::{Draft, Grammar, Head, KEPT, Next, Row, heads};
use super::holes::{Hole, Pruning};
use super::ordering::order;
use super::prefixes::{Batch, Prefixes};
use super::trials::{Budget, Slot, Trials, size};
use crate::challenge::Error;
use crate::machine::Command;
use crate::value::Value;

/// Up to this length all programs take moments, so their order does not matter.
const QUICK_LENGTH: usize = 3;
const LEAST_STEPS: u64 = 1000;
const BYTES_A_STEP: usize = 64;

/// How the programs of one length are divided, by what follows the prefix.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// A piece of this length, and then one byte.
    Bridge(usize),
    /// A last piece of this length.
    Last(usize),
    /// The likelier part of the same, boldly pruned. The exhaustive stage comes later.
    Likely(usize),
}

impl Stage {
    fn all(length: usize) -> Vec<Self> {
        let mut stages: Vec<Self> = (1..length.min(KEPT + 1)).map(Self::Bridge).collect();
        stages.push(Self::Last(length.min(KEPT)));
        for last in KEPT + 1..=length {
            stages.extend((length > QUICK_LENGTH).then_some(Self::Likely(last)));
            stages.extend((last < length).then_some(Self::Bridge(last)));
        }
        stages.extend((KEPT + 1..=length).map(Self::Last));
        stages
    }

    /// The lengths of the first piece after the prefix, and of all that follows the prefix.
    fn lengths(self) -> (usize, usize) {
        match self {
            Self::Bridge(length) => (length, length + 1),
            Self::Last(length) | Self::Likely(length) => (length, length),
        }
    }
}

pub struct Shortest<'a> {
    crew: &'a Crew<'a>,
    prefixes: Prefixes,
    order: Vec<usize>,
    /// Every program within this on each case is covered.
    pub budget: Budget,
    /// The longest length of which, as of every shorter, all programs have been covered.
    pub exhausted: Option<usize>,
}

impl<'a> Shortest<'a> {
    pub fn new(crew: &'a Crew<'a>) -> Result<Self, Error> {
        let task = &crew.task;
        let (order, budget) = crew.run_once("weighing the cases", || {
            let judge = task.judge()?;
            let smallest = judge.checks.iter().map(size).min().unwrap_or(0) as u64;
            let steps = (task.options.steps).unwrap_or(LEAST_STEPS.max(10 * smallest));
            let most = task.memory_share() / (judge.checks.len() + judge.random.len()).max(1);
            let memory = (steps as usize).saturating_mul(BYTES_A_STEP).min(most);
            let budget = Budget { steps, memory };
            let alphabet = &task.options.alphabet;
            let grammar = Grammar::new(heads(alphabet), alphabet, &task.stop);
            let short = grammar.kept(1, Next::Nothing).iter();
            let sample = short.chain(grammar.kept(2, Next::Nothing).iter().step_by(11));
            let sample: Vec<_> = sample.map(|piece| piece.instruction.clone()).collect();
            Ok((order(judge, &sample, |_| budget), budget))
        })?;
        Ok(Self {
            crew,
            prefixes: Prefixes::new(),
            order,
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
                let name = format!("{length} bytes: part {} of {}", place + 1, stages.len());
                self.run(&name, length, stage, finds)?;
                if task.halted().is_some() {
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
            let steps = match stage {
                Stage::Likely(_) if place < 2 => steps / 4,
                _ => steps.saturating_mul(growth as u64),
            };
            let memory = memory.saturating_mul(growth).min(most_memory);
            (case, Budget { steps, memory })
        };
        self.order.iter().enumerate().map(slot).collect()
    }

    fn run(&self, name: &str, length: usize, stage: Stage, finds: &Finds) -> Result<(), Error> {
        let task = &self.crew.task;
        let (first, rest) = stage.lengths();
        let prefixes = &self.prefixes.levels[length - rest];
        let work = Work {
            task,
            batch: Batch::new(prefixes, first, &heads(&task.options.alphabet)),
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

/// One stage, as each thread sees it.
struct Work<'a> {
    task: &'a Task<'a>,
    batch: Batch<'a>,
    slots: Vec<Slot>,
    stage: Stage,
    length: usize,
    finds: &'a Finds<'a>,
}

impl Work<'_> {
    fn run(&self, jobs: &Jobs) -> Result<(), Error> {
        let (task, batch) = (self.task, &self.batch);
        let alphabet = &task.options.alphabet;
        let mut inner_heads = heads(alphabet);
        if let Stage::Likely(_) = self.stage {
            inner_heads.retain(|head| head.is_likely_inside());
        }
        let grammar = Grammar::new(inner_heads, alphabet, &task.stop);
        let trials = &mut Trials::new(task.judge()?, self.slots.clone());
        let last = match self.stage {
            Stage::Last(length @ ..=KEPT) => grammar.kept(length, Next::Nothing),
            Stage::Bridge(_) => grammar.kept(1, Next::Nothing),
            _ => &[],
        };
        let wanted = 64 << (5 * self.length.min(4));
        let mut endings = Endings::new(last, task.memory_share().min(wanted));
        let mut end = |trials: &mut Trials, before: Bytes| {
            endings.passing(trials, |trials, piece| {
                if let Some(bytes) = before.then(&piece.bytes) {
                    self.finds.offer(bytes.as_slice(), &trials.judge);
                }
            });
            last.len() as u64
        };
        while let Some(job) = jobs.take().map(|job| task.options.shard.job(job)) {
            let (prefix, head) = batch.job(job);
            prefix.start(trials);
            let mut tried = 0;
            match (self.stage, head) {
                (Stage::Last(0), _) => self.finds.offer(&[], &trials.judge),
                (Stage::Bridge(_), _) => {
                    batch.pieces(job, &grammar, Next::Outer, |bytes, piece| {
                        trials.push(&piece.instruction);
                        tried += end(trials, bytes);
                        trials.pop();
                    })
                }
                (_, None) => tried = end(trials, prefix.bytes),
                (_, Some(head)) => tried = self.try_long(job, head, &grammar, trials),
            }
            task.tried.fetch_add(tried, Relaxed);
        }
        Ok(())
    }

    /// Tries the last pieces that are too many to keep, and says how many.
    fn try_long(&self, job: usize, head: Head, grammar: &Grammar, trials: &mut Trials) -> u64 {
        let (prefix, _) = self.batch.job(job);
        let is_likely_only = matches!(self.stage, Stage::Likely(_));
        let mut tried = 0;
        let mut take = |trials: &mut Trials, bytes: Bytes, passed: usize| {
            tried += 1;
            if passed == trials.cases() {
                self.finds.offer(bytes.as_slice(), &trials.judge);
            }
        };
        // A last literal hides what the prefix did, so it passes as well alone.
        let is_needless = is_likely_only || self.length > self.batch.length && !prefix.has_ended;
        match head.block() {
            None if is_needless && !matches!(head, Head::Command(_)) => {}
            None => (self.batch).pieces(job, grammar, Next::Nothing, |bytes, piece| {
                let passed = trials.passed(&piece.instruction);
                take(trials, bytes, passed);
            }),
            Some(block) if is_likely_only && !can_give_answer(block, grammar, trials) => {}
            Some(block) => {
                let code = block.word.code.bytes();
                let around = |draft: &Draft| draft.in_block(block);
                let hole = Hole {
                    row: Row::in_block(block, Next::Nothing),
                    pruning: match is_likely_only {
                        true => Pruning::Bold,
                        false => Pruning::Sure,
                    },
                    around: &around,
                    up_to: &around,
                };
                let opened = prefix.bytes.then(&Bytes::token(&code));
                let draft = Draft::after(opened.unwrap_or_default());
                let room = self.batch.length - code.len();
                hole.fill(grammar, trials, draft, room, |trials, draft, passed| {
                    take(trials, draft.bytes, passed);
                });
            }
        }
        tried
    }
}

/// Whether some body of one byte makes a block give the kind of value that is expected.
fn can_give_answer(block: &'static Command, grammar: &Grammar, trials: &mut Trials) -> bool {
    let kind = |value: &Value| (!value.is_number()).then(|| discriminant(value));
    let check = trials.check(0);
    let expected = Value::from_input(&check.expected);
    // Of these only truth matters, or a checker decides.
    if [1, 0].map(|n| check.accepts_value(&Value::Int(n))) != [false; 2] && !expected.is_number() {
        return true;
    }
    grammar.kept(1, Next::Inner).iter().any(|piece| {
        let mut draft = Draft::default();
        draft.instructions.push(piece.instruction.clone());
        match trials.watch(0, &draft.in_block(block)) {
            Some((Ok(()), machine)) if machine.state.printed => expected.as_str().is_some(),
            Some((Ok(()), machine)) => machine.stack().last().map(kind) == Some(kind(&expected)),
            _ => false,
        }
    })
}
