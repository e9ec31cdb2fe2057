//! The programs of one length are tried in stages, by the shape of what follows the merged prefix.

use itertools::Itertools;

use super::bytes::ShortBytes;
use super::grammar::{Fragment, Grammar, Head, KEPT};
use super::last_block;
use super::last_pieces::LastPieces;
use super::prefixes::Batch;
use crate::error::Error;
use crate::search::finds::Finds;
use crate::search::trials::{CaseBudget, Trials};
use crate::search::workers::{Jobs, Task};
use crate::syntax::Ending;

#[derive(Clone, Copy)]
pub struct Stage {
    /// The length of the piece after the prefix.
    pub piece: usize,
    /// Whether a last piece of one byte follows that piece.
    pub has_last_byte: bool,
}

impl Stage {
    pub fn all(length: usize) -> Vec<Self> {
        let middles = (1..length).map(|piece| (piece, true));
        let lasts = (length.min(KEPT)..=length).map(|piece| (piece, false));
        let shapes = middles.merge_by(lasts, |middle, last| middle.0 <= last.0);
        shapes
            .map(|(piece, has_last_byte)| Self {
                piece,
                has_last_byte,
            })
            .collect()
    }
}

/// A stage, as each thread sees it.
pub struct StageWork<'a> {
    pub task: &'a Task<'a>,
    pub batch: Batch<'a>,
    pub slots: Vec<CaseBudget>,
    pub stage: Stage,
    pub length: usize,
    pub finds: &'a Finds,
}

impl StageWork<'_> {
    pub fn run(&self, jobs: &Jobs) -> Result<(), Error> {
        let (task, stage, batch) = (self.task, self.stage, &self.batch);
        let grammar = Grammar::new(&task.options.alphabet, &task.signal);
        let judge = task.judge(&task.options.calling)?;
        let trials = &mut Trials::on(&judge, &self.slots);
        let last = match stage.piece {
            _ if stage.has_last_byte => grammar.kept(1, Ending::Final),
            ..=KEPT => grammar.kept(stage.piece, Ending::Final),
            _ => &[],
        };
        let wanted = 64 << (5 * self.length.min(4));
        let mut last_pieces = LastPieces::new(last, task.memory_share().min(wanted));
        let mut counter = task.counter();
        let offer = |bytes: &ShortBytes| {
            self.finds.offer(bytes.as_slice(), &judge);
        };
        let mut end = |trials: &mut Trials, before: ShortBytes| {
            last_pieces.passing(trials, |piece| {
                before.then(&piece.bytes).iter().for_each(offer)
            });
            counter.add(last.len());
        };
        while let Some(job) = jobs.take().map(|job| task.options.shard.job(job)) {
            let (prefix, head) = batch.job(job);
            prefix.start(trials);
            match head {
                _ if stage.piece == 0 => offer(&ShortBytes::default()),
                _ if stage.has_last_byte => {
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
        offer: &dyn Fn(&ShortBytes),
    ) {
        let (prefix, _) = self.batch.job(job);
        let mut counter = self.task.counter();
        let mut take = |bytes: &ShortBytes, passes: bool| {
            counter.add(1);
            if passes {
                offer(bytes);
            }
        };
        if let Some(block) = head.block() {
            let code = block.word.code.bytes();
            let fragment = Fragment::after(
                prefix
                    .bytes
                    .then(&ShortBytes::token(&code))
                    .unwrap_or_default(),
            );
            let room = self.stage.piece - code.len();
            let take = |fragment: &Fragment, passes| take(&fragment.bytes, passes);
            return last_block::fill(block, grammar, trials, fragment, room, take);
        }
        // A last literal hides what the prefix did, so that literal would have passed alone.
        if matches!(head, Head::Command(_)) || self.length == self.stage.piece || prefix.has_ended {
            (self.batch).pieces(job, grammar, Ending::Final, |bytes, piece| {
                take(&bytes, trials.passed(&piece.instruction) == trials.cases());
            });
        }
    }
}
