//! What code does to the depth of the stack.

/// How many values something takes from the stack, and how many it leaves in their place.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Effect {
    pub takes: usize,
    pub gives: usize,
}

impl Effect {
    pub const fn new(takes: usize, gives: usize) -> Self {
        Self { takes, gives }
    }

    /// Modifiers can double an effect at each level of nesting, so the sums saturate.
    pub fn then(self, next: Self) -> Self {
        Self::new(
            self.takes
                .saturating_add(next.takes.saturating_sub(self.gives)),
            next.gives
                .saturating_add(self.gives.saturating_sub(next.takes)),
        )
    }

    /// The same effect, seen as reaching at least this deep.
    pub fn reaching(self, depth: usize) -> Self {
        Self::new(depth, depth).then(self)
    }
}
