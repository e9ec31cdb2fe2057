//! The one set of operations that the run loop, the rewrites and the kernels all work on.

use super::integer::IntOp;
use super::{Owner, Traits};

/// What an instruction does. A command's row names its own, and a rewrite may choose a better.
/// Each covers only its easy case, and leaves the rest to the row.
#[derive(Clone, Copy)]
pub enum Op {
    /// Nothing but the row.
    Row,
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

    // On a list and an index.
    At,
    Assign,

    Dup,
    Swap,
    Pop,
    Over,
    Spill,

    /// The item of the loop this many out from the innermost.
    Item(usize),
    Index,
    Input(usize),
    NextInput,
    Load,
    /// A `load` whose value nothing else can see before the next `store`, and so need not be shared.
    Take,
    Store,
    Remember,
    LoadAt(Owner),
    StoreAt(Owner),
    Break,

    If,
    While,
    For,
    Recurse,
    /// Any other block or modifier.
    Open(Form),
    /// Hands its items to the next instruction as they are made, in place of a list.
    Stream,
}

/// What a command makes of a list, where that can be had without the list.
#[derive(Clone, Copy, PartialEq)]
pub enum Reduction {
    /// Its machine integers combined from the left.
    Fold(IntOp),
    Count,
    /// The items joined as text. The command still runs, on that text.
    Join,
}

/// How a block or a modifier runs its operands, for a kernel to do the same.
#[derive(Clone, Copy)]
pub enum Form {
    /// A program with this form gets no kernel.
    Unknown,
    /// Its row gives a [`super::Loop`], whose passes each have so many arguments.
    Loop(u8),
    /// A loop whose passes have as many arguments as the command takes.
    Each,
    /// A loop whose number of arguments is known only when it runs.
    Seeded,
    // Each of the rest is one command.
    ApplyAt,
    CountWhile,
    When,
    Keep,
    Dip,
    Twice,
    Both,
    BothPair,
    Unchanged,
    List,
    Function,
}

impl Op {
    pub(super) const fn traits(self) -> Traits {
        match self {
            Self::Index => Traits::COUNTS,
            Self::NextInput => Traits::UNEVEN,
            Self::Load => Traits::SEES_REGISTER,
            Self::Store | Self::Remember => Traits::SEES_REGISTER.with(Traits::STORES),
            Self::StoreAt(_) => Traits::STORES,
            Self::Break => Traits::BREAKS.with(Traits::UNEVEN),
            Self::Recurse | Self::Open(Form::Unknown) => Traits::CALLS,
            Self::While | Self::For | Self::Open(Form::CountWhile) => Traits::LOOPS,
            Self::Open(Form::Loop(_) | Form::Each | Form::Seeded | Form::ApplyAt) => Traits::LOOPS,
            _ => Traits::NONE,
        }
    }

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
    pub(super) fn by_function(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::OfOne(function) => function(left),
            Self::OfTwo(function) => function(left, right),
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
