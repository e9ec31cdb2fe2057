//! What code may do besides making results of its arguments.

/// A set of traits. A body has the traits of all the code inside it.
#[derive(Clone, Copy, Default)]
pub struct Traits(u16);

impl Traits {
    pub const NONE: Self = Self(0);
    pub const PRINTS: Self = Self(1);
    pub const BREAKS: Self = Self(1 << 1);
    /// Runs code that is not inside it: by recursion, or made from a string.
    pub const CALLS: Self = Self(1 << 2);
    pub const RANDOM: Self = Self(1 << 3);
    /// Reads the index of a loop.
    pub const COUNTS: Self = Self(1 << 4);
    /// Sets a register, numbered or not.
    pub const STORES: Self = Self(1 << 5);
    /// Gets or sets the register that has no number.
    pub const SEES_REGISTER: Self = Self(1 << 6);
    pub const LOOPS: Self = Self(1 << 7);
    /// Does more to the stack or the inputs than its [`super::Effect`] says. A block with its own
    /// stack does not inherit this trait.
    pub const UNEVEN: Self = Self(1 << 8);

    /// Code with none of these leaves no trace, and gives the same results in every pass of a loop
    /// that gives it the same arguments.
    pub const IMPURE: Self = (Self::PRINTS.with(Self::BREAKS).with(Self::CALLS))
        .with(Self::RANDOM)
        .with(Self::COUNTS)
        .with(Self::STORES);

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub const fn has_any(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
