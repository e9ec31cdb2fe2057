//! Merges prefixes: of all the code that leaves the same state on every case, one prefix is kept.

use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::bytes::{Merges, ShortBytes};
use super::grammar::{Grammar, Head, KEPT, Piece, heads};
use crate::error::Error;
use crate::search::code::{compile, rarity};
use crate::search::stop_signal::Stop;
use crate::search::trials::{CaseBudget, Trials};
use crate::search::workers::Workers;
use crate::syntax::Ending;

/// The memory for a prefix, including its hash table entries at the moment when the tables grow.
const BYTES_A_PREFIX: usize = 160;

#[derive(Clone, Copy, Default)]
pub struct Prefix {
    pub bytes: ShortBytes,
    /// Whether it has ended the program on some case, and passed that case.
    pub has_ended: bool,
}

impl Prefix {
    pub fn start(&self, trials: &mut Trials) {
        if let Some(program) = compile(self.bytes.as_slice()) {
            trials.set_prefix(&program.body().instructions);
        }
    }

    fn rank(&self) -> (usize, ShortBytes) {
        (rarity(self.bytes.as_slice()), self.bytes)
    }
}

/// Some prefixes, each to be followed by every piece of a length.
pub struct Batch<'a> {
    prefixes: &'a [Prefix],
    /// Long pieces get a job for each head. Short ones share a single job, whose head is `None`.
    heads: Vec<Option<Head>>,
    pub length: usize,
}

impl<'a> Batch<'a> {
    pub fn new(prefixes: &'a [Prefix], length: usize, heads: &[Head]) -> Self {
        let long = heads.iter().copied().filter(|head| head.can_be_long());
        let heads = match length {
            ..=KEPT => vec![None],
            _ => long.map(Some).collect(),
        };
        Self {
            prefixes,
            heads,
            length,
        }
    }

    pub fn jobs(&self) -> usize {
        self.prefixes.len() * self.heads.len()
    }

    pub fn job(&self, job: usize) -> (&Prefix, Option<Head>) {
        let count = self.heads.len();
        (&self.prefixes[job / count], self.heads[job % count])
    }

    /// Calls `take` with each of a job's pieces that can follow its prefix, and the bytes of the
    /// two.
    pub fn pieces(
        &self,
        job: usize,
        grammar: &Grammar,
        ending: Ending,
        mut take: impl FnMut(ShortBytes, &Piece),
    ) {
        let (prefix, head) = self.job(job);
        let mut joined = |piece: &Piece| {
            if let Some(bytes) = prefix.bytes.then(&piece.bytes) {
                take(bytes, piece);
            }
        };
        match head {
            Some(head) => grammar.headed(head, self.length, ending, &mut joined),
            None => grammar.pieces(self.length, ending, &mut joined),
        }
    }
}

pub struct Prefixes {
    /// The prefixes of each length, the likeliest first. Shards rely on this order being the same
    /// on every machine.
    pub levels: Vec<Vec<Prefix>>,
    states: FxHashSet<(u64, Merges)>,
}

impl Prefixes {
    pub fn new() -> Self {
        Self {
            levels: vec![vec![Prefix::default()]],
            states: FxHashSet::default(),
        }
    }

    /// Adds the next length.
    pub fn grow(&mut self, workers: &Workers, slots: &[CaseBudget]) -> Result<(), Error> {
        let (task, length) = (&workers.task, self.levels.len());
        let alphabet = &task.options.alphabet;
        let room = (task.options.memory / 4 / BYTES_A_PREFIX).saturating_sub(self.states.len());
        let level = Mutex::new(FxHashMap::default());
        for (start, prefixes) in self.levels.iter().enumerate() {
            let batch = Batch::new(prefixes, length - start, &heads(alphabet));
            let stage = format!("{} bytes: merging prefixes", length + 2);
            workers.run(&stage, batch.jobs(), |jobs| {
                let grammar = Grammar::new(alphabet, &task.signal);
                let judge = task.judge(&task.options.calling)?;
                let mut trials = Trials::on(&judge, slots);
                let start = trials
                    .fingerprint()
                    .map(|print| (print.digest, Merges::default()));
                while let Some(job) = jobs.take() {
                    batch.job(job).0.start(&mut trials);
                    batch.pieces(job, &grammar, Ending::Outermost, |bytes, piece| {
                        trials.push(&piece.instruction);
                        let print = trials.fingerprint();
                        trials.pop();
                        let Some(print) = print else { return };
                        let state = (print.digest, bytes.merges);
                        if Some(state) == start || self.states.contains(&state) {
                            return;
                        }
                        let has_ended = print.has_ended;
                        let prefix = Prefix { bytes, has_ended };
                        let mut level = level.lock().unwrap_or_else(PoisonError::into_inner);
                        let kept: &mut Prefix = level.entry(state).or_insert(prefix);
                        if prefix.rank() < kept.rank() {
                            *kept = prefix;
                        }
                        if level.len() > room {
                            task.signal.stop(Stop::Memory);
                        }
                    });
                }
                Ok(())
            })?;
        }
        let level = level.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.states.extend(level.keys());
        let mut level: Vec<Prefix> = level.into_values().collect();
        level.sort_unstable_by_key(Prefix::rank);
        self.levels.push(level);
        Ok(())
    }
}
