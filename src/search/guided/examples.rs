//! The examples for some code inside a program, which are recorded from the passes that reach it.

use std::hash::Hasher;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::machine::Machine;
use crate::search::digest::{Digest, mixed, of_value};
use crate::search::trials::Expected;

const MOST: usize = 40;

/// For each pass, the machine where the code starts, and what the code should leave.
#[derive(Default)]
pub struct Examples(pub Vec<(Machine, Expected<'static>)>);

impl Examples {
    /// Picks examples that differ, with every distinct answer among the first few. Also gives a
    /// digest of all the examples.
    pub(super) fn chosen(self) -> (Vec<(Machine, Expected<'static>)>, u64) {
        let digests = self.0.iter().map(|(machine, expected)| {
            let mut state = Digest::default();
            state.state(&machine.state, None);
            (state.finish(), of_value(&expected.example()))
        });
        let digests = digests.collect_vec();
        let whole = digests
            .iter()
            .fold(0, |all, it| mixed(all, mixed(it.0, it.1)));
        let mut counts: FxHashMap<u64, usize> = FxHashMap::default();
        let mut count = |key| {
            let count = counts.entry(key).or_default();
            std::mem::replace(count, *count + 1)
        };
        // The first passes are the most alike, so the examples are shuffled by their digests.
        let mixed_up = digests
            .into_iter()
            .zip(self.0)
            .sorted_by_cached_key(|it| it.0.0);
        let ranked = mixed_up.sorted_by_cached_key(|&((state, expected), _)| {
            MOST * count(mixed(state, expected)) + count(expected)
        });
        (ranked.map(|it| it.1).take(MOST).collect(), whole)
    }
}
