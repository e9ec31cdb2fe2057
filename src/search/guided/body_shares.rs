//! Gives the tables for blocks' bodies a fixed share of the work, however unlikely their blocks.
//!
//! That a block could give a goal at all is the strongest sign of being near the answer.

use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct BodyShares {
    /// For each table, by its digest, the probability of the likeliest path to it.
    chances: FxHashMap<u64, f32>,
    total: f32,
}

impl BodyShares {
    /// How many bits are taken off the cost of a table that a path of this cost has led to.
    pub fn refund(&mut self, digest: u64, cost: f32) -> f32 {
        /// The tables together get a third of the work, which is a bit and a half.
        const SHARE: f32 = 1.5;
        let known = self.chances.entry(digest).or_default();
        let gain = ((-cost).exp2() - *known).max(0.0);
        (*known, self.total) = (*known + gain, self.total + gain);
        -self.total.log2() - SHARE
    }
}
