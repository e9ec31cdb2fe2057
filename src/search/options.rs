//! What a search is asked for, and what it says while it runs.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::challenge::Facts;

#[derive(Clone)]
pub struct SearchOptions {
    pub time: Duration,
    pub max_bytes: usize,
    /// The steps for one case. The default is 1000, or more if even the smallest case is large.
    pub steps: Option<u64>,
    /// The memory for the whole search, in bytes.
    pub memory: usize,
    /// How many programs to give at most.
    pub count: usize,
    /// The bytes of which commands and literals may be made.
    pub alphabet: Vec<u8>,
    /// How programs get their inputs and give their answers.
    pub calling: Facts,
    pub shard: Shard,
    /// How many threads to start. With none, as in a browser, the caller's does the work.
    pub threads: usize,
    pub interrupt: Arc<AtomicBool>,
}

impl Default for SearchOptions {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(60),
            max_bytes: usize::MAX,
            steps: None,
            memory: 2 << 30,
            count: 10,
            alphabet: (0..=u8::MAX).collect(),
            calling: Facts::default(),
            shard: Shard::WHOLE,
            #[cfg(feature = "native")]
            threads: rayon::current_num_threads(),
            #[cfg(not(feature = "native"))]
            threads: 0,
            interrupt: Arc::default(),
        }
    }
}

/// Every `count`th job of each stage, from job `index`.
#[derive(Clone, Copy)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    pub(super) fn share_of(self, jobs: usize) -> usize {
        jobs.saturating_sub(self.index).div_ceil(self.count)
    }

    pub(super) fn job(self, own: usize) -> usize {
        own * self.count + self.index
    }
}

pub struct Progress<'a> {
    pub stage: &'a str,
    /// How much of the stage is done.
    pub fraction: f64,
    pub tried: u64,
    /// The best find so far.
    pub best: Option<Vec<u8>>,
}
