//! One part of the programs of a length, divided by what follows the merged prefix.

use itertools::Itertools;

use super::bytes::Bytes;
use super::crew::{Jobs, Task};
use super::endings::Endings;
use super::finds::Finds;
use super::grammar::{Draft, Grammar, Head, KEPT, Next, Row, heads};
use super::holes::{Hole, Pruning};
use super::likely::{can_answer, keep_likely};
use super::prefixes::{Batch, Prefix};
use super::trials::{Slot, Trials};
use crate::challenge::Error;

/// Up to this length all programs take moments, so their order does not matter.
pub const QUICK_LENGTH: usize = 3;

#[derive(Clone, Copy)]
pub struct Stage {
    /// The length of the piece after the prefix.
    pub piece: usize,
    /// Whether one more byte follows that.
    pub is_bridge: bool,
    /// Whether to prune boldly. The same stage comes again later, in full.
    pub is_likely_only: bool,
}

impl Stage {
    pub fn all(length: usize) -> Vec<Self> {
        let bridges = (1..length).map(|piece| (piece, true));
        let lasts = (length.min(KEPT)..=length).map(|piece| (piece, false));
        let shapes = bridges.chain(lasts);
        let shapes = shapes.sorted_by_key(|&(piece, is_bridge)| (piece, !is_bridge));
        let passes = [true, false].into_iter();
        let passes = passes.skip(usize::from(length <= QUICK_LENGTH));
        let stage = |(is_likely_only, (piece, is_bridge))| Self {
            piece,
            is_bridge,
            is_likely_only,
        };
        passes.cartesian_product(shapes).map(stage).collect()
    }
}

/// A stage, as each thread sees it.
pub struct Work<'a> {
    pub task: &'a Task<'a>,
    pub batch: Batch<'a>,
    /// Some prefixes, by which to guess what a last piece gives.
    pub sample: &'a [Prefix],
    pub slots: Vec<Slot>,
    pub stage: Stage,
    pub length: usize,
    pub finds: &'a Finds,
}

impl Work<'_> {
    pub fn run(&self, jobs: &Jobs) -> Result<(), Error> {
        let (task, stage, batch) = (self.task, self.stage, &self.batch);
        let alphabet = &task.options.alphabet;
        let mut inner_heads = heads(alphabet);
        if stage.is_likely_only && stage.piece > KEPT {
            inner_heads.retain(|head| head.is_likely_inside());
        }
        let grammar = Grammar::new(inner_heads, alphabet, &task.alarm);
        let trials = &mut Trials::new(task.judge()?, self.slots.clone());
        let mut last = match stage.piece {
            _ if stage.is_bridge => grammar.kept(1, Next::Nothing).to_vec(),
            ..=KEPT => grammar.kept(stage.piece, Next::Nothing).to_vec(),
            _ => Vec::new(),
        };
        if stage.is_likely_only {
            keep_likely(&mut last, self.sample, trials);
        }
        let wanted = 64 << (5 * self.length.min(4));
        let mut endings = Endings::new(&last, task.memory_share().min(wanted));
        let mut tally = task.tally();
        let mut end = |trials: &mut Trials, before: Bytes| {
            endings.passing(trials, |trials, piece| {
                if let Some(bytes) = before.then(&piece.bytes) {
                    self.finds.offer(bytes.as_slice(), &trials.judge);
                }
            });
            tally.add(last.len());
        };
        while let Some(job) = jobs.take().map(|job| task.options.shard.job(job)) {
            let (prefix, head) = batch.job(job);
            prefix.start(trials);
            match head {
                _ if stage.piece == 0 => self.finds.offer(&[], &trials.judge),
                Some(Head::Opener(_)) if stage.is_likely_only => {}
                _ if stage.is_bridge => batch.pieces(job, &grammar, Next::Outer, |bytes, piece| {
                    trials.push(&piece.instruction);
                    end(trials, bytes);
                    trials.pop();
                }),
                None => end(trials, prefix.bytes),
                Some(head) => self.try_long(job, head, &grammar, trials),
            }
        }
        Ok(())
    }

    /// Tries the last pieces that are too many to keep.
    fn try_long(&self, job: usize, head: Head, grammar: &Grammar, trials: &mut Trials) {
        let (prefix, _) = self.batch.job(job);
        let is_likely_only = self.stage.is_likely_only;
        let is_wanted = match head {
            Head::Command(command) => {
                !is_likely_only || can_answer(command, prefix, grammar, trials)
            }
            // A last literal hides what the prefix did, so it would have passed alone.
            _ => self.length == self.stage.piece || prefix.has_ended,
        };
        if !is_wanted {
            return;
        }
        let mut tally = self.task.tally();
        let mut take = |trials: &mut Trials, bytes: Bytes, passed: usize| {
            tally.add(1);
            if passed == trials.cases() {
                self.finds.offer(bytes.as_slice(), &trials.judge);
            }
        };
        let Some(block) = head.block() else {
            return (self.batch).pieces(job, grammar, Next::Nothing, |bytes, piece| {
                let passed = trials.passed(&piece.instruction);
                take(trials, bytes, passed);
            });
        };
        let code = block.word.code.bytes();
        let mut hole = Hole {
            row: Row::in_block(block, Next::Nothing),
            pruning: match is_likely_only {
                true => Pruning::Bold,
                false => Pruning::Sure,
            },
            code: Draft::default().in_block(block),
            put: &|block, draft, _| draft.refill(block),
        };
        let opened = prefix.bytes.then(&Bytes::token(&code));
        let draft = Draft::after(opened.unwrap_or_default());
        let room = self.stage.piece - code.len();
        hole.fill(grammar, trials, draft, room, |trials, draft, passed| {
            take(trials, draft.bytes, passed);
        });
    }
}
