//! The programs that have passed the judge, from their bytes.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::bytes::rarity;
use super::code::compile;
use crate::judge::Judge;

/// The length, the rarity and the bytes.
type Rank = (usize, usize, Vec<u8>);

/// Holds the likeliest few of the shortest.
pub struct Finds {
    ranked: Mutex<BTreeSet<Rank>>,
    most: usize,
}

impl Finds {
    pub fn new(most: usize) -> Self {
        Self {
            ranked: Mutex::default(),
            most,
        }
    }

    fn ranked(&self) -> MutexGuard<'_, BTreeSet<Rank>> {
        self.ranked.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps a program if it ranks high enough and passes.
    pub fn offer(&self, bytes: &[u8], judge: &Judge) {
        let rank = rank(bytes.to_vec());
        let is_wanted = {
            let ranked = self.ranked();
            let is_outranked = ranked.len() >= self.most && ranked.last() < Some(&rank);
            !is_outranked && !ranked.contains(&rank)
        };
        if is_wanted && compile(bytes).is_some_and(|program| judge.passes(&program)) {
            self.keep(vec![rank.2]);
        }
    }

    /// For programs that the judge has passed.
    pub fn keep(&self, programs: Vec<Vec<u8>>) {
        let mut ranked = self.ranked();
        ranked.extend(programs.into_iter().map(rank));
        let shortest = ranked.first().map_or(usize::MAX, |first| first.0);
        while ranked.len() > self.most || ranked.last().is_some_and(|last| last.0 > shortest) {
            ranked.pop_last();
        }
    }

    pub fn best(&self) -> Option<Vec<u8>> {
        self.ranked().first().map(|rank| rank.2.clone())
    }

    pub fn programs(&self) -> Vec<Vec<u8>> {
        self.ranked().iter().map(|rank| rank.2.clone()).collect()
    }
}

fn rank(bytes: Vec<u8>) -> Rank {
    (bytes.len(), rarity(&bytes), bytes)
}
