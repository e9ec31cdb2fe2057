//! What a running loop or call remembers, in the run loop's frames and in a kernel's alike.

use crate::value::Value;

/// Counts every block that is running.
pub(super) const MAX_CALL_DEPTH: usize = 100_000;

/// What to go back to from a stack of its own.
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
    /// One or two, and none for the program.
    pub count: usize,
    /// The callers' loops are out of sight.
    pub loop_floor: usize,
}
