//! Upper bounds that a caller can charge for before the work is done.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    /// Stickers moved, or as much other work: a few nanoseconds each.
    pub steps: u64,
    /// Memory at the peak, the result included.
    pub bytes: u64,
}

impl Cost {
    pub(super) fn of(count: u64, steps_each: u64, bytes_each: u64) -> Self {
        Self {
            steps: count.saturating_mul(steps_each),
            bytes: count.saturating_mul(bytes_each),
        }
    }
}
