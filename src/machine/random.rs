//! Random choices that a seed repeats in every release.

use dashu_base::BitTest;
use dashu_int::UBig;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

#[derive(Clone)]
pub struct Random(SplitMix64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    /// In `0..bound`. The bias is under one part in 2^32 for any length that fits in memory.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// In `0..bound`, which must not be empty.
    pub fn below_big(&mut self, bound: &UBig) -> UBig {
        let mut bytes = vec![0; bound.bit_len() / 8 + 9];
        self.0.fill_bytes(&mut bytes);
        UBig::from_le_bytes(&bytes) % bound
    }
}
