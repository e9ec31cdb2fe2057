//! Makes a table of its own for some code inside a program, from the passes that reach it.

use std::hash::Hasher;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::machine::Machine;
use crate::search::digest::{Digest, mixed, of_value};
use crate::search::trials::Want;

const MOST: usize = 40;

/// Where the code starts on each pass, and what it should leave.
#[derive(Default)]
pub struct Lessons(pub Vec<(Machine, Want<'static>)>);

impl Lessons {
    /// Some that differ, with every answer among the first few, and their digest.
    pub(super) fn chosen(self) -> (Vec<(Machine, Want<'static>)>, u64) {
        let digests = self.0.iter().map(|(machine, want)| {
            let mut state = Digest::default();
            state.state(&machine.state, None);
            (state.finish(), of_value(&want.example()))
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
        // The first passes are the most alike, so they are taken in no order.
        let mixed_up = digests
            .into_iter()
            .zip(self.0)
            .sorted_by_cached_key(|it| it.0.0);
        let ranked = mixed_up.sorted_by_cached_key(|&((state, want), _)| {
            MOST * count(mixed(state, want)) + count(want)
        });
        (ranked.map(|it| it.1).take(MOST).collect(), whole)
    }
}
