//! What a running loop or call remembers, in the run loop's frames and in a kernel's alike.

use crate::value::Value;

/// Every running block counts towards this, and not only calls.
pub(super) const MAX_CALL_DEPTH: usize = 100_000;

/// What the machine goes back to when a block's own stack ends.
#[derive(Clone, Copy)]
pub(super) struct Outer {
    pub floor: usize,
    pub cursor: usize,
}

/// One pass of a loop. A `while` has no item.
#[derive(Clone, Default)]
pub(super) struct Pass {
    pub item: Option<Value>,
    pub index: usize,
}

/// The program, or the call being run.
#[derive(Clone, Copy, Default)]
pub(super) struct Function {
    /// Where among the held values its arguments start. They stand in for the first inputs.
    pub start: usize,
    /// A call has one or two arguments, and the program has none.
    pub count: usize,
    /// How many passes belong to callers. `item` and `index` do not see those.
    pub loop_floor: usize,
}
