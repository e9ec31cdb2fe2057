//! One part of the programs of a length, divided by what follows the merged prefix.

use itertools::Itertools;

use super::bytes::Bytes;
use super::endings::Endings;
use super::grammar::{Draft, Grammar, Head, KEPT};
use super::holes;
use super::prefixes::Batch;
use crate::error::Error;
use crate::search::crew::{Jobs, Task};
use crate::search::finds::Finds;
use crate::search::trials::{Slot, Trials};
use crate::syntax::Ending;

#[derive(Clone, Copy)]
pub struct Stage {
    /// The length of the piece after the prefix.
    pub piece: usize,
    /// Whether one more byte follows that.
    pub is_bridge: bool,
}

impl Stage {
    pub fn all(length: usize) -> Vec<Self> {
        let bridges = (1..length).map(|piece| (piece, true));
        let lasts = (length.min(KEPT)..=length).map(|piece| (piece, false));
        let shapes = bridges.merge_by(lasts, |bridge, last| bridge.0 <= last.0);
        shapes
            .map(|(piece, is_bridge)| Self { piece, is_bridge })
            .collect()
    }
}

/// A stage, as each thread sees it.
pub struct Work<'a> {
    pub task: &'a Task<'a>,
    pub batch: Batch<'a>,
    pub slots: Vec<Slot>,
    pub stage: Stage,
    pub length: usize,
    pub finds: &'a Finds,
}

impl Work<'_> {
    pub fn run(&self, jobs: &Jobs) -> Result<(), Error> {
        let (task, stage, batch) = (self.task, self.stage, &self.batch);
        let grammar = Grammar::new(&task.options.alphabet, &task.alarm);
        let judge = task.judge(&task.options.calling)?;
        let trials = &mut Trials::on(&judge, &self.slots);
        let last = match stage.piece {
            _ if stage.is_bridge => grammar.kept(1, Ending::Final),
            ..=KEPT => grammar.kept(stage.piece, Ending::Final),
            _ => &[],
        };
        let wanted = 64 << (5 * self.length.min(4));
        let mut endings = Endings::new(last, task.memory_share().min(wanted));
        let mut tally = task.tally();
        let offer = |bytes: &Bytes| {
            self.finds.offer(bytes.as_slice(), &judge);
        };
        let mut end = |trials: &mut Trials, before: Bytes| {
            endings.passing(trials, |piece| {
                before.then(&piece.bytes).iter().for_each(offer)
            });
            tally.add(last.len());
        };
        while let Some(job) = jobs.take().map(|job| task.options.shard.job(job)) {
            let (prefix, head) = batch.job(job);
            prefix.start(trials);
            match head {
                _ if stage.piece == 0 => offer(&Bytes::default()),
                _ if stage.is_bridge => {
                    batch.pieces(job, &grammar, Ending::Outermost, |bytes, piece| {
                        trials.push(&piece.instruction);
                        end(trials, bytes);
                        trials.pop();
                    })
                }
                None => end(trials, prefix.bytes),
                Some(head) => self.try_long(job, head, &grammar, trials, &offer),
            }
        }
        Ok(())
    }

    /// Tries the last pieces that are too many to keep.
    fn try_long(
        &self,
        job: usize,
        head: Head,
        grammar: &Grammar,
        trials: &mut Trials,
        offer: &dyn Fn(&Bytes),
    ) {
        let (prefix, _) = self.batch.job(job);
        let mut tally = self.task.tally();
        let mut take = |bytes: &Bytes, passes: bool| {
            tally.add(1);
            if passes {
                offer(bytes);
            }
        };
        if let Some(block) = head.block() {
            let code = block.word.code.bytes();
            let draft = Draft::after(prefix.bytes.then(&Bytes::token(&code)).unwrap_or_default());
            let room = self.stage.piece - code.len();
            let take = |draft: &Draft, passes| take(&draft.bytes, passes);
            return holes::fill(block, grammar, trials, draft, room, take);
        }
        // A last literal hides what the prefix did, so it would have passed alone.
        if matches!(head, Head::Command(_)) || self.length == self.stage.piece || prefix.has_ended {
            (self.batch).pieces(job, grammar, Ending::Final, |bytes, piece| {
                take(&bytes, trials.passed(&piece.instruction) == trials.cases());
            });
        }
    }
}
