//! The kernel's instructions.

use crate::machine::{Command, IntOp};

pub(super) type Register = u8;

#[derive(Clone, Copy)]
pub(super) struct KernelStep {
    pub operation: Operation,
    pub arguments: [Register; 3],
    /// A bit for each argument that nothing needs afterwards, which the step must move or drop.
    pub spent: u8,
    pub result: Register,
    /// Where a jump goes.
    pub target: u16,
    /// The index in the kernel's `sites` of the instruction that this step comes from.
    pub site: u16,
    pub row: Option<&'static Command>,
}

/// A `cost` is the steps to charge for the block that the operation enters.
#[derive(Clone, Copy)]
#[cfg_attr(test, derive(strum::IntoStaticStr, strum::VariantNames))]
#[repr(u8)]
pub enum Operation {
    // On two machine integers. Any other case is left to the row.
    // `on_floats` says whether the row does the same to floats.
    Add {
        on_floats: bool,
    },
    Sub {
        on_floats: bool,
    },
    Mul {
        on_floats: bool,
    },
    /// The right minus the left.
    SubFrom,
    Mod,
    /// `mod` of a power of two, as the next two are `floor-div` and `div`.
    Mask,
    Shift,
    ExactShift,
    /// The bits say which of less, equal and greater are true. Also for two short strings.
    Compare(u8),
    /// Compares, and does the work of the branch that follows it.
    Test(u8),
    Integer(IntOp),
    /// Calls the function for machine integers that the row names.
    Function,
    // On a list and an index. Any other case is left to the row.
    At,
    Assign,
    /// Calls a function from this one of the kernel's `unary` tables.
    Unary(u16),
    Row,

    /// Takes an item out of a list, for `Assign` to put back, or else jumps.
    Lend {
        cost: u16,
    },
    Pair,
    Same,
    Move,
    /// Moves a value to a variable.
    Set,
    Drop,
    Input(u8),

    // On the machine's stack, which lies beneath the values that are in registers.
    Push,
    /// First fills the stack with inputs up to this depth.
    Pop(u8),
    /// Pushes each of the argument's items.
    Spill,
    /// Runs this many instructions by their rows.
    Perform(u8),
    /// Puts a copy of the argument at the bottom.
    Insert,
    /// Starts a stack of its own, which `Close` ends.
    Enter,
    /// Makes a list of that stack.
    Gather,

    Jump {
        cost: u16,
    },
    /// Jumps if the argument is false. The costs are for true and for false.
    Branch {
        costs: [u16; 2],
    },
    /// Asks the row of a loop for its source and its sink.
    Open,
    /// Gets the next item of a `for` and jumps back, unless there is none.
    Next {
        cost: u16,
    },
    /// Gets the first arguments of any other loop, or else jumps past it.
    Start {
        cost: u16,
    },
    /// Clears up after a pass that may have used the machine's stack or the inputs.
    Reset,
    /// Hands a pass's result to the sink. Then as `Next`.
    Pass {
        /// The body is pure, so it need run only once for each character.
        remembers: bool,
        cost: u16,
    },
    /// Ends the innermost frame, with its result if it has one. The argument is its item.
    Close,
    Call {
        count: u8,
        /// Its place among the kernel's lists of registers to keep.
        kept: u16,
        cost: u16,
    },
    /// Ends a call with the top of its stack as the result, or else ends the program.
    Return {
        /// The top is still in a register, which is the argument.
        has_top: bool,
        is_break: bool,
    },
}
