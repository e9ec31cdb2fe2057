//! The one set of operations that the run loop, the rewrites and the kernels all work on.

use super::integer::IntOp;

/// What an instruction does. A command's row names its own, and a rewrite may choose a better.
/// Each covers only its easy case, and leaves the rest to the row.
#[derive(Clone, Copy)]
pub enum Op {
    /// Nothing but the row.
    Row,
    /// Any other block or modifier.
    Open,
    Literal,
    Number(i64),

    // On machine integers. `None` leaves the result to the row.
    Binary(IntOp),
    /// With this as the right argument.
    Right(IntOp, i64),
    /// With this as the left argument.
    Left(i64, IntOp),
    /// With its argument on both sides.
    Twice(IntOp),
    OfOne(fn(i64) -> Option<i64>),
    OfTwo(fn(i64, i64) -> Option<i64>),

    Dup,
    Swap,
    Pop,
    Over,

    /// The item of the loop this many out from the innermost.
    Item(usize),
    Index,
    Input(usize),
    NextInput,
    Load,
    /// A `load` whose value nothing else can see before the next `store`, and so need not be shared.
    Take,
    Store,
    Break,

    If,
    While,
    For,
    Map,
    SumMap,
    Filter,
    Recurse,
    /// Of a number n, 1 to n.
    Range,
    /// Hands its items to the next instruction as they are made, in place of a list.
    Stream,
}

/// What a command makes of a list, where that can be had without the list.
#[derive(Clone, Copy, PartialEq)]
pub enum Reduction {
    /// Its machine integers combined from the left.
    Fold(IntOp),
    Count,
}

/// The base in which a command gives a number's digits.
#[derive(Clone, Copy)]
pub enum Base {
    Fixed(i64),
    OnTop,
}

impl Op {
    #[inline(always)]
    pub(super) fn of_one(self, number: i64) -> Option<i64> {
        match self {
            Self::Right(operation, right) => operation.apply(number, right),
            Self::Left(left, operation) => operation.apply(left, number),
            Self::Twice(operation) => operation.apply(number, number),
            Self::OfOne(function) => function(number),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn of_two(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::Binary(operation) => operation.apply(left, right),
            Self::OfTwo(function) => function(left, right),
            _ => None,
        }
    }
}
