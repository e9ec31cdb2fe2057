//! The cheapest way found to each state, which all threads share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// An entry is a digest's top 40 bits, then a cost, a length and a bound.
#[derive(Default)]
pub struct Seen(Vec<AtomicU64>);

/// A path to a state.
pub struct Route {
    pub digest: u64,
    pub cost: f32,
    pub length: usize,
    /// The cost up to which it will be followed.
    pub bound: f32,
    /// Whether every job must pass through it.
    pub is_shared: bool,
}

impl Seen {
    /// Replaces the table with a larger, empty one if a search of this many bits needs that.
    pub fn make_room(&mut self, bits: f32, memory: usize) {
        let most = memory / 16 / size_of::<u64>();
        let count = 1 << ((bits - 5.0).clamp(12.0, 23.0) as u32).min(most.max(1).ilog2());
        if count > self.0.len() {
            self.0 = std::iter::repeat_with(AtomicU64::default)
                .take(count)
                .collect();
        }
    }

    /// Records a path, and says whether it is worth following. It is not if one that is as cheap
    /// and as short has been followed as far. A newer entry overwrites an older, which costs only
    /// time.
    pub fn is_new(&self, route: &Route) -> bool {
        let entry = &self.0[route.digest as usize & (self.0.len() - 1)];
        let (old, key) = (entry.load(Relaxed), route.digest >> 24);
        let cost = ((route.cost * 32.0) as u64).min(0xfff);
        let (length, bound) = (
            route.length.min(0x3f) as u64,
            (route.bound as u64).min(0x3f),
        );
        let (old_cost, old_length, old_bound) = (old >> 12 & 0xfff, old >> 6 & 0x3f, old & 0x3f);
        let is_known = old >> 24 == key;
        if is_known && old_cost < cost {
            return length < old_length;
        }
        if is_known && old_cost == cost && old_length <= length && old_bound >= bound {
            return route.is_shared;
        }
        entry.store(key << 24 | cost << 12 | length << 6 | bound, Relaxed);
        true
    }
}
