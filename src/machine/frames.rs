//! The blocks, loops and calls that are running, on a stack of our own.

use super::bindings::Function;
use super::block::{BlockFn, Driver};
use super::{Body, Instruction};
use crate::value::Walk;

/// Counts every block that is running.
pub(super) const MAX_CALL_DEPTH: usize = 100_000;

pub(super) struct Frame<'a> {
    pub kind: Kind<'a>,
    pub opener: &'a Instruction,
    /// What runs once it has ended.
    pub rest: &'a [Instruction],
    /// How many values were held before it.
    pub held: usize,
}

/// What happens when the frame's code comes to its end.
#[repr(usize)]
pub(super) enum Kind<'a> {
    Run(Option<BlockFn>),
    Beneath,
    Apply(Outer, BlockFn),
    Gather(Outer),
    For(Walk),
    /// Says whether the test is running or the part after `do`, and whether passes are counted.
    While(bool, bool),
    /// Says whether its passes have an item.
    Repeat(Outer, Box<dyn Driver>, bool),
    Call(Outer, Function, Option<&'a Body>),
    /// Around one instruction, which is to be recorded.
    Traced,
}

/// What to go back to from a stack of its own.
#[derive(Clone, Copy)]
pub(super) struct Outer {
    pub floor: usize,
    pub cursor: usize,
}

/// The same allocation, for frames of other code.
pub(super) fn emptied<'b>(mut frames: Vec<Frame>) -> Vec<Frame<'b>> {
    frames.clear();
    frames.into_iter().map(|_| unreachable!()).collect()
}
