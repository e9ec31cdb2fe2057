//! Gives the tables for blocks' bodies a fixed share of the work, however unlikely their blocks.
//!
//! That a block could give a goal at all is the strongest sign of being near the answer.

use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Bodies {
    /// The chance of the likeliest way to each, by its digest.
    chances: FxHashMap<u64, f32>,
    total: f32,
}

impl Bodies {
    /// How many bits of its cost a table is spared.
    pub fn refund(&mut self, digest: u64, cost: f32) -> f32 {
        /// A quarter, in bits.
        const SHARE: f32 = 2.0;
        let known = self.chances.entry(digest).or_default();
        let gain = ((-cost).exp2() - *known).max(0.0);
        (*known, self.total) = (*known + gain, self.total + gain);
        -self.total.log2() - SHARE
    }
}
